// Where a checkout stands: what the next commit would sit on.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Failure, failure } from "../../../../checks/kit/index.js";
import { isRebasing, mergeHeads } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { readIfExists } from "../system/files.js";

export interface Position {
  /** `null` when `HEAD` is detached. */
  branch: string | null;
  /** `null` before the first commit. */
  head: string | null;
  /** The other parents of the merge in progress. */
  merging: string[];
}

/** Asks git afresh, since hooks and other commands move these while this one runs. */
export async function readPosition(repo: Repo): Promise<Position> {
  const [ref, head, ...merging] = await Promise.all([
    repo.git.attempt(["symbolic-ref", "--quiet", "HEAD"]),
    repo.objects.commitId("HEAD"),
    // The merge of an annotated tag names the tag.
    ...mergeHeads(repo).map(async (id) => (await repo.objects.commitId(id)) ?? id),
  ]);
  const name = ref.stdout.toString().trim();
  return { branch: name.replace(/^refs\/heads\//, "") || null, head: head ?? null, merging };
}

export function parentsAt({ head, merging }: Position): string[] {
  return head === null ? [] : [head, ...merging];
}

export function samePosition(a: Position, b: Position): boolean {
  return a.branch === b.branch && parentsAt(a).join() === parentsAt(b).join();
}

export function describePosition({ branch, head, merging }: Position): string {
  const merge = merging.length > 0 ? `, merging ${merging.map((id) => id.slice(0, 12)).join(" and ")}` : "";
  return `${branch ?? "a detached HEAD"} ${head === null ? "with no commit" : `at ${head.slice(0, 12)}`}${merge}`;
}

/** Refuses while git is in the middle of something other than what was asked for. */
export async function busyWith(repo: Repo, position: Position, merge: boolean): Promise<Failure | undefined> {
  const command = await unfinishedCommand(repo);
  if (command !== undefined) {
    const hint = `Finish it with git ${command} --continue, or give it up with git ${command} --abort.`;
    return failure("operation-in-progress", `A git ${command} is in progress.`, hint);
  }
  if (merge === position.merging.length > 0) return undefined;
  if (merge) return failure("no-merge", "No merge is in progress.", "Leave out --merge, and list the files.");
  const hint = "Conclude it by giving --merge in place of the paths, or give it up with git merge --abort.";
  return failure("operation-in-progress", "A merge is in progress.", hint);
}

async function unfinishedCommand(repo: Repo): Promise<string | undefined> {
  if (existsSync(join(repo.gitDir, "rebase-apply", "applying"))) return "am";
  if (isRebasing(repo)) return "rebase";
  if (await repo.objects.commitId("REVERT_HEAD")) return "revert";
  if (await repo.objects.commitId("CHERRY_PICK_HEAD")) return "cherry-pick";
  // Between two commits of a series, only the list of what is left tells.
  const left = readIfExists(join(repo.gitDir, "sequencer", "todo"))?.toString();
  return left === undefined ? undefined : left.startsWith("revert") ? "revert" : "cherry-pick";
}
