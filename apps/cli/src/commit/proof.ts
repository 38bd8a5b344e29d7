// Whether the commit that git made is the one that was reviewed.

import { existsSync } from "node:fs";
import { type Finding, shortList } from "../../../../checks/kit/index.js";
import { type RawCommit, readRawCommit } from "../git/commit.js";
import { treeOfCommit } from "../git/history.js";
import { editsBetween } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { dirtyStates } from "../git/status.js";
import { attemptFile } from "./attempt.js";
import { type Position, parentsAt } from "./position.js";
import { type Attempt, forgetAttempt, storeAttempt } from "./record.js";
import { type Ending, ending } from "./result.js";
import { pathsOf, without } from "./review.js";

/** The attempt's commit, if `HEAD` is it: git can be killed, or outlive this command, after making one. */
export async function landedCommit(repo: Repo, attempt: Attempt, now: Position): Promise<string | undefined> {
  if (now.head === null || now.head === attempt.head) return undefined;
  if (now.head === attempt.commit) return now.head;
  const commit = await readRawCommit(repo, now.head);
  // A hook may have rewritten either of the two.
  const isAlike = hasMessage(commit, attempt) || commit.tree === attempt.tree;
  return (commit.parents[0] ?? null) === attempt.head && isAlike ? commit.id : undefined;
}

/** Ends an attempt whose commit exists. Only one that is proved is forgotten. */
export async function prove(
  repo: Repo,
  attempt: Attempt,
  id: string,
  now: Position,
  { keep = false } = {},
): Promise<Ending> {
  const findings = await faultsOf(repo, attempt, await readRawCommit(repo, id), now);
  if (!keep) {
    if (findings.length === 0) forgetAttempt(repo);
    else if (existsSync(attemptFile(repo))) storeAttempt(repo, { ...attempt, commit: id });
  }
  return { ...ending(findings.length === 0 ? "committed" : "unproven", ...findings), commit: id };
}

async function faultsOf(repo: Repo, attempt: Attempt, commit: RawCommit, now: Position): Promise<Finding[]> {
  const short = commit.id.slice(0, 12);
  const shortIds = (ids: readonly string[]): string => ids.map((id) => id.slice(0, 12)).join(", ") || "none";
  const reviewed = attempt.entries.map(({ path }) => path);
  const parentTree = await treeOfCommit(repo, commit.parents[0] ?? repo.emptyTree);
  const changed = pathsOf(await editsBetween(repo, parentTree, commit.tree));
  const findings: Finding[] = [];
  const fault = (code: string, message: string, look: string): void =>
    void findings.push({ code, message, hint: `Decide whether to keep it as it is. To see: ${look}` });

  if (now.branch !== attempt.branch) {
    const [is, was] = [now, attempt].map(({ branch }) => branch ?? "a detached HEAD");
    fault("proof-branch", `The checkout is on ${is}, and the review was for ${was}.`, "git reflog -5");
  }
  if (commit.parents.join() !== parentsAt(attempt).join()) {
    const message = `The parents are ${shortIds(commit.parents)}, and should be ${shortIds(parentsAt(attempt))}.`;
    fault("proof-parents", message, `git log --graph --oneline -5 ${short}`);
  }
  if (!hasMessage(commit, attempt))
    fault("proof-message", "The stored message is not the reviewed one.", `git show --no-patch ${short}`);
  const strays = [...without(changed, reviewed), ...without(reviewed, changed)];
  if (strays.length > 0) {
    const message = `The commit and the review do not change the same paths: ${shortList(strays)}.`;
    fault("proof-paths", message, `git show --stat ${short}`);
  }
  if (commit.tree !== attempt.tree) {
    const differing = pathsOf(await editsBetween(repo, attempt.tree, commit.tree));
    const message = `The commit holds other content than was reviewed: ${shortList(differing)}.`;
    fault("proof-tree", message, `git diff ${attempt.tree.slice(0, 12)} ${short}`);
  }
  // A merge commits the index, whatever is on disk.
  const dirty = attempt.merging.length > 0 ? new Map() : await dirtyStates(repo);
  const residue = reviewed.filter((path) => dirty.has(path));
  if (residue.length > 0) {
    const hint = "Commit or undo what is left. To see: git status";
    findings.push({
      code: "residue",
      message: `Still changed after the commit: ${shortList(residue)}.`,
      hint,
    });
  }
  return findings;
}

function hasMessage(commit: RawCommit, attempt: Attempt): boolean {
  const bare = (bytes: Buffer): Buffer => (bytes.at(-1) === 10 ? bytes.subarray(0, -1) : bytes);
  return bare(commit.message).equals(bare(Buffer.from(attempt.message)));
}
