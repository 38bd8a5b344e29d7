import type { Commit, FileVersion } from "../../../../checks/kit/index.js";
import { onceEach } from "../system/once.js";
import { diffTrees } from "./diff.js";
import { treeOfCommit } from "./history.js";
import type { Repo } from "./repo.js";

/** The files that each commit wrote. One git process compares them all. */
export async function versionsIn(
  repo: Repo,
  base: string,
  commits: readonly Commit[],
): Promise<FileVersion[]> {
  const treeOf = onceEach((commit) => treeOfCommit(repo, commit));
  // A commit at the edge of a shallow clone shows no parents, yet it did not write the whole tree.
  const parentsOf = ({ parents }: Commit): string[] => (parents.length > 0 ? parents : [base]);
  const pairs = commits.flatMap((commit) =>
    parentsOf(commit).map((parent) => Promise.all([treeOf(parent), treeOf(commit.id)])),
  );
  const diffs = await diffTrees(repo, await Promise.all(pairs));

  let at = 0;
  return commits.flatMap((commit) => {
    const [first = [], ...others] = parentsOf(commit).map(() => diffs[at++] ?? []);
    const byPath = others.map((changes) => new Map(changes.map((change) => [change.path, change])));
    return first.flatMap((change) => {
      const { path, mode, blob } = change;
      const sides = [change, ...byPath.map((changes) => changes.get(path))];
      if (blob === undefined || sides.some((side) => side === undefined || side.oldBlob === blob)) return [];
      const before = sides.flatMap((side) =>
        side?.oldBlob && side.oldMode !== "160000" ? [side.oldBlob] : [],
      );
      return [{ commit: commit.id, path, mode, blob, before }];
    });
  });
}
