import { chmodSync, chownSync, existsSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { statIfExists } from "./files.js";
import { removeIfKilled } from "./watchdog.js";

/** Where to write a file before it is renamed to `path`. Only one draft may exist at a time. */
export function draftBeside(path: string): string {
  const draft = join(dirname(path), `.vinaya-${process.pid}.tmp`);
  removeIfKilled(draft);
  return draft;
}

/**
 * Writes a file whole or not at all, and keeps its owner and, unless one is given, its mode.
 * write-file-atomic will not do: it takes a short write on a full disk for a whole one.
 */
export function replaceFile(name: string, content: string | Uint8Array, mode?: number): void {
  // A symlink stays one, and its target is written.
  const path = existsSync(name) ? realpathSync(name) : name;
  const old = statIfExists(path);
  const draft = draftBeside(path);
  const wanted = mode ?? old?.mode;
  try {
    writeFileSync(draft, content, { mode: wanted, flush: true });
    if (old !== undefined && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    if (wanted !== undefined) chmodSync(draft, wanted);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
