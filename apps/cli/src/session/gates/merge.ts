// Lays a survey over a session. It touches nothing else, so a reader may run it on a copy.
import { counted } from "../../../../../checks/kit/index.js";
import { commitLabel } from "../../../../../checks/packs/work-session/push-after-commit-findings.js";
import type { Session, SessionCommit } from "../state.js";
import type { News, Surveyed } from "./survey.js";

/** One command that got round a hook. */
export interface HookBypass {
  hook: "commit-msg" | "pre-push";
  /** The newest of them stands for all. */
  commit: string;
  shas: string[];
  command: string;
  message: string;
}

interface Changes {
  made: string[];
  pushed: string[];
  bypasses: HookBypass[];
}

export function mergeSurvey(session: Session, surveyed: readonly Surveyed[], news: News): Changes {
  const known = new Map(session.commits.map((commit) => [commit.sha, commit]));
  const seen = new Set(session.stamps.commits);
  const fresh = surveyed.filter(({ sha }) => !seen.has(sha));
  const unstamped = fresh.filter((commit) => !spendStamp(session, commit) && commit.command !== undefined);
  session.stamps.commits.push(...fresh.map(({ sha }) => sha));
  // For the commit that it has just seen, post-commit knows better than a stamp, which an aborted commit may have left.
  const unchecked = surveyed.filter((commit) =>
    commit.sha === news.commit?.sha ? news.commit.unchecked : unstamped.includes(commit),
  );

  // What was pushed stays in the record when its branch is deleted, but not when it is rewritten.
  const living = new Set(surveyed.filter(({ alive }) => alive).map(({ authored }) => authored));
  const kept = surveyed.filter(
    ({ sha, alive, authored }) => alive || (known.get(sha)?.pushed && !living.has(authored)),
  );
  const arrived = kept.filter(({ sha, onRemote }) => onRemote && !known.get(sha)?.pushed);
  const looked = new Set(surveyed.map(({ sha }) => sha));
  session.commits = [
    ...kept.map((commit) => recordOf(commit, known.get(commit.sha))),
    // Another process has added these since the survey.
    ...session.commits.filter(({ sha }) => !looked.has(sha)),
  ];
  const reviewed = session.commits.find(({ sha }) => sha === news.proof?.sha);
  if (reviewed) reviewed.unproven = news.proof?.passed ? undefined : true;
  const smuggled = arrived.filter(({ skippedPrePush }) => skippedPrePush);
  return {
    made: fresh.map(({ sha }) => sha),
    pushed: arrived.map(({ sha }) => sha),
    bypasses: [...unchecked.map((commit) => commitBypass(commit, news)), ...pushBypass(smuggled)],
  };
}

/** A stamp serves one commit, so an amend of the message alone needs its own. */
function spendStamp({ stamps: { trees } }: Session, { tree }: Surveyed): boolean {
  const at = trees.indexOf(tree);
  return at !== -1 && trees.splice(at, 1).length > 0;
}

function recordOf(commit: Surveyed, old: SessionCommit | undefined): SessionCommit {
  const { sha, tree, subject, at, onRemote, onTrackingRef } = commit;
  return {
    ...{ sha, tree, subject, at, commented: false },
    ...old,
    pushed: onRemote || old?.pushed === true,
    untracked: (onRemote && !onTrackingRef) || undefined,
  };
}

function commitBypass(commit: Surveyed, news: News): HookBypass {
  const { sha, command = news.commit?.command ?? "git commit" } = commit;
  const message = `Commit ${commitLabel(commit)} was made past the git hooks.`;
  return { hook: "commit-msg", commit: sha, shas: [sha], command, message };
}

function pushBypass(commits: readonly Surveyed[]): HookBypass[] {
  const newest = commits.at(-1);
  if (newest === undefined) return [];
  const earlier = commits.length > 1 ? `, with ${counted(commits.length - 1, "earlier commit")},` : "";
  const message = `Commit ${commitLabel(newest)}${earlier} reached the remote past the pre-push hook.`;
  return [
    {
      hook: "pre-push",
      commit: newest.sha,
      shas: commits.map(({ sha }) => sha),
      command: "git push",
      message,
    },
  ];
}
