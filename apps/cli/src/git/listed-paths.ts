// What the literal paths on a command line stand for on disk.
import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { pathArgument, shellWord } from "../../../../checks/kit/index.js";
import { isFolder, statIfExists } from "../system/files.js";
import { onceEach } from "../system/once.js";
import { isSwitchedOn, type Repo } from "./repo.js";

/** A symlink is a file, and a `repository` is a folder with a `.git` of its own. */
export type OnDisk = "file" | "folder" | "repository" | "in-repository" | "special" | "nothing";

/** A path on the command line starts at the current folder. An absolute or empty one stays as it is. */
export function fromCwd({ root }: Repo, typed: string, cwd: string = process.cwd()): string {
  return cwd === root || typed === "" || isAbsolute(typed) ? typed : join(relative(root, cwd), typed);
}

/** The way back: the word for a path from the root, in a command that is to be typed in `cwd`. */
export function typedPath(root: string, path: string, cwd: string = process.cwd()): string {
  return shellWord(pathArgument(relative(cwd, join(root, path)).replaceAll(sep, "/")));
}

/** Git's name for a path that is absolute or relative to the root. It has none outside the work tree. */
export function nameInRepo({ root }: Repo, given: string): string | undefined {
  // The root is a real path, and a shell's $PWD need not be.
  const absolute = isAbsolute(given) && !given.startsWith(root + sep) && isFolder(dirname(given));
  const full = absolute ? join(realpathSync(dirname(given)), basename(given)) : resolve(root, given);
  const name = relative(root, full);
  const steps = name.split(sep);
  const outside = isAbsolute(name) || steps[0] === ".." || steps.some((step) => /^\.git$/i.test(step));
  return outside ? undefined : steps.join("/") || ".";
}

/** Looks as git does: never through a symlink, and at exact names even where the disk ignores case. */
export function lookOnDisk(repo: Repo): (path: string) => OnDisk {
  const { root } = repo;
  const folds = isSwitchedOn(repo, "core.ignorecase", false);
  const namesIn = onceEach(
    (folder: string) => new Set(readdirSync(join(root, folder)).map((name) => name.normalize())),
  );
  const look: (path: string) => OnDisk = onceEach((path: string): OnDisk => {
    if (path === ".") return "folder";
    const parent = posix.dirname(path);
    const above = look(parent);
    if (above !== "folder") return above.endsWith("repository") ? "in-repository" : "nothing";
    const stats = statIfExists(join(root, path));
    if (!stats || (folds && !namesIn(parent).has(posix.basename(path).normalize()))) return "nothing";
    if (stats.isDirectory()) return statIfExists(join(root, path, ".git")) ? "repository" : "folder";
    return stats.isFile() || stats.isSymbolicLink() ? "file" : "special";
  });
  return look;
}
