import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { errorCode } from "../system/files.js";

const MOST_OPEN = 128;

/**
 * Reads from any number of files with few descriptors. The first files are opened at once and stay open, so
 * a prune that runs meanwhile takes nothing from under the reader of a repository's log.
 */
export class OpenFiles {
  private readonly kept = new Map<number, number>();
  private passing: { file: number; descriptor: number } | undefined;
  private readonly inodes = new Map<number, number>();
  private readonly paths: readonly string[];

  constructor(paths: readonly string[]) {
    this.paths = paths;
    for (let file = 0; file < Math.min(paths.length, MOST_OPEN); file++) this.descriptor(file);
  }

  /** Gives `undefined` for a file that has gone, or been replaced, since it was listed or first opened. */
  descriptor(file: number): number | undefined {
    const open = this.passing?.file === file ? this.passing.descriptor : this.kept.get(file);
    if (open !== undefined) return open;
    const descriptor = openIfThere(this.paths[file] ?? "");
    if (descriptor === undefined) return undefined;
    const { ino } = fstatSync(descriptor);
    if ((this.inodes.get(file) ?? ino) !== ino) {
      closeSync(descriptor);
      return undefined;
    }
    this.inodes.set(file, ino);
    if (this.kept.size < MOST_OPEN) this.kept.set(file, descriptor);
    else {
      if (this.passing) closeSync(this.passing.descriptor);
      this.passing = { file, descriptor };
    }
    return descriptor;
  }

  /** What the file no longer has reads as zeros, which are no event. */
  read(file: number, into: Buffer, offset: number, length: number): void {
    const descriptor = this.descriptor(file);
    const count = descriptor === undefined ? 0 : readSync(descriptor, into, 0, length, offset);
    if (count < length) into.fill(0, count, length);
  }

  close(): void {
    for (const descriptor of this.kept.values()) closeSync(descriptor);
    if (this.passing) closeSync(this.passing.descriptor);
    this.kept.clear();
    this.passing = undefined;
  }
}

function openIfThere(path: string): number | undefined {
  try {
    return openSync(path, "r");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
