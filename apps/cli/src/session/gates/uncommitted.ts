import { readlinkSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../../../../../checks/kit/index.js";
import { isContextFile } from "../../../../../checks/packs/work-session/options.js";
import { uncommittedFinding } from "../../../../../checks/packs/work-session/push-after-commit-findings.js";
import { reflogMark } from "../../git/reflog.js";
import type { Repo } from "../../git/repo.js";
import { dirtyPaths } from "../../git/status.js";
import { diskFile } from "../../git/work-tree.js";
import { isOn, settingsOf } from "../../policy/sessions.js";
import { digest } from "../../system/digest.js";
import { statIfExists } from "../../system/files.js";
import type { LocalScope } from "../scope.js";
import type { Session } from "../state.js";

/** A larger file is known by its size and time. */
const MOST_READ_BYTES = 8 * 1024 * 1024;

/** What a new session must know of the worktree, to tell its own work from what was there. */
export async function startingPoint(
  repo: Repo,
): Promise<Pick<Session, "branch" | "startHead" | "dirtyAtStart" | "reflogMark">> {
  const [startHead, mark, dirty] = await Promise.all([
    repo.objects.commitId("HEAD"),
    reflogMark(repo),
    dirtyPaths(repo),
  ]);
  const dirtyAtStart = Object.fromEntries(dirty.map((path) => [path, stateOf(repo, path)]));
  return { branch: repo.branch, startHead, reflogMark: mark, dirtyAtStart };
}

/** The files that were changed in this session and are not committed. It writes nothing. */
export async function uncommittedPaths(
  { repo, policy }: LocalScope,
  { dirtyAtStart }: Session,
): Promise<string[]> {
  const contextDir = settingsOf(policy)["context.dir"];
  const isAsItWas = (path: string): boolean =>
    Object.hasOwn(dirtyAtStart, path) && dirtyAtStart[path] === stateOf(repo, path);
  return (await dirtyPaths(repo)).filter((path) => !isContextFile(path, contextDir) && !isAsItWas(path));
}

export async function uncommittedFindings(
  scope: LocalScope,
  session: Session,
): Promise<Finding<"uncommitted">[]> {
  return isOn(scope, "push-after-commit") ? uncommittedFinding(await uncommittedPaths(scope, session)) : [];
}

/** Whether an open `uncommitted` has lost its cause. Only then is the work tree looked at. */
export async function wasTidied(scope: LocalScope, session: Session): Promise<boolean> {
  const isOpen = session.violations.some(({ open, code }) => open && code === "uncommitted");
  return isOpen && (await uncommittedFindings(scope, session)).length === 0;
}

function stateOf(repo: Repo, path: string): string {
  const file = join(repo.root, path);
  const stats = statIfExists(file);
  if (stats === undefined) return "missing";
  if (stats.isSymbolicLink()) return digest(["link", readlinkSync(file)]);
  if (!stats.isFile()) return "folder";
  try {
    if (stats.size <= MOST_READ_BYTES) return digest(diskFile(repo, repo.root, path));
  } catch {
    // It may not be read, which must not keep a session from starting.
  }
  return digest([stats.size, stats.mtimeMs]);
}
