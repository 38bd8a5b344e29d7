import { type Change, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { type Base, type BaseQuery, emptyBase, findBase } from "./base.js";
import { diffTrees } from "./diff.js";
import { type CommitObject, isRebasing, mergeBase, mergeHeads, readCommit, treeOfCommit } from "./history.js";
import { indexTree, worktreeTree } from "./index-tree.js";
import type { Repo } from "./repo.js";

/** `head` is the commit that the work will sit on, where that is not yet `HEAD`. */
export type CandidateChoice =
  { kind: "index" | "worktree"; head?: string } | { kind: "commit"; name: string };

/** The tree being judged. Once it has an id, nothing that the user does can change it. */
export interface Frozen {
  kind: CandidateChoice["kind"];
  tree: string;
  /** A private index that holds the tree, unless the candidate is a commit. */
  index?: string;
  indexStamp?: string;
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
    readCommit(repo, choice.head ?? repo.ahead?.take(["HEAD"])?.toString().trim() ?? "HEAD"),
  ]);
  return tree.ok ? ok({ kind, ...tree.value, head }) : tree;
}

interface SnapshotQuery extends Omit<BaseQuery, "head" | "mergeHeads"> {
  /** Where `HEAD` was before it moved, for the hooks that follow a move. It replaces the base search. */
  movedFrom?: string;
  /** Called while git compares the trees, for work that would otherwise come after it. */
  meanwhile?(): void;
}

export async function takeSnapshot(
  repo: Repo,
  frozen: Frozen,
  query: SnapshotQuery,
): Promise<Outcome<Snapshot>> {
  const { kind, tree, head } = frozen;
  const others = kind === "commit" ? [] : mergeHeads(repo);
  const found = await chooseBase(repo, frozen, query, others);
  if (!found.ok) return found;
  const base = found.value;
  const treeOf = async (commit = repo.emptyTree): Promise<string> =>
    commit === head?.id ? head.tree : treeOfCommit(repo, commit);
  // In a merge the base has moved past HEAD, and the commits so far are measured from where they began.
  const forkPoint =
    base && head && others.length > 0 ? await mergeBase(repo, base.tip, [head.id]) : undefined;
  const parents = kind === "commit" ? [] : [head?.id, ...others];
  const [headTree, baseTree, forkTree, ...parentTrees] = await Promise.all([
    treeOf(head?.id),
    base ? treeOf(base.id) : tree,
    treeOf(base ? (forkPoint ?? base.id) : head?.id),
    ...parents.map(treeOf),
  ]);
  const comparing = diffTrees(repo, [
    [baseTree, tree],
    [forkTree, headTree],
    ...parentTrees.map((parent) => [parent, tree] as const),
  ]);
  query.meanwhile?.();
  const [changed, committed, own, ...theirs] = await comparing;
  const differing = theirs.map((changes) => new Set(changes.map(({ path }) => path)));
  const staged = own?.filter(({ path }) => differing.every((paths) => paths.has(path)));
  const sets = base ? { changed, committed } : {};
  return ok({ ...frozen, base, ...sets, staged, merging: others.length > 0, rebasing: isRebasing(repo) });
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
