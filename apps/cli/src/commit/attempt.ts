// Where a `vinaya commit` that has not succeeded yet is kept. Hooks load this file, so it stays light.
import { renameSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../git/repo.js";
import { errorCode } from "../system/files.js";

type Checkout = Pick<Repo, "gitDir">;

export function attemptFile({ gitDir }: Checkout): string {
  return join(gitDir, "vinaya", "commit-attempt.json");
}

/** An attempt that may no longer be resumed. It is kept for its message. */
export function droppedAttemptFile({ gitDir }: Checkout): string {
  return join(gitDir, "vinaya", "commit-attempt.dropped.json");
}

/** Makes the next `vinaya commit` pass every gate from the start. Tells whether there was an attempt. */
export function dropAttempt(repo: Checkout): boolean {
  try {
    renameSync(attemptFile(repo), droppedAttemptFile(repo));
    return true;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return false;
    throw error;
  }
}
