// The findings of `push-after-commit`, which the gate, `session end` and the agent hook all give.
import { counted, type Finding, shellWord, shortList, type UnpushedCommit } from "../../kit/index.js";
import { levelled } from "./levels.js";

type Named = Pick<UnpushedCommit, "sha" | "subject">;

export interface PushTarget {
  remote: string;
  /** Absent when `HEAD` is detached. */
  branch?: string;
  /** This clone has no remote of that name. */
  unknown?: boolean;
}

const LONGEST_SUBJECT = 72;

export function commitLabel({ sha, subject }: Named): string {
  const shown = subject.length > LONGEST_SUBJECT ? `${subject.slice(0, LONGEST_SUBJECT)}…` : subject;
  return `${sha.slice(0, 7)} "${shown}"`;
}

export function pushHint({ remote, branch, unknown }: PushTarget): string {
  if (unknown)
    return `This clone has no remote ${remote}. Add it with git remote add, or name another in packs.work-session.push.remote. Then push.`;
  const push = `git push --set-upstream ${shellWord(remote)}`;
  return branch === undefined
    ? `HEAD is detached. Finish the rebase, or start a branch with git switch -c <name>. Then run: ${push} HEAD`
    : `Run: ${push} ${shellWord(branch)}`;
}

function listed(commits: readonly Named[]): string {
  return `${counted(commits.length, "commit")} of this session (${shortList(commits.map(commitLabel), 3)})`;
}

export function unpushedFinding(commits: readonly Named[], target: PushTarget): Finding<"unpushed">[] {
  if (commits.length === 0) return [];
  return [levelled("unpushed", `${target.remote} lacks ${listed(commits)}.`, pushHint(target))];
}

export function leftBehindFinding(
  commits: readonly Named[],
  { remote }: PushTarget,
): Finding<"left-behind">[] {
  const newest = commits.at(-1);
  if (newest === undefined) return [];
  const message = `${remote} lacks ${listed(commits)}, which the current branch does not hold.`;
  const hint = `Push the branch if its work is to be kept. To find it: git branch --all --contains ${newest.sha.slice(0, 12)}`;
  return [{ code: "left-behind", severity: "warning", message, hint }];
}

export function unconfirmedFinding(
  commits: readonly Named[],
  target: PushTarget,
  cause: string,
): Finding<"unpushed"> {
  const message = `${target.remote} did not confirm that it has ${listed(commits)}: ${cause}`;
  return levelled(
    "unpushed",
    message,
    `${target.unknown ? "" : "Make sure that the remote can be reached. "}${pushHint(target)}`,
  );
}

export function latePush(
  commits: readonly UnpushedCommit[],
  afterSeconds: number,
  target: PushTarget,
): Finding<"late-push">[] {
  const late = commits.filter(({ ageSeconds }) => ageSeconds > afterSeconds);
  const [oldest] = late;
  if (oldest === undefined) return [];
  const message = `For more than ${counted(afterSeconds, "second")}, ${target.remote} has lacked ${listed(late)}.`;
  return [{ ...levelled("late-push", message, pushHint(target)), commit: oldest.sha }];
}

export function uncommittedFinding(paths: readonly string[]): Finding<"uncommitted">[] {
  if (paths.length === 0) return [];
  const message = `This session left ${counted(paths.length, "file")} changed and not committed: ${shortList(paths)}.`;
  return [
    levelled(
      "uncommitted",
      message,
      "Commit and push what belongs to the work, and have git ignore what does not.",
    ),
  ];
}

export function failedProof(commit: Named): string {
  return `Commit ${commitLabel(commit)} has not passed the proof that it is what was reviewed.`;
}

export function unprovenFinding(commit: Named, target: PushTarget): Finding<"push-held"> {
  return {
    code: "push-held",
    message: `Nothing was pushed. ${failedProof(commit)}`,
    hint: `Look at it with: git show ${commit.sha.slice(0, 12)}\nRewrite it, or keep it by pushing yourself. ${pushHint(target)}`,
  };
}
