import type { AliasOf } from "./git-call.js";
import { MAX_BYTES, PastLimit, tooDeep, Unreadable } from "./limits.js";
import type { Script } from "./types.js";
import { Walk } from "./walk.js";

/** Finds what a shell command would start, without running any of it. */
export async function readScript(command: string, cwd: string, aliasOf: AliasOf): Promise<Script> {
  try {
    if (Buffer.byteLength(command) > MAX_BYTES)
      throw new PastLimit(`it is longer than ${MAX_BYTES / 1024} KiB`);
    return new Walk(await import("unbash"), aliasOf).read(command, cwd);
  } catch (thrown) {
    // Arithmetic and parameter expansions can nest deeply enough to exhaust the stack.
    const error = thrown instanceof RangeError ? tooDeep() : thrown;
    if (!(error instanceof Unreadable)) throw error;
    return {
      calls: [],
      gitCalls: [],
      comments: [],
      fault: error.message,
      isPastLimit: error instanceof PastLimit,
    };
  }
}
