// A branch's draft body lies outside the work tree, and is shared by all worktrees. Its name is a setting of
// the branch, so that git carries it through a rename, and a new branch of an old name starts with none.
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Outcome } from "../../../../checks/kit/index.js";
import { BYTES_TO_READ, exactText } from "../system/body-text.js";
import { readIfExists, statIfExists } from "../system/files.js";
import { rebasedBranch } from "./history.js";
import type { Repo } from "./repo.js";

/** The shortest time for which git, as it comes, remembers a push. */
const REFLOG_MS = 30 * 86_400_000;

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

/**
 * The default branch never ends, so its draft ends at each push, or one declaration would excuse every later
 * change. The draft's name says which push it follows. It is empty if git knows of none, and any other branch has no such mark.
 */
async function pushMark(repo: Repo, branch: string): Promise<string | undefined> {
  const tracking = `refs/remotes/origin/${branch}`;
  const isTrunk = (repo.defaultBranch ? [repo.defaultBranch] : ["main", "master"]).includes(branch);
  if (!isTrunk || !repo.refs.has(tracking)) return undefined;
  const lastPush = ["rev-list", "--walk-reflogs", "-1", "--grep-reflog=^update by push", tracking, "--"];
  const commit = (await repo.git.bytes(lastPush)).toString().trim();
  return commit && `-after-${commit}`;
}

/** The path of the draft that speaks of the branch's present work. */
export async function liveDraftPath(repo: Repo, branch: string): Promise<string | undefined> {
  const path = draftPath(repo, branch);
  const mark = path && (await pushMark(repo, branch));
  if (path === undefined || mark === undefined) return path;
  if (mark !== "") return path.endsWith(`${mark}.md`) ? path : undefined;
  // Git may have forgotten the push that ended an old draft.
  return Date.now() - (statIfExists(path)?.mtimeMs ?? Date.now()) < REFLOG_MS ? path : undefined;
}

/** The path of the branch's draft, which gets one if it has none. */
export async function startDraft(repo: Repo, branch: string): Promise<string> {
  const name = `${Date.now().toString(36)}-${process.pid}${(await pushMark(repo, branch)) ?? ""}`;
  const known = await liveDraftPath(repo, branch);
  if (known === undefined) await repo.git.bytes(["config", `branch.${branch}.vinayaDraft`, name]);
  const path = known ?? pathOf(repo, name);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Exactly as it was saved. `undefined` when the branch has none. */
export function readDraft(repo: Repo, branch: string): Outcome<string> | undefined {
  const path = draftPath(repo, branch);
  return path !== undefined && existsSync(path) ? draftAt(path) : undefined;
}

/** One that has no file yet is empty. */
export function draftAt(path: string | undefined): Outcome<string> {
  const bytes = path === undefined ? undefined : readIfExists(path, BYTES_TO_READ);
  return exactText(bytes ?? Buffer.alloc(0), `The draft ${path}`);
}
