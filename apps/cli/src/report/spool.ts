import { openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tempPath } from "../system/temp.js";

const CHUNK = 4096;

/** A list of numbers of which only the end is in memory. The rest waits in a temporary file. */
export class Spool {
  readonly #end = new Float64Array(CHUNK);
  #filled = 0;
  /** What could not be written, as when the disk is full. */
  readonly #kept: Float64Array[] = [];
  #file: number | undefined;
  #written = 0;

  push(value: number): void {
    this.#end[this.#filled++] = value;
    if (this.#filled < CHUNK) return;
    this.#filled = 0;
    if (this.#kept.length > 0 || !this.#write(this.#end)) this.#kept.push(this.#end.slice());
  }

  #write(chunk: Float64Array): boolean {
    try {
      this.#file ??= namelessFile();
      const { byteLength } = chunk;
      if (writeSync(this.#file, chunk, 0, byteLength, this.#written * byteLength) < byteLength) return false;
      this.#written += 1;
      return true;
    } catch {
      return false;
    }
  }

  /** A chunk holds its numbers only until the next is asked for. */
  *chunks(): Generator<Float64Array> {
    const chunk = new Float64Array(CHUNK);
    for (let at = 0; this.#file !== undefined && at < this.#written; at++) {
      readSync(this.#file, chunk, 0, chunk.byteLength, at * chunk.byteLength);
      yield chunk;
    }
    yield* this.#kept;
    yield this.#end.subarray(0, this.#filled);
  }
}

/** It goes with the process, even one that is killed. */
function namelessFile(): number {
  const path = tempPath("numbers");
  const descriptor = openSync(path, "wx+");
  unlinkSync(path);
  return descriptor;
}
