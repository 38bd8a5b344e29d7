import { failure, type Outcome, ok, type PushedRef } from "../../../../checks/kit/index.js";
import { beyond } from "./reachable.js";
import type { Repo } from "./repo.js";

export interface Push {
  ref: PushedRef;
  /** The remote's name, or its URL when it has none. */
  remote: string;
}

/** The refs of a push, by what they give to judge. */
interface SortedPush {
  /** Each sends a commit that gets a run of its own. */
  tips: { ref: PushedRef; commit: string }[];
  /** Deletions, and tags on commits that are judged elsewhere or were pushed before. */
  others: PushedRef[];
}

// The local side is whatever the user typed, and `HEAD@{1 hour ago}` holds spaces.
const LINE = /^(.+) ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/;

export function isZeroId(id: string): boolean {
  return /^0+$/.test(id);
}

export function parsePushedRefs(text: string, checkedOut: string | undefined): Outcome<PushedRef[]> {
  const refs: PushedRef[] = [];
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    if (line === "") continue;
    const [, typed, localSha, remoteRef, remoteSha] = LINE.exec(line) ?? [];
    if (!typed || !localSha || !remoteRef || !remoteSha) {
      return failure(
        "push-refs-invalid",
        `VINAYA_PUSH_REFS holds a line that git would not send: ${line.slice(0, 200)}`,
        "Unset it, or give lines of: <local ref> <local sha> <remote ref> <remote sha>",
      );
    }
    const localRef = typed === "HEAD" && checkedOut !== undefined ? `refs/heads/${checkedOut}` : typed;
    refs.push({ localRef, localSha, remoteRef, remoteSha });
  }
  return ok(refs);
}

export function formatPushedRefs(refs: readonly PushedRef[]): string {
  return refs.map((ref) => `${ref.localRef} ${ref.localSha} ${ref.remoteRef} ${ref.remoteSha}`).join("\n");
}

export async function sortPush(repo: Repo, refs: readonly PushedRef[]): Promise<Outcome<SortedPush>> {
  const commits = await Promise.all(refs.map(({ localSha }) => repo.objects.commitId(localSha)));
  const sent = refs.map((ref, at) => ({ ref, commit: commits[at] }));
  const isBranch = (ref: PushedRef): boolean => ref.remoteRef.startsWith("refs/heads/");

  const lost = sent.find(({ ref, commit }) => isBranch(ref) && !isZeroId(ref.localSha) && !commit);
  if (lost !== undefined) {
    return failure(
      "push-refs-invalid",
      `VINAYA_PUSH_REFS sends ${lost.ref.localSha}, which is no commit in this clone.`,
      "Unset it: the pre-push hook sets it from what git says.",
    );
  }

  const withCommit = sent.flatMap(({ ref, commit }) => (commit === undefined ? [] : [{ ref, commit }]));
  const branches = withCommit.filter(({ ref }) => isBranch(ref));
  // Notes are commits too, but their trees hold no code.
  const tags = withCommit.filter(({ ref }) => !isBranch(ref) && !ref.remoteRef.startsWith("refs/notes/"));
  const tips = [...branches, ...(await tagsWithNewWork(repo, tags, branches))];
  const judged = new Set(tips.map(({ ref }) => ref));
  return ok({ tips, others: refs.filter((ref) => !judged.has(ref)) });
}

/** A tag, or a ref such as `refs/for/main`, can carry commits that no branch has brought to a remote. */
async function tagsWithNewWork(
  repo: Repo,
  tags: SortedPush["tips"],
  branches: SortedPush["tips"],
): Promise<SortedPush["tips"]> {
  const commitsOf = (tips: SortedPush["tips"]): string[] => tips.map(({ commit }) => commit);
  const unsent = await beyond(repo, commitsOf(tags), [...commitsOf(branches), "--remotes"]);
  // Deleting as we go gives one run to a commit that has several tags.
  return tags.filter(({ commit }) => unsent.delete(commit));
}
