// The commits that passed pre-push. All worktrees share them, since one may push what another's session made.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Push } from "../../git/push.js";
import { beyond, trackingRefs } from "../../git/reachable.js";
import type { Repo } from "../../git/repo.js";
import { digest } from "../../system/digest.js";
import { statIfExists } from "../../system/files.js";
import { readRecord, textsIn, writeRecord } from "../../system/stored.js";
import { sessionsFolder } from "../places.js";

const KEPT_MS = 90 * 86_400_000;

function stampsFolder(repo: Repo): string {
  return join(sessionsFolder(repo), "pushes");
}

function stampFiles(repo: Repo): string[] {
  const folder = stampsFolder(repo);
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name));
}

/** Only what the remote lacks is stamped, so a push does not vouch for an earlier one that skipped the hook. */
export async function stampPush(repo: Repo, { ref, remote }: Push): Promise<void> {
  // Only the commits of a session need a stamp.
  if (!existsSync(sessionsFolder(repo))) return;
  const commits = [...(await beyond(repo, [ref.localSha], [ref.remoteSha, trackingRefs(remote)]))];
  if (commits.length === 0) return;
  writeRecord(join(stampsFolder(repo), `${digest(commits)}.json`), { commits });
  for (const file of stampFiles(repo))
    if (Date.now() - (statIfExists(file)?.mtimeMs ?? Date.now()) > KEPT_MS) rmSync(file, { force: true });
}

export function stampedCommits(repo: Repo): Set<string> {
  return new Set(stampFiles(repo).flatMap((file) => textsIn(readRecord(file)?.commits)));
}
