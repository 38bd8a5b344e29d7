// What `git status` says. It never takes the index's lock, and the user's settings hide no untracked file.
import type { Repo } from "./repo.js";
import type { Git, GitOptions } from "./run.js";

/** Git's two letters, for the index and for the disk, and the path. A folder's ends in a slash. */
type Row = [path: string, letters: string];

const STATUS = [
  "--no-optional-locks",
  "status",
  "--porcelain",
  "-z",
  "--no-renames",
  "--untracked-files=all",
];

export async function statusRows(
  git: Git,
  flags: readonly string[] = [],
  options?: GitOptions,
): Promise<Row[]> {
  return (await git.fields([...STATUS, ...flags], options)).map((row) => [row.slice(3), row.slice(0, 2)]);
}

/** Whether anything on disk or in the index differs from `HEAD`, untracked files included. */
export async function hasUncommittedWork({ git }: Repo): Promise<boolean> {
  return (await statusRows(git, ["--untracked-files=normal"])).length > 0;
}

/** Each path that is not clean, with its letters. Edits inside a submodule do not count. */
export async function dirtyStates({ git }: Repo): Promise<Map<string, string>> {
  return new Map(await statusRows(git, ["--ignore-submodules=dirty"]));
}

/** Those paths, without installed packages. */
export async function dirtyPaths(repo: Repo): Promise<string[]> {
  const rows = [...(await dirtyStates(repo))].filter((row) => packagesAround(row) === undefined);
  return [...new Set(rows.map(([path]) => path.replace(/\/$/, "")))];
}

/** The `node_modules` that holds an untracked path. Packages are no part of a change, even where nothing ignores them. */
export function packagesAround([path, letters]: Row): string | undefined {
  return letters === "??" ? /^(.*?\/)??node_modules(?=\/|$)/s.exec(path)?.[0] : undefined;
}
