// The folder of context files.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { MAX_BYTES, MAX_DEPTH } from "../../../../../checks/formats/body/limits.js";
import { plainFolder } from "../../../../../checks/formats/folder.js";
import { utf8Text } from "../../../../../checks/formats/utf8.js";
import { CannotJudge, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { settingsOf } from "../../policy/sessions.js";
import type { Policy } from "../../policy/types.js";
import { errorCode, errorText, statIfExists } from "../../system/files.js";
import { VERSION } from "./format.js";
import { type ContextFile, parseContext } from "./parse.js";

const LONGEST_SLUG = 48;

export function contextDir(policy: Policy): string {
  return plainFolder(settingsOf(policy)["context.dir"]);
}

export function isFileOf(sessionId: string, path: string): boolean {
  return path.endsWith(`-${sessionId}.md`);
}

export function contextName(startedAt: string, title: string, id: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize()
    .toLowerCase();
  const slug = [...words.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-/, "")].slice(0, LONGEST_SLUG);
  return `${startedAt.slice(0, 10)}-${slug.join("").replace(/-$/, "") || "session"}-${id}.md`;
}

/** Paths from the root, in order of name. */
export function contextPaths(root: string, dir: string): Outcome<string[]> {
  try {
    const names = readdirSync(join(root, dir)).filter((name) => /^[^.].*\.md$/i.test(name));
    return ok(names.sort().map((name) => posix.join(dir, name)));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return ok([]);
    return failure(
      "context-unreadable",
      `The folder ${dir} cannot be read (${errorCode(error) ?? errorText(error)}).`,
      "Make it a folder that you may read, or name another in packs.work-session.context.dir.",
    );
  }
}

export function readContext(root: string, path: string): Outcome<ContextFile & { text: string }> {
  const unreadable = (cause: string, cure: string): Outcome<never> =>
    failure("context-unreadable", `${path} ${cause}.`, `${cure}, or move it out of that folder.`);
  try {
    const stats = statIfExists(join(root, path));
    if (!stats?.isFile()) return unreadable("is not a plain file", "Put a file in its place");
    if (stats.size > MAX_BYTES) return unreadable("is larger than 1 MiB", "Shorten it");
    const text = utf8Text(readFileSync(join(root, path)));
    if (text === undefined) return unreadable("is not UTF-8 text", "Save it as UTF-8");
    const file = parseContext(text);
    if ((file.marker?.version ?? VERSION) <= VERSION) return ok({ ...file, text });
    return failure(
      "context-newer",
      `${path} was written by a later Vinaya, and is left as it is.`,
      "Update Vinaya, or move the file out of that folder.",
    );
  } catch (error) {
    if (error instanceof CannotJudge && error.problem.code === "body-too-large")
      return unreadable("has over 100,000 lines", "Shorten it");
    if (error instanceof CannotJudge)
      return unreadable(`nests lists and quotes more than ${MAX_DEPTH} deep`, "Flatten them");
    if (errorCode(error) === undefined) throw error;
    return unreadable(`cannot be read (${errorCode(error)})`, "Make it readable");
  }
}
