// What a commit would record, worked out without touching the index.
import {
  type Failure,
  type Finding,
  failure,
  type Outcome,
  ok,
  shellWord,
  shortList,
} from "../../../../checks/kit/index.js";
import { diffTrees } from "../git/diff.js";
import { treeOfCommit } from "../git/history.js";
import { indexTree, type WrittenTree } from "../git/index-tree.js";
import { nameInRepo } from "../git/listed-paths.js";
import { editsBetween, listedTree } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { type Edit, sameEntry } from "../git/staging.js";
import { digest } from "../system/digest.js";
import { busyWith, type Position, parentsAt } from "./position.js";

export interface Review {
  position: Position;
  /** The tree of `HEAD`. */
  base: string;
  tree: string;
  /** A private index that holds the tree. */
  index: string;
  /** From `base` to `tree`. */
  edits: Edit[];
  paths: string[];
  /** The paths that the caller named. In a merge they are only some of `paths`. */
  listed: string[];
  /** The tree of the user's index, and how that differs from `base`. */
  staged: { tree: string; edits: Edit[] };
}

export interface Scope {
  paths: readonly string[];
  merge: boolean;
}

/** A hint spells out a command for no more paths than this. */
export const MOST_PATHS_TYPED = 30;

export async function buildReview(repo: Repo, position: Position, scope: Scope): Promise<Outcome<Review>> {
  const busy = await busyWith(repo, position, scope.merge);
  if (busy !== undefined) return busy;
  const written = await stagedTree(repo);
  if (!written.ok) return written;
  const base = await treeOfCommit(repo, position.head ?? repo.emptyTree);
  const staged = { tree: written.value.tree, edits: await editsBetween(repo, base, written.value.tree) };
  const stagedPaths = pathsOf(staged.edits);

  if (!scope.merge) {
    const built = await listedTree(repo, scope.paths);
    if (!built.ok) return built;
    const { tree, index, edits, paths } = built.value;
    const review = { position, base, tree, index, edits, paths, listed: paths, staged };
    return foreignStaged(repo, without(stagedPaths, paths), "not listed") ?? ok(review);
  }

  const listed = [...new Set(scope.paths.map((path) => nameInRepo(repo, path) ?? path))].sort();
  const unstaged = without(listed, stagedPaths);
  if (unstaged.length > 0) {
    const hint = "--merge stages nothing. Stage each with git add first, or leave it out.";
    return failure("bad-path", `Listed, but not staged: ${shortList(unstaged)}.`, hint);
  }
  const foreign = without(stagedPaths, [...listed, ...(await changedBySides(repo, position))]);
  const review = {
    position,
    base,
    ...written.value,
    edits: staged.edits,
    paths: stagedPaths,
    listed,
    staged,
  };
  return foreignStaged(repo, foreign, "no part of the merge") ?? ok(review);
}

export async function stagedTree(repo: Repo): Promise<Outcome<WrittenTree>> {
  const written = await indexTree(repo);
  if (written.ok) return written;
  return failure("unmerged", written.problem.message, "Resolve them, and stage each result with git add.");
}

export function reviewId({ position, tree }: Review, message: string): string {
  return digest([position.branch, parentsAt(position), tree, message]).slice(0, 12);
}

export function pathsOf(edits: readonly Edit[]): string[] {
  return edits.map(({ path }) => path);
}

export function without(paths: readonly string[], others: readonly string[]): string[] {
  const unwanted = new Set(others);
  return paths.filter((path) => !unwanted.has(path));
}

export function diffOf(repo: Repo, { base, tree }: Review): Promise<string> {
  const flags = ["-r", "-p", "-M", "--ignore-submodules=none"];
  return repo.git.text(["-c", "core.quotePath=false", "diff-tree", ...flags, base, tree]);
}

/** A warning where staging would replace a version that only the index has. `own` is what an attempt staged. */
export function replacedVersions({ staged, edits }: Review, own: readonly Edit[]): Finding[] {
  const [wanted, earlier] = [edits, own].map((list) => new Map(list.map((one) => [one.path, one.after])));
  const lost = staged.edits.filter(
    ({ path, after }) =>
      after && after.blob !== wanted?.get(path)?.blob && !sameEntry(after, earlier?.get(path)),
  );
  const [first] = lost;
  if (first === undefined) return [];
  const message = `The staged version gives way to the one on disk: ${shortList(pathsOf(lost))}.`;
  const hint = `Git keeps what was staged until it next prunes. To see it: git show ${shellWord(`${staged.tree.slice(0, 12)}:${first.path}`)}`;
  return [{ code: "staged-replaced", severity: "warning", message, hint }];
}

async function changedBySides(repo: Repo, { head, merging }: Position): Promise<string[]> {
  const pairs: [string, string][] = [];
  for (const other of merging) {
    const { stdout } = await repo.git.attempt(["merge-base", "--all", head ?? other, other]);
    // Unrelated histories have no merge base.
    for (const base of (stdout.toString().trim() || repo.emptyTree).split("\n")) {
      for (const side of [head ?? other, other])
        pairs.push([await treeOfCommit(repo, base), await treeOfCommit(repo, side)]);
    }
  }
  return (await diffTrees(repo, pairs)).flat().flatMap(({ path, oldPath = path }) => [path, oldPath]);
}

function foreignStaged(repo: Repo, paths: readonly string[], why: string): Failure | undefined {
  if (paths.length === 0) return undefined;
  // Git reads a path from the current folder, and as a pattern.
  const isPlain = (path: string): boolean => process.cwd() === repo.root && !/^:|[*?[\\]/.test(path);
  const words = paths.map((path) => shellWord(isPlain(path) ? path : `:(top,literal)${path}`));
  const unstage =
    paths.length > MOST_PATHS_TYPED ? " with git reset." : `: git reset --quiet -- ${words.join(" ")}`;
  const hint = `List after -- what belongs in this commit, and unstage the rest${unstage}`;
  return failure("foreign-staged", `Staged, but ${why}: ${shortList(paths)}.`, hint);
}
