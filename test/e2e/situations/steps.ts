import { join } from "node:path";
import { expect } from "vitest";
import { appears, shell } from "../../support/checks.js";
import { lines, stored } from "../../support/fixers.js";

export const MESSY = lines({ 1: "one   1" });
export const TIDY = lines({ 1: "one 1" });
export const MESSY_EDITED = lines({ 1: "one   1", 20: "not   staged" });
export const TIDY_EDITED = lines({ 1: "one 1", 20: "not   staged" });

export const accepted = (result) => expect(result.exitCode, result.all).toBe(0);

export function refused(result, text) {
  expect(result.exitCode, result.all).toBe(1);
  expect(result.all).toMatch(text);
}

export const status = (repo) => repo.git("status", "--porcelain");
export const push = (repo, ...args) => repo.run("git", "push", "-q", "origin", ...args);

/** Stages a messy first line, and then edits the last. */
export async function stagePartly(repo, path = "a.txt") {
  await repo.stage({ [path]: MESSY });
  repo.write({ [path]: MESSY_EDITED });
}

/** After `stagePartly`, the commit has the fix alone and the disk has the fix and the edit. */
export async function expectFixedAroundEdit(repo, path = "a.txt") {
  expect([await stored(repo, path), repo.read(path)]).toEqual([TIDY, TIDY_EDITED]);
}

/** A formatter that does `mischief` to a file `$f` until `mend` is called. */
export function unreliable(mischief, fields = {}) {
  const script = `for f in {files}; do [ -e "$HOME/mended" ] || { ${mischief}; }; tools/squeeze "$f"; done`;
  return shell(script, { include: "*.txt", fix: true, ...fields });
}

export const mend = (repo) => repo.sh(': >"$HOME/mended"');

export const STALL = 'echo $$ >"$HOME/stalled"; sleep 600';

/** Commits, and once a check stalls signals git's process group as a terminal would. Gives the check's id. */
export async function interruptCommit(repo, signal, ...args) {
  const run = repo.run("git", "commit", "-qm", "Change", ...args, { detached: true });
  const check = await appears(join(repo.env.HOME, "stalled"));
  process.kill(-run.pid, signal);
  expect((await run).exitCode).not.toBe(0);
  return check;
}
