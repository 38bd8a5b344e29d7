import { join } from "node:path";
import { readIfExists } from "../system/files.js";
import type { Repo } from "./repo.js";

/** Where a branch's draft body is kept: outside the work tree, and shared by all worktrees. */
export function draftPath(repo: Repo, branch: string): string {
  return join(repo.commonDir, "vinaya", "drafts", `${encodeURIComponent(branch)}.md`);
}

export function readDraft(repo: Repo, branch: string): Buffer | undefined {
  return readIfExists(draftPath(repo, branch));
}
