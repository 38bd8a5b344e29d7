// The built-in hook `push`.
import { shellWord } from "../../../../../checks/kit/index.js";
import {
  type PushTarget,
  pushHint,
  unprovenFinding,
} from "../../../../../checks/packs/work-session/push-after-commit-findings.js";
import { isRebasing } from "../../git/history.js";
import { beyond } from "../../git/reachable.js";
import type { Repo } from "../../git/repo.js";
import { settingsOf } from "../../policy/sessions.js";
import { logSession } from "../events.js";
import type { HookAnswer, HookCall } from "../lifecycle/types.js";
import type { Session, SessionCommit } from "../state.js";
import { isLocked } from "../violations.js";
import { pickUp } from "./pick-up.js";
import { type Exchange, reachOut, succeeded } from "./remote.js";
import { pushTarget } from "./standing.js";

const MOST_LINES = 40;

export async function pushBranch({ scope, session, signal }: HookCall): Promise<HookAnswer> {
  const { repo, policy } = scope;
  const target = pushTarget(scope);
  const { remote, branch } = target;
  const mode = settingsOf(policy)["push.mode"];
  if (mode !== "auto" || branch === undefined || isRebasing(repo) || isLocked(session)) return {};
  const tip = await repo.objects.commitId(`refs/heads/${branch}`);
  if (tip === undefined) return {};
  const held = await unprovenBelow(repo, session, tip);
  if (held !== undefined) return { findings: [{ ...unprovenFinding(held, target), severity: "warning" }] };

  const to = destination(repo, branch, remote);
  // With both sides named, neither `push.default` nor `remote.<name>.push` can add a branch or force one.
  const refspec = `refs/heads/${branch}:${to}`;
  const upstream = repo.config.has(`branch.${branch}.merge`) ? [] : ["--set-upstream"];
  const pushed = await reachOut(
    scope,
    ["push", "--porcelain", "--no-follow-tags", ...upstream, "--", remote, refspec],
    { signal },
  );
  if (succeeded(pushed)) {
    const standing = await pickUp(scope, { remote: { tips: [tip], whole: false } });
    return standing.ok ? {} : { failed: standing.problem };
  }

  logSession(scope, session, {
    event: "push",
    result: "failed",
    commits: session.commits.filter((commit) => !commit.pushed).length,
  });
  const problem = {
    code: "push-failed",
    message: `The commit is kept, but ${branch} could not be pushed to ${remote}.${reportOf(pushed)}`,
    hint: adviceFor(pushed, target, branch, to),
  };
  return isRefusedByHook(pushed) ? { findings: [{ ...problem, severity: "warning" }] } : { failed: problem };
}

async function unprovenBelow(repo: Repo, session: Session, tip: string): Promise<SessionCommit | undefined> {
  const doubted = session.commits.filter(({ unproven, pushed }) => unproven && !pushed);
  if (doubted.length === 0) return undefined;
  const elsewhere = await beyond(
    repo,
    doubted.map(({ sha }) => sha),
    [tip],
  );
  return doubted.find(({ sha }) => !elsewhere.has(sha));
}

/** A branch that was started from `origin/main` has that as its upstream, and must not be pushed there unasked. */
function destination({ config }: Repo, branch: string, remote: string): string {
  const toUpstream =
    ["upstream", "tracking"].includes(config.get("push.default") ?? "") &&
    config.get(`branch.${branch}.remote`) === remote;
  return (toUpstream && config.get(`branch.${branch}.merge`)) || `refs/heads/${branch}`;
}

function rejection({ stdout }: Exchange): string | undefined {
  return /^!\t\S+\t(.*)/m.exec(stdout)?.[1];
}

/** The policy's verdict, which says nothing against the remote or this hook. */
function isRefusedByHook(pushed: Exchange): boolean {
  return pushed.ending.kind === "exited" && pushed.ending.code === 1 && rejection(pushed) === undefined;
}

function adviceFor(pushed: Exchange, target: PushTarget, branch: string, to: string): string {
  if (target.unknown) return pushHint(target);
  if (!/^\[rejected\]/.test(rejection(pushed) ?? ""))
    return `Put right what is reported. A password or passphrase is asked for only when you push yourself. ${pushHint(target)}`;
  const [remote, theirs] = [shellWord(target.remote), to.replace(/^refs\/heads\//, "")];
  const both = `${remote} ${shellWord(theirs === branch ? branch : `${branch}:${theirs}`)}`;
  return [
    `The remote has commits that this branch lacks. To take them in: git pull --rebase ${remote} ${shellWord(theirs)} && git push ${both}`,
    `Or, if you rewrote them on purpose, as an amend does: git push --force-with-lease ${both}`,
  ].join("\n");
}

function reportOf(pushed: Exchange): string {
  const hookOutput = isRefusedByHook(pushed) ? pushed.stdout : rejection(pushed);
  const lines = `${hookOutput ?? ""}\n${pushed.said}`
    .split("\n")
    .filter((line) => line.trim() !== "" && !line.startsWith("hint:"));
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), "…"] : lines;
  return shown.map((line) => `\n  ${line.trimEnd()}`).join("");
}
