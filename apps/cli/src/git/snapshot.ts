import { type Change, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { onceEach } from "../system/once.js";
import { type Base, type BaseQuery, emptyBase, findBase } from "./base.js";
import { diffTrees } from "./diff.js";
import { type CommitObject, isRebasing, mergeBase, mergeHeads, readCommit } from "./history.js";
import { indexTree, worktreeTree } from "./index-tree.js";
import type { Repo } from "./repo.js";

export type CandidateChoice = { kind: "index" | "worktree" } | { kind: "commit"; name: string };

/** The tree being judged. Once it has an id, nothing that the user does can change it. */
export interface Frozen {
  kind: CandidateChoice["kind"];
  tree: string;
  /** A private index that holds the tree, unless the candidate is a commit. */
  index?: string;
  /** The candidate's commit, or the one that uncommitted work sits on. */
  head?: CommitObject;
}

/** One candidate against one base, as plain values. An absent set is unknown, which is not empty. */
export interface Snapshot extends Frozen {
  base?: Base;
  changed?: Change[];
  committed?: Change[];
  /** What the commit in the making adds: in a merge, only what differs from every parent. */
  staged?: Change[];
  merging: boolean;
  rebasing: boolean;
}

export async function freeze(repo: Repo, choice: CandidateChoice): Promise<Outcome<Frozen>> {
  const { kind } = choice;
  if (choice.kind === "commit") {
    const head = await readCommit(repo, choice.name);
    if (head !== undefined) return ok({ kind, tree: head.tree, head });
    return failure(
      "no-commit",
      `${choice.name} has no commit yet, so there is nothing to judge.`,
      "Judge the staged files with --staged, or the files on disk with --worktree.",
    );
  }
  const [tree, head] = await Promise.all([
    kind === "index" ? indexTree(repo) : worktreeTree(repo),
    readCommit(repo, "HEAD"),
  ]);
  return tree.ok ? ok({ kind, ...tree.value, head }) : tree;
}

export interface SnapshotQuery extends Omit<BaseQuery, "head" | "mergeHeads"> {
  /** Where `HEAD` was before it moved, for the hooks that follow a move. It replaces the base search. */
  movedFrom?: string;
}

export async function takeSnapshot(
  repo: Repo,
  frozen: Frozen,
  query: SnapshotQuery,
): Promise<Outcome<Snapshot>> {
  const { kind, tree, head } = frozen;
  const others = kind === "commit" ? [] : mergeHeads(repo);
  const compare = onceEach((pair) => diffTrees(repo, ...(pair.split(" ") as [string, string])));
  const diff = (from: string, to: string): Promise<Change[]> =>
    compare(`${from === head?.id ? head.tree : from} ${to}`);

  async function stagedSet(): Promise<Change[] | undefined> {
    if (kind === "commit") return undefined;
    const parents = [head?.id ?? repo.emptyTree, ...others];
    const [own = [], ...theirs] = await Promise.all(parents.map((parent) => diff(parent, tree)));
    const differing = theirs.map((changes) => new Set(changes.map(({ path }) => path)));
    return own.filter(({ path }) => differing.every((paths) => paths.has(path)));
  }

  async function committedSet(base: Base): Promise<Change[]> {
    if (head === undefined) return [];
    // In a merge the base has moved past HEAD, and the commits so far are measured from where they began.
    const from = others.length === 0 ? base.id : await mergeBase(repo, base.tip, [head.id]);
    return diff(from ?? base.id, head.tree);
  }

  const [found, staged] = await Promise.all([chooseBase(repo, frozen, query, others), stagedSet()]);
  if (!found.ok) return found;
  const base = found.value;
  const [changed, committed] = base ? await Promise.all([diff(base.id, tree), committedSet(base)]) : [];
  return ok({
    ...frozen,
    base,
    changed,
    committed,
    staged,
    merging: others.length > 0,
    rebasing: isRebasing(repo),
  });
}

async function chooseBase(
  repo: Repo,
  { kind, head }: Frozen,
  query: SnapshotQuery,
  others: readonly string[],
): Promise<Outcome<Base | undefined>> {
  if (head === undefined) return ok(emptyBase(repo));
  if (query.movedFrom !== undefined) {
    const id = await repo.objects.commitId(query.movedFrom);
    return ok(id === undefined ? emptyBase(repo) : { name: "the previous HEAD", id, tip: id });
  }
  const found = await findBase(repo, { ...query, head, mergeHeads: others });
  if (!found.ok || found.value !== undefined || kind !== "index") return found;
  return ok({ name: "HEAD", id: head.id, tip: head.id });
}
