import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
  unlinkSync,
} from "node:fs";
import { failure, type Outcome, ok } from "../../../../checks/kit/outcome.js";

/** The `ENOENT` of a failed system call. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The first `most` bytes of a file or pipe. To tell one that is too large, ask for a byte more than is allowed. */
export function readStart(source: string | number, most: number): Buffer {
  if (most === Infinity) return readFileSync(source);
  const descriptor = typeof source === "number" ? source : openSync(source, "r");
  try {
    let bytes = Buffer.allocUnsafe(Math.min(most, 2 ** 16));
    for (let size = 0; ; ) {
      if (size === bytes.length && size < most) bytes = Buffer.concat([bytes], Math.min(most, 4 * size));
      const count = size === most ? 0 : readSome(descriptor, bytes.subarray(size));
      if (count === 0) return bytes.subarray(0, size);
      size += count;
    }
  } finally {
    if (descriptor !== source) closeSync(descriptor);
  }
}

function readSome(descriptor: number, into: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, into);
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function readIfExists(path: string, most: number = Infinity): Buffer | undefined {
  try {
    return readStart(path, most);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    // Node leaves the path out when it is the reading that fails, as for a folder.
    throw error instanceof Error ? Object.assign(error, { path }) : error;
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

/** For a folder whose name is Vinaya's own: a file in its place is damage, and goes. */
export function makeOwnFolder(folder: string, mode?: number): void {
  if (statIfExists(folder)?.isFile()) unlinkSync(folder);
  mkdirSync(folder, { recursive: true, mode });
}

/** Changes whenever the file is written, replaced or removed, even if its content ends up as it was. */
export function stampOf(path: string): string {
  const stats = statIfExists(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

/** Reads a file that the user named through `source`, a flag or a variable. */
export function readNamedFile(path: string, source: string, most: number = Infinity): Outcome<Buffer> {
  try {
    return ok(readStart(path, most));
  } catch (error) {
    return failure(
      "file-unreadable",
      `${source} names ${path}, which cannot be read (${errorCode(error) ?? errorText(error)}).`,
      `Give ${source} the path of a file that exists.`,
    );
  }
}
