import type { Change } from "../../../../checks/kit/index.js";
import type { Repo } from "./repo.js";

const STATUSES: Readonly<Record<string, Change["status"]>> = { A: "added", D: "deleted", R: "renamed" };

/**
 * Pairing edited files into renames takes quadratic time, so past this many it pairs only identical ones.
 * The others then show as a deletion and an addition, which every check treats alike.
 */
const RENAME_LIMIT = 200;

/** What differs between two commits or trees. */
export async function diffTrees(repo: Repo, from: string, to: string): Promise<Change[]> {
  if (from === to) return [];
  const fields = await repo.git.fields([
    ...["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none"],
    ...["-M", `-l${RENAME_LIMIT}`, from, to, "--"],
  ]);
  const changes: Change[] = [];
  for (let at = 0; at < fields.length; ) {
    const [oldMode, mode = "", oldBlob, blob, score = ""] = (fields[at++] ?? "").slice(1).split(" ");
    const status = STATUSES[score.charAt(0)] ?? "modified";
    const oldPath = status === "renamed" ? fields[at++] : undefined;
    const change: Change = { path: fields[at++] ?? "", status, mode };
    if (oldPath !== undefined) change.oldPath = oldPath;
    if (status !== "deleted") change.blob = blob;
    if (status !== "added") Object.assign(change, { oldMode, oldBlob });
    changes.push(change);
  }
  return changes;
}
