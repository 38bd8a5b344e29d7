// Git is never started on the user's index to write it. Killed, it would leave its lock behind; and if it outlived
// a `git commit -a` that was stopped, it would bring back the `index.lock` that is the index of such a commit.
import {
  closeSync,
  copyFileSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
} from "node:fs";
import { errorCode, stampOf } from "../system/files.js";
import { draftBeside } from "../system/replace-file.js";
import { copyIndex } from "./index-tree.js";
import type { Repo } from "./repo.js";
import { Git, GitError } from "./run.js";

/** An editor's `git status` holds the index for a moment, and may rewrite it. */
const PAUSES_MS = [20, 50, 100, 200, 400];

const COMMIT_GONE = {
  code: "git-failed",
  message: "The git commit that started this run has ended, so nothing was staged.",
  hint: "Commit again.",
};

/**
 * Lets `edit` work on a copy of an index, which takes the index's place if it was written to. Should someone else
 * write the index meanwhile, `edit` is called again on theirs.
 */
export async function editIndex<T>(
  repo: Repo,
  indexFile: string,
  edit: (git: Git) => Promise<T>,
): Promise<T> {
  for (const pauseMs of PAUSES_MS) {
    const stamp = stampOf(indexFile);
    if (stamp === "" && indexFile.endsWith(".lock")) throw new GitError(COMMIT_GONE);
    const copy = copyIndex({ ...repo, indexFile });
    const copied = stampOf(copy);
    const result = await edit(new Git(repo.root, { ...repo.git.env, GIT_INDEX_FILE: copy }));
    if (stampOf(copy) === copied || putInPlace(copy, indexFile, stamp)) return result;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  throw new GitError({
    code: "git-failed",
    message: `The index could not be written, since another git command holds ${indexFile}.lock.`,
    hint: "Wait for that command to end, or delete the file if none is running. Then run this again.",
  });
}

/** Takes git's own lock, for no longer than a rename. */
function putInPlace(copy: string, indexFile: string, stamp: string): boolean {
  const [draft, lock] = [draftBeside(indexFile), `${indexFile}.lock`];
  try {
    copyFileSync(copy, draft);
    const { atime, mtime } = statSync(copy);
    utimesSync(draft, atime, mtime);
    closeSync(openSync(lock, "wx"));
    try {
      if (stampOf(indexFile) !== stamp) return false;
      renameSync(draft, indexFile);
      return true;
    } finally {
      unlinkSync(lock);
    }
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
