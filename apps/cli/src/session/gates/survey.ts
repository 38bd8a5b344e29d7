// What git says about a session's commits now. It writes nothing.
import { beyond, trackingRefs } from "../../git/reachable.js";
import { settingsOf } from "../../policy/sessions.js";
import type { LocalScope } from "../scope.js";
import type { Session } from "../state.js";
import { type Made, madeCommits } from "./made.js";
import { outsideThePack } from "./outside.js";
import { stampedCommits } from "./push-stamps.js";

/** What a caller has just seen for itself. */
export interface News {
  /** From post-commit or post-merge: the new commit, and whether it lacks the receipt that it should have. */
  commit?: { sha: string; unchecked: boolean; command?: string };
  /** From `vinaya commit`: its commit, before the proof and again once that has passed. */
  proof?: { sha: string; passed: boolean };
  /** Commits that the remote is known to have. With `whole` it has no others, whatever the tracking refs say. */
  remote?: { tips: readonly string[]; whole: boolean };
}

export interface Surveyed extends Made {
  onHead: boolean;
  /** HEAD, a branch or a tracking ref still leads to it. */
  alive: boolean;
  onRemote: boolean;
  onTrackingRef: boolean;
  /** Known only for a commit that is on the remote and not yet recorded as pushed. */
  skippedPrePush: boolean;
}

export async function survey(
  { repo, policy }: LocalScope,
  session: Session,
  news: News,
): Promise<Surveyed[]> {
  const made = await madeCommits(repo, session, news.commit?.sha);
  const shas = made.map(({ sha }) => sha);
  const heard = news.remote;
  const [offHead, dead, untracked, unheard] = await Promise.all([
    beyond(repo, shas, ["HEAD"]),
    beyond(repo, shas, ["HEAD", "--branches", "--remotes"]),
    beyond(repo, shas, [trackingRefs(settingsOf(policy)["push.remote"])]),
    heard && beyond(repo, shas, heard.tips),
  ]);
  const known = new Map(session.commits.map((commit) => [commit.sha, commit]));
  let stamped: Set<string> | undefined;
  const surveyed = made.map((commit) => {
    const { sha } = commit;
    const onTrackingRef = !untracked.has(sha);
    const believed = !heard?.whole && (onTrackingRef || known.get(sha)?.untracked === true);
    const onRemote = believed || unheard?.has(sha) === false;
    const arrived = onRemote && !known.get(sha)?.pushed;
    // A push is stamped before it moves a ref, so stamps that are read after the refs miss none.
    if (arrived) stamped ??= stampedCommits(repo);
    const skippedPrePush = arrived && !stamped?.has(sha);
    return {
      ...commit,
      onHead: !offHead.has(sha),
      alive: !dead.has(sha),
      onRemote,
      onTrackingRef,
      skippedPrePush,
    };
  });
  const { commits: seen, trees } = session.stamps;
  const suspects = surveyed.filter(
    ({ sha, tree, command, skippedPrePush }) =>
      skippedPrePush || (command && !seen.includes(sha) && !trees.includes(tree)),
  );
  const outside = await outsideThePack(
    repo,
    suspects.map(({ sha }) => sha),
  );
  return surveyed.map((commit) =>
    outside.has(commit.sha) ? { ...commit, command: undefined, skippedPrePush: false } : commit,
  );
}
