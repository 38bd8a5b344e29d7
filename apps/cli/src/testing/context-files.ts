// A session rewrites its context files at any moment, so a run counts for a tree whatever they hold.

import type { TreeRuns } from "../../../../checks/kit/index.js";
import { isContextFile } from "../../../../checks/packs/work-session/options.js";
import { readCommit } from "../git/history.js";
import { PLAIN_INDEX } from "../git/index-tree.js";
import { editsBetween } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { indexInfo } from "../git/staging.js";
import { hasSessions, settingsOf } from "../policy/sessions.js";
import type { Policy } from "../policy/types.js";
import { tempPath } from "../system/temp.js";
import { runsOn, runsOnAny } from "./receipts.js";

export type PathFilter = (path: string) => boolean;

/** With the pack off there is none. */
export function contextFolderOf(policy: Policy): string | undefined {
  return hasSessions(policy) ? settingsOf(policy)["context.dir"] : undefined;
}

export function contextFilesOf(policy: Policy): PathFilter {
  const folder = contextFolderOf(policy);
  return (path) => folder !== undefined && isContextFile(path, folder);
}

/** The tree with its context files as `base` has them. Receipts are looked up by this id. */
export async function withoutContext(
  repo: Repo,
  tree: string,
  base: string,
  isContext: PathFilter,
): Promise<string> {
  const edits = (await editsBetween(repo, base, tree)).filter(({ path }) => isContext(path));
  if (edits.length === 0) return tree;
  const env = { GIT_INDEX_FILE: tempPath("index") };
  await repo.git.bytes([...PLAIN_INDEX, "read-tree", tree], { env });
  await repo.git.bytes([...PLAIN_INDEX, "update-index", "-z", "--index-info"], {
    env,
    input: indexInfo(repo, edits, "before"),
  });
  return repo.git.text([...PLAIN_INDEX, "write-tree"], { env });
}

/** The runs that count for a tree which sits on `base`, whatever it changes in the context folder. */
export async function runsIgnoring(
  repo: Repo,
  tree: string,
  base: string,
  folder?: string,
): Promise<TreeRuns> {
  if (folder === undefined) return runsOn(repo, tree);
  const bare = await withoutContext(repo, tree, base, (path) => isContextFile(path, folder));
  // A run made after the commit is stored under the whole tree alone.
  return runsOnAny(repo, [bare, tree]);
}

/** The same for a commit, which sits on its first parent. One that this clone has lost has no runs. */
export async function runsOfCommit(repo: Repo, name: string, folder?: string): Promise<TreeRuns> {
  const commit = await readCommit(repo, name);
  if (commit === undefined) return { latest: [], damaged: [] };
  const [first] = commit.parents;
  // A shallow clone may lack the parent.
  const base = first === undefined ? repo.emptyTree : ((await readCommit(repo, first)) ?? commit).tree;
  return runsIgnoring(repo, commit.tree, base, folder);
}
