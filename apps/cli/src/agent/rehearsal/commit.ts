import type { GateRequest } from "../../gate/request.js";
import { mergeHeads, readCommit } from "../../git/history.js";
import { WRITE_TREE } from "../../git/index-tree.js";
import { storedMessage } from "../../git/message.js";
import type { Repo } from "../../git/repo.js";
import { type Clone, doubt, tryGit, withOwnIndex } from "./clone.js";
import { moveHead } from "./effects.js";

/**
 * Moves the clone on to a stand-in for the commit, for the calls that follow it. That is an object which no
 * ref names, and which git prunes in time.
 */
export async function standIn(clone: Clone, repo: Repo, message: GateRequest["message"]): Promise<void> {
  const id = message && (await writeCommit(clone, repo, message));
  if (id) {
    moveHead(clone, id);
    clone.hasCommitted = true;
  } else doubt(clone, "an earlier git commit", "index", "head");
}

async function writeCommit(
  clone: Clone,
  repo: Repo,
  message: NonNullable<GateRequest["message"]>,
): Promise<string | undefined> {
  const tree = (await tryGit(withOwnIndex(repo), repo.root, WRITE_TREE))?.trim();
  if (!tree) return undefined;
  const old = clone.head === undefined ? undefined : await readCommit(repo, clone.head);
  const merged = clone.hasCommitted ? [] : mergeHeads(repo);
  const parents = message.amending ? (old?.parents ?? []) : [...(old ? [old.id] : []), ...merged];
  const args = ["commit-tree", "--no-gpg-sign", tree, ...parents.flatMap((id) => ["-p", id])];
  const input = storedMessage(repo, message.text, message).text;
  return (await tryGit(repo, repo.root, args, { input }))?.trim();
}

/** In `git commit … || git commit …` the second has files to record only if the first did not happen. */
export async function isRetry({ hasCommitted, head = "" }: Clone, repo: Repo): Promise<boolean> {
  return (
    hasCommitted &&
    (await tryGit(repo, repo.root, ["diff-index", "--cached", "--quiet", head, "--"])) !== undefined
  );
}
