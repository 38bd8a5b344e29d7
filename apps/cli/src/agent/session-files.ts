// What a guard remembers between calls. Losing it only makes the guard repeat itself.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Fields, parseJsonObject } from "../../../../checks/formats/json.js";
import type { Repo } from "../git/repo.js";
import { digest } from "../system/digest.js";
import { readIfExists, statIfExists } from "../system/files.js";
import { replaceFile } from "../system/replace-file.js";

const VERSION = 1;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Without a session, the worktree's own file. */
export function sessionFile({ commonDir, root }: Repo, topic: string, sessionId?: string): string {
  const hashes = (sessionId ? [root, sessionId] : [root]).map((text) => digest(text).slice(0, 8));
  return join(commonDir, "vinaya", topic, `${hashes.join("-")}.json`);
}

/** `undefined` when there is no file, and no fields when it is damaged or of another version. */
export function readSessionFile(file: string): Fields | undefined {
  const bytes = readIfExists(file);
  if (bytes === undefined) return undefined;
  const parsed = parseJsonObject(bytes.toString(), file, "state-invalid");
  return parsed.ok && parsed.value.version === VERSION ? parsed.value : {};
}

export function writeSessionFile(file: string, fields: object): void {
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, `${JSON.stringify({ version: VERSION, ...fields })}\n`);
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
