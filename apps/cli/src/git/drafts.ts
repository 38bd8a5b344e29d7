// A branch's draft body lies outside the work tree, and is shared by all worktrees. Its name is a setting of
// the branch, so that git carries it through a rename, and a new branch of an old name starts with none.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readIfExists } from "../system/files.js";
import { rebasedBranch } from "./history.js";
import type { Repo } from "./repo.js";

/** The branch that work goes onto now. During a rebase `HEAD` is detached, and it is the one being rebased. */
export function workingBranch(repo: Repo): string | undefined {
  return repo.branch ?? rebasedBranch(repo);
}

function pathOf(repo: Repo, name: string): string {
  return join(repo.commonDir, "vinaya", "drafts", `${encodeURIComponent(name)}.md`);
}

export function draftPath(repo: Repo, branch: string): string | undefined {
  const name = repo.config.get(`branch.${branch}.vinayadraft`);
  return name === undefined ? undefined : pathOf(repo, name);
}

/** The path of the branch's draft, which gets one if it has none. */
export async function startDraft(repo: Repo, branch: string): Promise<string> {
  const name = `${Date.now().toString(36)}-${process.pid}`;
  const known = draftPath(repo, branch);
  if (known === undefined) await repo.git.bytes(["config", `branch.${branch}.vinayaDraft`, name]);
  const path = known ?? pathOf(repo, name);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

export function readDraft(repo: Repo, branch: string): Buffer | undefined {
  const path = draftPath(repo, branch);
  return path === undefined ? undefined : readIfExists(path);
}
