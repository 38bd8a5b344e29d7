// The two commits, and what differs between them.

import { join, posix } from "node:path";
import { type Change, failure, type Outcome, ok, touchedPaths } from "../../../../checks/kit/index.js";
import { foldersAbove, TOOL_PINS } from "../gate/cache/tools.js";
import { startedScripts } from "../gate/command/started-scripts.js";
import { FETCH_HISTORY } from "../git/base.js";
import { diffTrees } from "../git/diff.js";
import { type CommitObject, mergeBase, readCommit } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { hasUncommittedWork } from "../git/status.js";
import { openTree, type Tree } from "../git/tree.js";
import { isCommand, type ResolvedCheck } from "../policy/types.js";
import type { Env } from "../system/env.js";
import { isFile } from "../system/files.js";
import type { Side } from "./types.js";

export interface OpenSide extends Side {
  head: CommitObject;
  tree: Tree;
}

export interface Sides {
  /** The work tree. */
  root: string;
  branch: OpenSide;
  target: OpenSide;
  /** From the target's tip to the branch's. */
  changes: Change[];
  lockfiles: string[];
  notes: string[];
}

/** The others in that list do not pin what is installed. */
const PINS = TOOL_PINS.filter((name) => /lock|shrinkwrap|requirements|\.sum/.test(name));

export async function openSides(repo: Repo, env: Env, targetName: string): Promise<Outcome<Sides>> {
  const [head, tip] = await Promise.all([readCommit(repo, "HEAD"), commitNamed(repo, targetName)]);
  if (head === undefined)
    return failure("no-commit", "HEAD has no commit yet, so there is nothing to compare.", "Commit first.");
  if (tip === undefined) {
    const hint = repo.refs.has(`refs/remotes/origin/${targetName}`)
      ? `Did you mean origin/${targetName}?`
      : repo.shallow
        ? FETCH_HISTORY
        : "Name a branch, tag or commit that exists here; fetch it if need be.";
    return failure("target-unknown", `--compare is "${targetName}", which is no commit in this clone.`, hint);
  }
  const open = (name: string, commit: CommitObject): OpenSide => ({
    name,
    commit: commit.id,
    head: commit,
    tree: openTree(repo, commit.tree),
  });
  const [[changes = []], forkPoint, dirty] = await Promise.all([
    diffTrees(repo, [[tip.tree, head.tree]]),
    mergeBase(repo, tip.id, [head.id]),
    hasUncommittedWork(repo),
  ]);
  const notes = [
    dirty && "Uncommitted changes were left out. Commit them to have them compared.",
    tip.id === head.id && `HEAD is the same commit as ${targetName}, so nothing can be new.`,
    forkPoint !== undefined &&
      forkPoint !== tip.id &&
      `${targetName} has commits that HEAD lacks. What they repaired shows as introduced until you merge or rebase.`,
  ];
  return ok({
    root: repo.root,
    branch: open(env.BRANCH || (repo.branch ?? "HEAD"), head),
    target: open(targetName, tip),
    changes,
    lockfiles: touchedPaths(changes).filter((path) => PINS.includes(posix.basename(path))),
    notes: notes.filter((note) => note !== false),
  });
}

async function commitNamed(repo: Repo, name: string): Promise<CommitObject | undefined> {
  const id = name.trim() === "" ? undefined : await repo.objects.commitId(name);
  return id === undefined ? undefined : readCommit(repo, id);
}

/** What the check starts and the target does not have. The scratch checkout takes it from the disk. */
export async function scriptsMissingFromTarget(
  { work, cwd }: ResolvedCheck,
  { root, target }: Sides,
): Promise<string[]> {
  const missing: string[] = [];
  for (const word of isCommand(work) ? startedScripts(work) : []) {
    const path = posix.join(cwd, word);
    if (isFile(join(root, path)) && (await target.tree.locate(path)).kind !== "file") missing.push(path);
  }
  return missing;
}

/** The differing lockfiles that may decide which tools and packages a check gets. */
export function lockfilesOf({ work, cwd }: ResolvedCheck, { lockfiles }: Sides): string[] {
  const near = (path: string): boolean =>
    cwd === "" ||
    path.startsWith(`${cwd}/`) ||
    foldersAbove(cwd).some((folder) => posix.join(folder, posix.basename(path)) === path);
  return isCommand(work) ? lockfiles.filter(near) : [];
}
