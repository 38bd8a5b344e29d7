// Keeps a copy of ignored files in step with the user's, touching only what changed.
import {
  constants,
  copyFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { errorCode, statIfExists } from "../../system/files.js";

/** For each folder of linked files: when it and its copy last changed, and its subfolders. */
export type Mirrored = Record<string, [from: number, to: number, folders: string[]]>;

interface Mirror {
  /** Pairs of the user's folder and ours. A symlink into the first must lead into the second. */
  roots: readonly (readonly [string, string])[];
  /** Hard-link files where that is safe, as it is for installed packages. */
  link: boolean;
  known: Mirrored;
  seen: Mirrored;
}

/** Tools keep their own state in these, and the two trees must not share it. */
const TOOL_STATE = [".cache", ".vite", ".vite-temp", ".tmp"];
/** Package managers rewrite the files directly in these, and through a hard link that would reach the user's. */
const REWRITTEN = ["node_modules", ".pnpm", ".bin", ".yarn"];

export function mirrorEntry(from: string, to: string, mirror: Mirror, link = false): void {
  const source = statIfExists(from);
  const copy = statIfExists(to);
  if (source?.isDirectory()) {
    if (!copy?.isDirectory()) {
      remove(to);
      mkdirSync(to);
    }
    mirrorFolder(from, to, mirror, source.mtimeMs, copy?.mtimeMs);
  } else if (source?.isSymbolicLink()) {
    const target = retarget(from, to, mirror);
    if (copy?.isSymbolicLink() && readlinkSync(to) === target) return;
    remove(to);
    symlinkSync(target, to, "junction");
  } else if (!source?.isFile()) remove(to);
  else if (!copy?.isFile() || !isCurrent(source, copy)) {
    if (copy !== undefined) remove(to);
    place(from, to, source, link);
  }
}

function mirrorFolder(from: string, to: string, mirror: Mirror, changed: number, copyChanged?: number): void {
  const link = mirror.link && !REWRITTEN.includes(basename(to));
  const known = mirror.known[to];
  // Linked files follow edits by themselves, and any other change shows in their folder's time.
  if (link && known?.[0] === changed && known[1] === copyChanged) {
    mirror.seen[to] = known;
    for (const name of known[2]) mirrorEntry(join(from, name), join(to, name), mirror);
    return;
  }
  const isState = (name: string): boolean =>
    name === ".git" || (basename(to) === "node_modules" && TOOL_STATE.includes(name));
  const entries = readdirSync(from, { withFileTypes: true }).filter(({ name }) => !isState(name));
  const names = new Set(entries.map(({ name }) => name));
  for (const name of readdirSync(to)) if (!names.has(name) && !isState(name)) remove(join(to, name));
  for (const name of names) mirrorEntry(join(from, name), join(to, name), mirror, link);
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  if (link) mirror.seen[to] = [changed, statIfExists(to)?.mtimeMs ?? 0, folders];
}

function isCurrent(source: Stats, copy: Stats): boolean {
  if (source.ino === copy.ino && source.dev === copy.dev) return true;
  // A write to the source after the copy was made shows in its ctime, whatever its mtime says.
  const untouched = copy.nlink === 1 && source.ctimeMs < copy.ctimeMs;
  return (
    untouched &&
    source.size === copy.size &&
    source.mode === copy.mode &&
    Math.abs(source.mtimeMs - copy.mtimeMs) < 0.01
  );
}

function place(from: string, to: string, source: Stats, link: boolean): void {
  try {
    if (link) {
      linkSync(from, to);
      return;
    }
  } catch (error) {
    // Another file system, another user's file, or too many links already.
    if (!["EXDEV", "EPERM", "EMLINK", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
  }
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  utimesSync(to, source.atimeMs / 1000, source.mtimeMs / 1000);
}

/** A workspace package's link must lead to the candidate's code, and never to the user's. */
function retarget(from: string, to: string, { roots }: Mirror): string {
  const target = readlinkSync(from);
  const absolute = resolve(dirname(from), target);
  const [theirs, ours] = roots.find(([root]) => absolute === root || absolute.startsWith(root + sep)) ?? [];
  if (theirs === undefined || ours === undefined) return absolute;
  const moved = join(ours, relative(theirs, absolute));
  return isAbsolute(target) ? moved : relative(dirname(to), moved) || ".";
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
