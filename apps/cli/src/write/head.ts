import {
  type Failure,
  failure,
  type Outcome,
  ok,
  type PullRequest,
  shellWord,
} from "../../../../checks/kit/index.js";
import { dialectOf } from "../forge/dialects.js";
import { mergeBase } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import type { Clone } from "./clone.js";

/** The branch that a pull request comes from, and the commit of it that is judged. */
export interface Head {
  branch: string;
  commit: string;
}

const short = (id: string): string => id.slice(0, 12);
const pushCommand = (branch: string): string => `git push -u origin ${shellWord(branch)}`;

export function checkedOutBranch(repo: Repo, otherwise: string): Outcome<string> {
  if (repo.branch !== undefined) return ok(repo.branch);
  return failure("usage", "No branch is checked out.", `Switch to the branch, or ${otherwise}.`);
}

/** The local branch, or the remote's when there is no local one. */
export function headNamed(repo: Repo, branch: string): Outcome<Head> {
  const commit = repo.refs.get(`refs/heads/${branch}`) ?? repo.refs.get(`refs/remotes/origin/${branch}`);
  if (commit !== undefined) return ok({ branch, commit });
  return failure(
    "head-unknown",
    `This clone has no commit on a branch named ${branch}.`,
    "Check the name, then commit to that branch or fetch it.",
  );
}

/** The local branch of the pull request where there is one, and otherwise its head on the forge. */
export async function headOf(clone: Clone, pull: PullRequest): Promise<Outcome<Head>> {
  // Someone else's fork may use the name of an unrelated branch here.
  const fromOrigin = pull.fromFork === (clone.forkOwner !== undefined);
  const commit = fromOrigin ? clone.repo.refs.get(`refs/heads/${pull.headRef}`) : undefined;
  return commit === undefined ? forgeHeadOf(clone, pull) : ok({ branch: pull.headRef, commit });
}

export async function forgeHeadOf(
  { repo, forge, targetRemote }: Clone,
  pull: PullRequest,
): Promise<Outcome<Head>> {
  const commit = await repo.objects.commitId(pull.headSha);
  if (commit !== undefined) return ok({ branch: pull.headRef, commit });
  const { pullFolder } = await dialectOf(forge);
  return failure(
    "head-not-fetched",
    `The head of pull request #${pull.number}, ${short(pull.headSha)}, is not in this clone, so it cannot be judged.`,
    `Run: git fetch ${targetRemote} ${pullFolder}/${pull.number}/head`,
  );
}

export function notPushed(branch: string): Failure {
  return failure("branch-not-pushed", `The forge has no branch ${branch}.`, `Run: ${pushCommand(branch)}`);
}

/** Refuses unless the forge has the very commit that was judged. */
export async function requireInStep(
  repo: Repo,
  { branch, commit }: Head,
  tip: string,
): Promise<Outcome<void>> {
  if (tip === commit) return ok(undefined);
  const onlyAhead = (await mergeBase(repo, tip, [commit])) === tip;
  return failure(
    "branch-stale",
    `${branch} is at ${short(commit)} here and at ${short(tip)} on the forge, so the checks do not speak for the pull request.`,
    onlyAhead
      ? `Run: ${pushCommand(branch)}`
      : "Pull the commits that only the forge has or, if you rewrote them, push with --force-with-lease.",
  );
}
