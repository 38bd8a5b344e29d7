import { copyIndex } from "../../git/index-tree.js";
import type { Repo } from "../../git/repo.js";
import { Git, type GitOptions } from "../../git/run.js";

/** What the calls so far may have changed unseen: `files` on disk, the `index`, `head`, or other `refs`. */
export type Doubt = "files" | "index" | "head" | "refs";

/** A repository as the calls so far would leave it. The user's index, refs and files are only read. */
export interface Clone {
  /** Its `indexFile`, `branch` and `refs` follow the calls. */
  repo: Repo;
  head?: string;
  /** Whether `head` is a stand-in for a commit that the command has yet to make. */
  hasCommitted: boolean;
  /** Each names the call that caused it. */
  doubts: Partial<Record<Doubt, string>>;
  /** What `git rm` would have deleted, and is still on disk. */
  removed: string[];
}

export async function cloneOf(repo: Repo): Promise<Clone> {
  const head = repo.branch ? repo.refs.get(`refs/heads/${repo.branch}`) : await repo.objects.commitId("HEAD");
  return { repo, head, hasCommitted: false, doubts: {}, removed: [] };
}

export function doubt(clone: Clone, cause: string, ...kinds: Doubt[]): void {
  for (const kind of kinds) clone.doubts[kind] ??= cause;
}

/** The same repository with a fresh copy of its index, so that an earlier step keeps the one that it saw. */
export function withOwnIndex(repo: Repo): Repo {
  const indexFile = copyIndex(repo);
  return { ...repo, indexFile, git: new Git(repo.root, { ...repo.git.env, GIT_INDEX_FILE: indexFile }) };
}

/** A split index would leave files in the git folder, and writing any index fires `post-index-change`. */
const QUIETLY = ["-c", "core.splitIndex=false", "-c", "core.hooksPath=/dev/null"];

/** Runs git on a copied index. Gives its output, or nothing if it failed. */
export async function tryGit(
  repo: Repo,
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | undefined> {
  const { exitCode, stdout } = await repo.git.attempt([...QUIETLY, "-C", cwd, ...args], options);
  return exitCode === 0 ? stdout.toString() : undefined;
}
