import type { AliasOf } from "./git-call.js";
import { MAX_BYTES, Unreadable } from "./limits.js";
import type { Script } from "./types.js";
import { Walk } from "./walk.js";

/** Finds what a shell command would start, without running any of it. */
export async function readScript(command: string, cwd: string, aliasOf: AliasOf): Promise<Script> {
  const refused = (fault: string): Script => ({ calls: [], gitCalls: [], comments: [], fault });
  if (Buffer.byteLength(command) > MAX_BYTES) return refused(`it is longer than ${MAX_BYTES / 1024} KiB`);
  const walk = new Walk(await import("unbash"), aliasOf);
  try {
    return walk.read(command, cwd);
  } catch (error) {
    if (error instanceof Unreadable) return refused(error.message);
    // Arithmetic and parameter expansions can nest deeply enough to exhaust the stack.
    if (error instanceof RangeError) return refused("it is nested too deeply");
    throw error;
  }
}
