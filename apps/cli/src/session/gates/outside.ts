// A branch from before the pack was adopted has none of its hooks, so nothing there can be got round.
import { readCommit } from "../../git/history.js";
import type { Repo } from "../../git/repo.js";
import { openTree } from "../../git/tree.js";
import { loadTreePolicy } from "../../policy/load.js";
import { hasSessions } from "../../policy/sessions.js";

/** Those of `shas` whose config lacks the pack, as does their parent's. A pack that is not committed holds on every branch. */
export async function outsideThePack(repo: Repo, shas: readonly string[]): Promise<Set<string>> {
  const lacksPack = async (revision: string, withParent = false): Promise<boolean> => {
    const commit = await readCommit(repo, revision);
    if (commit === undefined) return false;
    const loaded = await loadTreePolicy(repo.root, openTree(repo, commit.tree));
    if (!loaded.ok || hasSessions(loaded.policy)) return false;
    const [parent] = commit.parents;
    return !withParent || parent === undefined || lacksPack(parent);
  };
  const outside = new Set<string>();
  if (shas.length === 0 || (await lacksPack("HEAD"))) return outside;
  for (const sha of shas) if (await lacksPack(sha, true)) outside.add(sha);
  return outside;
}
