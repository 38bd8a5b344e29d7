// Why git made no commit, what the hooks left behind, and how to go on.

import { existsSync } from "node:fs";
import { type Finding, shellWord, shortList } from "../../../../checks/kit/index.js";
import type { CommitRun } from "../git/commit.js";
import { editsBetween } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { dirtyStates } from "../git/status.js";
import { diskFile } from "../git/work-tree.js";
import { digest } from "../system/digest.js";
import { hideTokens } from "../system/env.js";
import { attemptFile } from "./attempt.js";
import type { Hooks } from "./hooks.js";
import { type Attempt, type FailedRun, startOver, storeAttempt } from "./record.js";
import { pathsOf, stagedTree, without } from "./review.js";

/** The files that differ from the index, each with a mark that changes when a tracked one does. */
export type Unstaged = ReadonlyMap<string, string>;

export interface Trial {
  attempt: Attempt;
  hooks: Hooks;
  before: Unstaged;
  /** The failure of the attempt that this one resumes. */
  previous?: FailedRun;
  /** Flags that `--resume` needs again. */
  flags: readonly string[];
}

const OUTPUT_KEPT = 16_000;

export async function unstagedFiles(repo: Repo): Promise<Unstaged> {
  const rows = [...(await dirtyStates(repo))].filter(([, letters]) => letters[1] !== " ");
  const mark = (path: string): string => JSON.stringify(diskFile(repo, repo.root, path) ?? null);
  return new Map(rows.map(([path, letters]) => [path, letters === "??" ? letters : mark(path)]));
}

export function conditionsOf(reviewId: string, { hashes }: Hooks): string {
  return digest([reviewId, hashes]);
}

/** Adds the failure to the stored attempt, unless a hook has dropped that. */
export async function recordFailure(repo: Repo, trial: Trial, run: CommitRun): Promise<Finding> {
  const { attempt, hooks, before, previous } = trial;
  const [index, after] = await Promise.all([stagedTree(repo), unstagedFiles(repo)]);
  const changedInIndex = index.ok ? pathsOf(await editsBetween(repo, attempt.tree, index.value.tree)) : [];
  const changedOnDisk = [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort();
  const reviewed = new Set(attempt.entries.map(({ path }) => path));
  const modified = [...new Set([...changedInIndex, ...changedOnDisk.filter((path) => reviewed.has(path))])];
  const { code, message } = causeOf(run, hooks, modified);

  if (!existsSync(attemptFile(repo))) {
    const hint = `An attempt with a level 3 finding cannot be resumed. Fix the cause, then run the whole command again: ${startOver(repo, attempt)}`;
    return { code, message, hint };
  }
  const conditions = conditionsOf(attempt.reviewId, hooks);
  const count =
    (previous?.conditions === conditions ? previous.count : 0) + (run.exitStatus === null ? 0 : 1);
  const output = hideTokens(run.output, process.env).slice(-OUTPUT_KEPT);
  const seen = { exitStatus: run.exitStatus, output, hashes: hooks.hashes, changedInIndex, changedOnDisk };
  storeAttempt(repo, { ...attempt, indexBefore: undefined, failure: { code, ...seen, count, conditions } });

  const strangers = without(changedInIndex, [...reviewed]);
  const flags = [...trial.flags, ...(changedInIndex.length > 0 ? ["--accept-hook-changes"] : [])];
  const advice = [
    modified.length > 0
      ? "Look over those changes with git diff HEAD, and fix whatever else the hook reported."
      : "Fix the cause that is reported above.",
    ...(strangers.length > 0 ? [`Unstage ${shortList(strangers)}, or give all paths anew after --.`] : []),
    `To learn whether a finding is older than this branch: vinaya check --compare ${comparable(repo)}`,
    `Then run: ${resumeCommand(flags)}`,
  ];
  return { code, message, hint: advice.join("\n") };
}

export function resumeCommand(flags: readonly string[]): string {
  return ["vinaya commit", ...flags, "--resume"].join(" ");
}

function causeOf({ exitStatus, output }: CommitRun, hooks: Hooks, modified: string[]): Omit<Finding, "hint"> {
  if (modified.length > 0)
    return { code: "hook-modified", message: `A hook changed ${shortList(modified)} after the review.` };
  if (exitStatus === null) return { code: "git-failed", message: "git commit was interrupted." };
  // Git ends with 1 whatever a hook's own status was, and with 128 for trouble of its own.
  if (exitStatus === 1 && hooks.canRefuse)
    return { code: "hook-failed", message: "A hook refused the commit." };
  const said = output.trim().split("\n").at(-1);
  if (exitStatus === 0)
    return { code: "git-failed", message: "git commit ended well, but HEAD did not move." };
  return { code: "git-failed", message: `git commit exited with ${exitStatus}${said ? `: ${said}` : "."}` };
}

function comparable({ defaultBranch, refs }: Repo): string {
  if (defaultBranch !== undefined) return shellWord(`origin/${defaultBranch}`);
  return ["main", "master"].find((name) => refs.has(`refs/heads/${name}`)) ?? "<base branch>";
}
