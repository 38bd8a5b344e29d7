// Which tree `vinaya test` is about.
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { type CommitObject, readCommit } from "../git/history.js";
import { indexTree, type WrittenTree, worktreeTree } from "../git/index-tree.js";
import { listedTree } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { type PathFilter, withoutContext } from "./context-files.js";

export interface TestSubject extends WrittenTree {
  source: "paths" | "staged" | "worktree";
  head?: CommitObject;
  /** The same tree, less the changes to context files. */
  bareTree: string;
}

export async function chooseSubject(
  repo: Repo,
  paths: readonly string[],
  isContext: PathFilter,
): Promise<Outcome<TestSubject>> {
  const head = await readCommit(repo, "HEAD");
  const base = head?.tree ?? repo.emptyTree;
  const from = async (
    source: TestSubject["source"],
    written: Outcome<WrittenTree>,
  ): Promise<Outcome<TestSubject>> => {
    if (!written.ok) return written;
    const { tree, index } = written.value;
    return ok({ source, tree, index, head, bareTree: await withoutContext(repo, tree, base, isContext) });
  };
  if (paths.length > 0) return from("paths", await listedTree(repo, paths));
  const staged = await from("staged", await indexTree(repo));
  if (!staged.ok) {
    return {
      ok: false,
      problem: { ...staged.problem, hint: "Resolve them, and stage the result with git add." },
    };
  }
  return staged.value.bareTree === base ? from("worktree", await worktreeTree(repo)) : staged;
}
