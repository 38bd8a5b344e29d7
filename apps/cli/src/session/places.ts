import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Repo } from "../git/repo.js";
import { readRecord } from "../system/stored.js";

export type Worktree = Pick<Repo, "gitDir" | "commonDir">;

export function sessionsFolder({ commonDir }: Worktree): string {
  return join(commonDir, "vinaya", "sessions");
}

/** Git's own name for a linked worktree stays the same when the worktree is moved. */
function worktreeName({ gitDir, commonDir }: Worktree): string {
  return gitDir === commonDir ? "main" : `worktree-${basename(gitDir)}`;
}

/** Holds the worktree's open session, or else the one that ended last. */
export function stateFile(worktree: Worktree): string {
  return join(sessionsFolder(worktree), `${worktreeName(worktree)}.json`);
}

/** Cheap enough for every hook. A state that cannot be read may be that of an open session. */
export function mayBeOpen(worktree: Worktree): boolean {
  const file = stateFile(worktree);
  return existsSync(file) && readRecord(file)?.phase !== "ended";
}

export function lockFolder(
  worktree: Worktree,
  purpose: "state" | "issue" | "queue" | "end" | "context",
): string {
  return join(sessionsFolder(worktree), "locks", worktreeName(worktree), purpose);
}

/** The worktrees that had a session and are no more. */
export function removedWorktrees(worktree: Worktree): Worktree[] {
  const { commonDir } = worktree;
  return readdirSync(sessionsFolder(worktree))
    .flatMap((file) => /^worktree-(.+)\.json$/.exec(file)?.[1] ?? [])
    .map((name) => ({ commonDir, gitDir: join(commonDir, "worktrees", name) }))
    .filter(({ gitDir }) => !existsSync(gitDir));
}

export function reportsFolder(worktree: Worktree): string {
  return join(sessionsFolder(worktree), "reports", worktreeName(worktree));
}
