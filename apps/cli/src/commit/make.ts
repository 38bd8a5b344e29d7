// The steps that change something: store the attempt, stage, commit, prove.
import { type Finding, shortList } from "../../../../checks/kit/index.js";
import { REVIEWED_COMMIT } from "../gate/index-guard.js";
import { commitIndex } from "../git/commit.js";
import { editsBetween } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { problemOrThrow } from "../git/run.js";
import { stageEdits } from "../git/staging.js";
import { recordFailure, resumeCommand, type Trial, unstagedFiles } from "./failure.js";
import { readPosition, samePosition } from "./position.js";
import { landedCommit, prove } from "./proof.js";
import { storeAttempt } from "./record.js";
import { type Ending, ending } from "./result.js";
import { buildReview, pathsOf, type Review, stagedTree } from "./review.js";

/** The checks, or a person, may have taken their time. Nothing is staged unless the review still holds. */
export async function changedSince(repo: Repo, review: Review): Promise<Finding | undefined> {
  const position = await readPosition(repo);
  if (!samePosition(position, review.position)) return concurrentChange("HEAD");
  const again = await buildReview(repo, position, {
    paths: review.listed,
    merge: position.merging.length > 0,
  });
  if (!again.ok) return concurrentChange("The index or a listed file");
  const changed = [
    ...(await editsBetween(repo, review.tree, again.value.tree)),
    ...(await editsBetween(repo, review.staged.tree, again.value.staged.tree)),
  ];
  return changed.length === 0 ? undefined : concurrentChange(shortList([...new Set(pathsOf(changed))]));
}

export async function makeCommit(
  repo: Repo,
  review: Review,
  trial: Omit<Trial, "before">,
  show: (lines: string) => void,
): Promise<Ending> {
  const { attempt, flags, previous } = trial;
  storeAttempt(repo, { ...attempt, indexBefore: review.staged.tree, failure: previous });
  try {
    if (!(await stage(repo, review))) return ending("refused", concurrentChange("The index"));
    const before = await unstagedFiles(repo);
    const run = await commitIndex(repo, attempt.message, { [REVIEWED_COMMIT]: repo.gitDir }, show);
    const now = await readPosition(repo);
    // A hook may have left the branch that the commit is on.
    const tip =
      attempt.branch === null ? undefined : await repo.objects.commitId(`refs/heads/${attempt.branch}`);
    const moved = [tip, now.head].find((id) => id && id !== attempt.head);
    const made = run.exitStatus === 0 ? moved : await landedCommit(repo, attempt, now);
    if (made) return await prove(repo, attempt, made, now).catch((error) => unprovable(made, error));
    return ending("failed", await recordFailure(repo, { ...trial, before }, run));
  } catch (error) {
    const problem = problemOrThrow(error);
    const hint = `Fix that cause, then run: ${resumeCommand(flags)}`;
    return ending("failed", { code: "git-failed", message: problem.message, hint });
  }
}

/** Stages the very blobs that were reviewed, and tells whether the index then holds that tree. */
async function stage(repo: Repo, review: Review): Promise<boolean> {
  const edits = await editsBetween(repo, review.staged.tree, review.tree);
  if (edits.length > 0 && (await stageEdits(repo, edits)).length > 0) return false;
  const index = await stagedTree(repo);
  return index.ok && index.value.tree === review.tree;
}

function concurrentChange(what: string): Finding {
  const hint = "Wait until nothing else is at work in this checkout, then run this again.";
  return { code: "concurrent-change", message: `${what} changed during the review.`, hint };
}

function unprovable(commit: string, error: unknown): Ending {
  const problem = problemOrThrow(error);
  const hint = `Fix that cause, then finish the proof: ${resumeCommand([])}`;
  return { ...ending("unproven", { ...problem, hint }), commit };
}
