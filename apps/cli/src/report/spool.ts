import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { tempPath } from "../system/temp.js";

const CHUNK = 16 * 1024;

/** A list of numbers of which only the end is in memory. The rest waits in a temporary file. */
export class Spool {
  readonly #end: number[] = [];
  /** What could not be written, as when the disk is full. */
  readonly #kept: Float64Array[] = [];
  #file: string | undefined;
  #written = 0;

  push(value: number): void {
    if (this.#end.push(value) < CHUNK) return;
    const chunk = new Float64Array(this.#end.splice(0));
    if (this.#kept.length > 0 || !this.#write(chunk)) this.#kept.push(chunk);
  }

  #write(chunk: Float64Array): boolean {
    try {
      this.#file ??= tempPath("numbers");
      appendFileSync(this.#file, new Uint8Array(chunk.buffer));
      this.#written += 1;
      return true;
    } catch {
      return false;
    }
  }

  /** A chunk holds its numbers only until the next is asked for. */
  *chunks(): Generator<Float64Array> {
    if (this.#file !== undefined && this.#written > 0) {
      const descriptor = openSync(this.#file, "r");
      const chunk = new Float64Array(CHUNK);
      try {
        for (let left = this.#written; left > 0; left--) {
          readSync(descriptor, chunk, 0, chunk.byteLength, null);
          yield chunk;
        }
      } finally {
        closeSync(descriptor);
      }
    }
    yield* this.#kept;
    yield new Float64Array(this.#end);
  }
}
