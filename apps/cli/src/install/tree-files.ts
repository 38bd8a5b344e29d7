// The files of the work tree that installing reads and writes. None of them may lead anywhere else.
import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { cleanText, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { digest } from "../system/digest.js";
import { readIfExists, statIfExists } from "../system/files.js";
import { fromRoot } from "./changes.js";

export function isExecutable(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() === true && (process.platform === "win32" || (stats.mode & 0o100) !== 0);
}

/** The same for a text in any checkout, whatever line ends git gave it there. */
export function textDigest(text: string): string {
  return digest(cleanText(text));
}

export function withLineEndsOf(model: string, text: string): string {
  return model.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The nearest part of the path that exists. */
function existingPart(path: string): string {
  return statIfExists(path) === undefined ? existingPart(dirname(path)) : path;
}

/** Whether a path from the root stays among the work tree's own files, with symlinks followed. */
export function staysInside(repo: Repo, path: string): boolean {
  const isGit = (name: string): boolean => /^\.git[. ]*$/i.test(name);
  const isOdd = (name: string): boolean => ["", ".", ".."].includes(name) || /[\\:\0]/.test(name);
  if (path.split("/").some((name) => isOdd(name) || isGit(name))) return false;
  const existing = existingPart(join(repo.root, path));
  if (!existsSync(existing)) return false;
  const [root, real] = [realpathSync(repo.root), realpathSync(existing)];
  return (
    isWithin(root, real) &&
    !relative(root, real).split(sep).some(isGit) &&
    (isWithin(repo.commonDir, root) || !isWithin(realpathSync(repo.commonDir), real))
  );
}

/** The exact text of a file that may be rewritten, or `undefined` where one may be created. */
export function readEditable(repo: Repo, path: string): Outcome<string | undefined> {
  if (!staysInside(repo, path)) {
    return failure(
      "path-outside",
      `${path} leads through a symlink to somewhere other than this work tree's files.`,
      "Put a real file or folder in the place of the symlink.",
    );
  }
  const file = join(repo.root, path);
  const existing = existingPart(file);
  if (statSync(existing).isDirectory() === (existing === file)) {
    return failure(
      "path-taken",
      `${path} cannot be written, because ${fromRoot(repo, existing)} is ${existing === file ? "a folder" : "a file"}.`,
      "Move that out of the way.",
    );
  }
  const bytes = readIfExists(file);
  if (bytes === undefined || isUtf8(bytes)) return ok(bytes?.toString());
  return failure("not-utf8", `${path} is not UTF-8 text, so an edit would damage it.`, "Save it as UTF-8.");
}
