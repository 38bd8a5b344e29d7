// A session rewrites its context files at any moment, so a run counts for a tree whatever they hold.

import type { TreeRuns } from "../../../../checks/kit/index.js";
import { isContextFile } from "../../../../checks/packs/work-session/options.js";
import { editsBetween } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { indexInfo } from "../git/staging.js";
import type { Policy } from "../policy/types.js";
import { hasSessions, settingsOf } from "../session/settings.js";
import { tempPath } from "../system/temp.js";
import { runsOn } from "./receipts.js";

export type PathFilter = (path: string) => boolean;

/** With the pack off there are none. */
export function contextFilesOf(policy: Policy): PathFilter {
  const folder = settingsOf(policy)["context.dir"];
  return (path) => hasSessions(policy) && isContextFile(path, folder);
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
  const git = ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"];
  await repo.git.bytes([...git, "read-tree", tree], { env });
  await repo.git.bytes([...git, "update-index", "-z", "--index-info"], {
    env,
    input: indexInfo(repo, edits, "before"),
  });
  return repo.git.text([...git, "write-tree"], { env });
}

/** The runs that count for a tree which sits on `base`, whatever it changes in the context folder. */
export async function runsIgnoring(
  repo: Repo,
  tree: string,
  base: string,
  folder?: string,
): Promise<TreeRuns> {
  const isContext: PathFilter = (path) => folder !== undefined && isContextFile(path, folder);
  return runsOn(repo, await withoutContext(repo, tree, base, isContext));
}
