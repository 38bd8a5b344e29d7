// What a guard remembers between calls. Losing it only makes the guard repeat itself.
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repo } from "../git/repo.js";
import { digest } from "../system/digest.js";
import { statIfExists } from "../system/files.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Without a session, the worktree's own file. */
export function sessionFile({ commonDir, root }: Repo, topic: string, sessionId?: string): string {
  const hashes = (sessionId ? [root, sessionId] : [root]).map((text) => digest(text).slice(0, 8));
  return join(commonDir, "vinaya", topic, `${hashes.join("-")}.json`);
}

/** Removes the other sessions' files that have lain untouched for so long. A worktree's own file stays. */
export function pruneBeside(file: string, days: number): void {
  const folder = dirname(file);
  for (const name of readdirSync(folder).filter((entry) => /^\w{8}-\w{8}\.json$/.test(entry))) {
    const path = join(folder, name);
    const age = Date.now() - (statIfExists(path)?.mtimeMs ?? Date.now());
    if (path !== file && age > days * DAY_MS) rmSync(path, { force: true });
  }
}
