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

/** For each change, the numbers of its added lines. Three git processes serve any number of changes. */
export async function addedLines(repo: Repo, changes: readonly Change[]): Promise<number[][]> {
  // Two throwaway trees name each file by its position, so the patch holds no path that needs unquoting.
  const treeOf = (side: "blob" | "oldBlob"): Promise<string> => {
    const isBlob = (change: Change): boolean => (side === "blob" ? change.mode : change.oldMode) !== "160000";
    const rows = changes.map((change, at) =>
      change[side] && isBlob(change) ? `100644 blob ${change[side]}\t${at}\n` : "",
    );
    return repo.git.text(["mktree"], { input: rows.join("") });
  };
  const trees = await Promise.all([treeOf("oldBlob"), treeOf("blob")]);
  const patch = await repo.git.bytes([
    "diff-tree",
    "-p",
    "-U0",
    "--text",
    "--ignore-cr-at-eol",
    "--no-prefix",
    ...trees,
  ]);
  const added = changes.map((): number[] => []);
  let current: number[] | undefined;
  const marks = /(?:^|\n)(?:diff --git (\d+) |@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@)/g;
  for (const [, position, start, count = "1"] of patch.toString("latin1").matchAll(marks)) {
    if (position !== undefined) current = added[Number(position)];
    else for (let line = 0; line < Number(count); line++) current?.push(Number(start) + line);
  }
  return added;
}
