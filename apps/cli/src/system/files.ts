import { lstatSync, readFileSync, type Stats, statSync } from "node:fs";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";

/** The `ENOENT` of a failed system call. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function readIfExists(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Does not follow a symlink. */
export function statIfExists(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR" || errorCode(error) === "ENAMETOOLONG") return undefined;
    throw error;
  }
}

/** Follows symlinks. What cannot be looked at is no folder. */
export function isFolder(path: string): boolean {
  return statsOfTarget(path)?.isDirectory() ?? false;
}

/** Follows symlinks. What cannot be looked at is no file. */
export function isFile(path: string): boolean {
  return statsOfTarget(path)?.isFile() ?? false;
}

function statsOfTarget(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Changes whenever the file is written, replaced or removed, even if its content ends up as it was. */
export function stampOf(path: string): string {
  const stats = statIfExists(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

/** Reads a file that the user named through `source`, a flag or a variable. */
export function readNamedFile(path: string, source: string): Outcome<Buffer> {
  try {
    return ok(readFileSync(path));
  } catch (error) {
    return failure(
      "file-unreadable",
      `${source} names ${path}, which cannot be read (${errorCode(error) ?? errorText(error)}).`,
      `Give ${source} the path of a file that exists.`,
    );
  }
}
