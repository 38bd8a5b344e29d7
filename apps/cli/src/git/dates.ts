import type { Repo } from "./repo.js";
import { streamGit } from "./stream.js";

export interface BranchTip {
  branch: string;
  commit: string;
  /** The committer's date, in milliseconds. */
  committedAt: number;
}

/** The latest time that a Date can hold. A commit may claim a later one. */
const LAST_TIME = 8.64e15;
const timeOf = (seconds: string): number => Math.min(Number(seconds) * 1000 || 0, LAST_TIME);

/** A remote's branches below `folder`, as they were last fetched. */
export async function remoteBranches(repo: Repo, remote: string, folder: string): Promise<BranchTip[]> {
  const prefix = `refs/remotes/${remote}/`;
  const format = "--format=%(refname) %(objectname) %(committerdate:unix)";
  const listing = await repo.git.text(["for-each-ref", format, `${prefix}${folder}/`]);
  return listing
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [name = "", commit = "", seconds = ""] = line.split(" ");
      return { branch: name.slice(prefix.length), commit, committedAt: timeOf(seconds) };
    });
}

/** When each path in a commit's history was last committed, in milliseconds. One git process reads it all. */
export async function lastChanges(repo: Repo, commit: string): Promise<Map<string, number>> {
  // No path starts with a slash. With `-c`, a merge counts for the files that differ from all its parents.
  const args = [
    ...["log", "-z", "--format=/%ct", "--name-only", "--no-renames", "--root", "-c"],
    ...["--no-show-signature", "--no-color", "--ignore-submodules=none", commit, "--"],
  ];
  const times = new Map<string, number>();
  let [time, afterDate] = [0, false];
  // A long history is more than one string can hold, so it is read as it comes.
  for await (const fields of streamGit(repo.git, args, "\0").batches) {
    for (const field of fields) {
      // Git puts a line end between the date and the first path.
      const path: string = afterDate ? field.replace(/^\n/, "") : field;
      afterDate = path.startsWith("/");
      if (afterDate) time = timeOf(path.slice(1));
      else if (path !== "") times.set(path, Math.max(time, times.get(path) ?? 0));
    }
  }
  return times;
}
