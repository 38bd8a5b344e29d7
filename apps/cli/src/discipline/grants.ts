// Git hooks cannot see the shell comment that the agent hook accepted, so it leaves them word of it.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../git/repo.js";
import { digest } from "../system/digest.js";
import { newerSchema, readRecord, textsIn, writeRecord } from "../system/stored.js";

export type Escape = "allow-wip-push" | "allow-conflict-markers";

export interface Grant {
  file: string;
  subjects: string[];
}

const VALID_MS = 10 * 60_000;

function grantsFolder({ gitDir }: Repo): string {
  return join(gitDir, "vinaya", "grants");
}

/** `subjects` are full commit ids for `allow-wip-push`, and paths from the root for `allow-conflict-markers`. */
export function leaveGrant(repo: Repo, name: Escape, subjects: readonly string[]): void {
  if (subjects.length === 0) return;
  const file = join(grantsFolder(repo), `${name}-${digest([...subjects].sort())}.json`);
  writeRecord(file, { subjects, at: Date.now() });
}

/** The grants that are still good. Stale and damaged ones are removed on the way. */
export function grantsFor(repo: Repo, name: Escape): Grant[] {
  const folder = grantsFolder(repo);
  const entries = existsSync(`${folder}/`) ? readdirSync(folder) : [];
  return entries
    .filter((entry) => entry.startsWith(`${name}-`))
    .flatMap((entry) => {
      const file = join(folder, entry);
      const { at, subjects } = readRecord(file) ?? {};
      const age = typeof at === "number" ? Date.now() - at : -1;
      if (age >= 0 && age <= VALID_MS) return [{ file, subjects: textsIn(subjects) }];
      if (newerSchema(file) === undefined) rmSync(file, { force: true, recursive: true });
      return [];
    });
}

export function spendGrant({ file }: Grant): void {
  rmSync(file, { force: true });
}
