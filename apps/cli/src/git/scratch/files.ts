// Brings a scratch checkout's tracked files to a tree, touching as little as it can.
import { rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Change } from "../../../../../checks/kit/index.js";
import { readIfExists, stampOf } from "../../system/files.js";
import { diffTrees } from "../diff.js";
import type { Repo } from "../repo.js";
import type { Git } from "../run.js";
import { untrackedFiles } from "../work-tree.js";

/** What was checked out last, and the stamp of the index just after. */
interface Shown {
  tree: string;
  index: string;
}

/** `sweep` removes what is untracked. `record` is the file that remembers the tree for the next call. */
export async function checkOut(
  repo: Repo,
  git: Git,
  tree: string,
  record: string,
  sweep: () => Promise<void>,
): Promise<void> {
  const index = join(git.cwd, ".git/index");
  const shown: Shown | undefined = JSON.parse(readIfExists(record)?.toString() ?? "null") ?? undefined;
  const [changes] = shown ? await diffTrees(repo, [[shown.tree, tree]]) : [];
  // Git does not rewrite an unchanged file when the rules for checking it out change, unless it has no index.
  if (
    changes?.some(({ path, oldPath = path }) =>
      [path, oldPath].some((name) => basename(name) === ".gitattributes"),
    )
  ) {
    rmSync(index, { force: true });
  }

  if (changes?.every(onlyWrites) && shown?.index === stampOf(index)) {
    // Reading the whole tree again would take several times as long.
    const [dirty] = await Promise.all([
      git.fields(["diff-files", "-z", "--name-only", "--ignore-submodules"]),
      sweep(),
    ]);
    const entries = changes.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join("");
    if (entries !== "") await git.bytes(["update-index", "-z", "--index-info"], { input: entries });
    const paths = [...new Set([...dirty, ...changes.map(({ path }) => path)])]
      .map((path) => `${path}\0`)
      .join("");
    if (paths !== "")
      await git.bytes(["checkout-index", "--force", "--index", "-z", "--stdin"], { input: paths });
  } else {
    await git.bytes(["read-tree", "--reset", "-u", tree]);
    await sweep();
  }
  writeFileSync(record, JSON.stringify({ tree, index: stampOf(index) } satisfies Shown));
}

/** The files that were edited, added or removed since `tree` was checked out, staged or not. */
export async function changedFrom(git: Git, tree: string): Promise<string[]> {
  // Without this, a file that was written again with the same content would count.
  await git.attempt(["update-index", "-q", "--ignore-submodules", "--refresh"]);
  const [tracked, added] = await Promise.all([
    git.fields(["diff-index", "-z", "--name-only", "--ignore-submodules", tree]),
    untrackedFiles(git),
  ]);
  return [...new Set([...tracked, ...added])].sort();
}

/** A change that takes nothing away, so that no folder is left empty. */
function onlyWrites({ status, mode, oldMode = mode }: Change): boolean {
  return (status === "added" || status === "modified") && mode !== "160000" && oldMode !== "160000";
}
