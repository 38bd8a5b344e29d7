import { copyFileSync, existsSync, statSync, utimesSync } from "node:fs";
import { failure, type Outcome, ok, shortList } from "../../../../checks/kit/index.js";
import { stampOf } from "../system/files.js";
import { tempPath } from "../system/temp.js";
import type { Repo } from "./repo.js";
import { gitFailed } from "./run.js";

export interface WrittenTree {
  tree: string;
  /** A private index that holds exactly this tree, with what git knows of the files on disk. */
  index: string;
  /** The stamp of the user's index at the time. */
  indexStamp?: string;
}

/** Options for git while it works on a throwaway index, which must be one whole file and need no monitor. */
export const PLAIN_INDEX: readonly string[] = [
  ...["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false"],
];

/** Git 2.39 crashes on a sparse index that has an entry of `git add -N`. */
export const WRITE_TREE: readonly string[] = ["-c", "index.sparse=false", "write-tree"];

/** The tree that committing the index would record. */
export async function indexTree(repo: Repo): Promise<Outcome<WrittenTree>> {
  const indexStamp = stampOf(repo.indexFile);
  const index = copyIndex(repo);
  const tree = repo.ahead?.takeIndexTree(repo.indexFile);
  const written = tree === undefined ? await writeTree(repo, index) : ok({ tree, index });
  return written.ok ? ok({ ...written.value, indexStamp }) : written;
}

/** The tree of the files on disk, untracked ones included. */
export async function worktreeTree(repo: Repo): Promise<Outcome<WrittenTree>> {
  const copy = copyIndex(repo);
  await repo.git.bytes(["-c", "core.splitIndex=false", "add", "--all"], { env: { GIT_INDEX_FILE: copy } });
  return writeTree(repo, copy);
}

/** Git locks and rewrites the index that it makes a tree from, so it gets a copy. */
export function copyIndex({ indexFile }: Repo): string {
  const copy = tempPath("index");
  if (!existsSync(indexFile)) return copy;
  const { atime, mtime } = statSync(indexFile);
  copyFileSync(indexFile, copy);
  // Git re-reads a file that is as new as the index. A newer copy would hide such an edit.
  utimesSync(copy, atime, mtime);
  return copy;
}

async function writeTree(repo: Repo, index: string): Promise<Outcome<WrittenTree>> {
  const env = { GIT_INDEX_FILE: index };
  const { exitCode, stdout, stderr } = await repo.git.attempt(WRITE_TREE, { env });
  if (exitCode === 0) return ok({ tree: stdout.toString().trim(), index });
  const unmerged = await repo.git.fields(["ls-files", "-z", "--unmerged"], { env });
  if (unmerged.length === 0) throw gitFailed(["write-tree"], stderr);
  const paths = new Set(unmerged.map((line) => line.slice(line.indexOf("\t") + 1)));
  return failure(
    "unmerged-files",
    `The index has unresolved conflicts in ${shortList([...paths])}.`,
    "Resolve them and stage the result with git add, or judge the files on disk with --worktree.",
  );
}
