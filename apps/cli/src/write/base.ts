import { failure, type Outcome, ok, shellWord } from "../../../../checks/kit/index.js";
import { findBase } from "../git/base.js";
import { readCommit } from "../git/history.js";
import { remoteUrl } from "../git/repo.js";
import type { Clone } from "./clone.js";
import type { Head } from "./head.js";

/** The branch that a pull request goes into. */
export interface Target {
  /** Absent when only the forge can say. */
  branch?: string;
  /** The remote's copy of it in this clone. Without one, the gate finds a base of its own. */
  ref?: string;
}

/** A base that a flag or the pull request names. It must be in the clone, since nothing is fetched. */
export function namedTarget(clone: Clone, name: string): Outcome<Target> {
  const target = targetOf(clone, name);
  if (target.ref !== undefined) return ok(target);
  const remote = clone.targetRemote;
  const refspec = `+refs/heads/${target.branch}:refs/remotes/${remote}/${target.branch}`;
  return failure(
    "base-unknown",
    `The base ${remote}/${target.branch} is not in this clone.`,
    `Check the name. If ${remote} has that branch, run: git fetch ${remote} ${shellWord(refspec)}`,
  );
}

/** For a branch with no pull request to say where it goes. */
export async function chooseTarget(clone: Clone, head: Head, flag?: string): Promise<Outcome<Target>> {
  return flag === undefined ? ok(await impliedTarget(clone, head)) : namedTarget(clone, flag);
}

/** The stacked branch's parent, else the base that the gate would find, else the default branch. */
async function impliedTarget(clone: Clone, { branch, commit }: Head): Promise<Target> {
  const { repo, policy } = clone;
  const parent = repo.config.get(`branch.${branch}.vinayabase`);
  if (parent !== undefined) return targetOf(clone, parent);
  const head = await readCommit(repo, commit);
  const query = { mergeHeads: [], env: {}, branch, baseBranches: policy?.baseBranches };
  const found = head && (await findBase(repo, { ...query, head }));
  const name = (found?.ok ? found.value?.branch : undefined) ?? repo.defaultBranch;
  return name === undefined ? {} : targetOf(clone, name);
}

/** `main` and `origin/main` both mean the remote's `main`. */
export function targetOf({ repo, targetRemote }: Clone, name: string): Target {
  const folder = remoteUrl(repo, targetRemote) === undefined ? "refs/heads" : `refs/remotes/${targetRemote}`;
  const bare = name.replace(/^refs\/heads\/|^(refs\/remotes\/)?(origin|upstream)\//, "");
  const branch = [name, bare].find((spelling) => repo.refs.has(`${folder}/${spelling}`));
  return branch === undefined ? { branch: bare } : { branch, ref: `${folder}/${branch}` };
}
