// Proof that commit-msg let a commit through. The prepare-commit-msg script, which no flag skips, clears an old one.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { callingGit } from "../git/caller.js";
import { type CommitObject, isRebasing, readCommit } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import type { Frozen } from "../git/snapshot.js";
import type { Env } from "../system/env.js";
import { readRecord, textsIn, writeRecord } from "../system/stored.js";

function receiptFile({ gitDir }: Repo): string {
  return join(gitDir, "vinaya", "receipt.json");
}

/** Never throws: a commit that passed is not refused for want of a receipt. */
export function leaveReceipt(repo: Repo, { tree, head }: Frozen): void {
  try {
    writeRecord(receiptFile(repo), { tree, head: head?.id, headParents: head?.parents });
  } catch {
    // The commit is then logged as unchecked, if the log can be written at all.
  }
}

/** For post-commit and post-merge. Uses up the receipt, and gives the new commit if it was made past the hooks. */
export async function uncheckedCommit(
  repo: Repo,
  env: Env,
  merged: boolean,
): Promise<CommitObject | undefined> {
  const receipt = readRecord(receiptFile(repo));
  rmSync(receiptFile(repo), { force: true, recursive: true });
  const commit = await readCommit(repo, "HEAD");
  if (commit === undefined) return undefined;
  if (receipt?.tree === commit.tree) {
    const follows = commit.parents[0] === receipt.head;
    const amends = commit.parents.join() === textsIn(receipt.headParents).join();
    // An octopus merge leaves out a HEAD that its other parents lead to.
    if (follows || amends || merged) return undefined;
  }
  return (merged ? isRebasing(repo) : await isReplay(repo, env)) ? undefined : commit;
}

/** Git runs no commit-msg for these. The script has already ruled out those that the reflog shows plainly. */
async function isReplay(repo: Repo, env: Env): Promise<boolean> {
  const { stdout } = await repo.git.attempt([
    "log",
    "-g",
    "-1",
    "--no-show-signature",
    "--format=%gs",
    "HEAD",
    "--",
  ]);
  if (/^commit[ :]/.test(stdout.toString())) return false;
  // There is no reflog, or a script has chosen its wording.
  if (/^(rebase|pull|cherry-pick|revert)\b/.test(env.GIT_REFLOG_ACTION ?? "")) return true;
  const caller = callingGit(env);
  if (caller !== undefined && caller.subcommand !== "commit") return true;
  return isRebasing(repo) || (caller === undefined && existsSync(join(repo.gitDir, "CHERRY_PICK_HEAD")));
}
