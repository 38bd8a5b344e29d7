// Where a session stands with git, and the findings that follow from it.
import { type Finding, type Outcome, ok, type UnpushedCommit } from "../../../../../checks/kit/index.js";
import { levelled } from "../../../../../checks/packs/work-session/levels.js";
import {
  latePush,
  type PushTarget,
  unpushedFinding,
} from "../../../../../checks/packs/work-session/push-after-commit-findings.js";
import { remoteUrl } from "../../git/repo.js";
import { isOn, settingsOf } from "../../policy/sessions.js";
import { reviewHint } from "../reports.js";
import type { LocalScope } from "../scope.js";
import type { Session, Violation } from "../state.js";
import { readSession } from "../store.js";
import { bypassId, closeViolations, findingOf } from "../violations.js";
import { type HookBypass, mergeSurvey } from "./merge.js";
import { type Surveyed, survey } from "./survey.js";
import { wasTidied } from "./uncommitted.js";

export interface Standing {
  session: Session;
  /** The session's commits that HEAD has and the remote lacks, oldest first. */
  waiting: UnpushedCommit[];
  /** Each holds one finding at most, and none while `push-after-commit` is switched off. */
  unpushed: Finding<"unpushed">[];
  late: Finding<"late-push">[];
}

/**
 * The open session as `pickUp` would leave it, with a commit's `pushed` saying whether the remote has it now.
 * It asks no remote, takes no lock and writes nothing.
 */
export async function readStanding(scope: LocalScope): Promise<Outcome<Standing | undefined>> {
  const found = readSession(scope.repo);
  if (!found.ok) return found;
  const session = found.value;
  if (session === undefined) return ok(undefined);
  const surveyed = await survey(scope, session, {});
  const { bypasses } = mergeSurvey(session, surveyed, {});
  if (isOn(scope, "no-bypass")) for (const bypass of bypasses) foresee(session, bypass);
  const standing = standingOf(scope, session, surveyed);
  closeCured(standing, await wasTidied(scope, session));
  const waiting = new Set(standing.waiting.map(({ sha }) => sha));
  for (const commit of session.commits) commit.pushed &&= !waiting.has(commit.sha);
  return ok(standing);
}

function foresee({ violations }: Session, { commit, message }: HookBypass): void {
  const [id, code] = [bypassId(commit), "hook-bypass"];
  if (violations.some((known) => known.id === id)) return;
  violations.push({
    id,
    code,
    level: 4,
    open: true,
    message,
    hint: reviewHint(id),
    at: new Date().toISOString(),
    commit,
  });
}

export function pushTarget({ repo, policy }: LocalScope): PushTarget {
  const remote = settingsOf(policy)["push.remote"];
  return { remote, branch: repo.branch, unknown: remoteUrl(repo, remote) === undefined };
}

export function standingOf(scope: LocalScope, session: Session, surveyed: readonly Surveyed[]): Standing {
  const waiting = surveyed
    .filter(({ onHead, onRemote }) => onHead && !onRemote)
    .map(({ sha, subject, at }) => ({ sha, subject, ageSeconds: (Date.now() - Date.parse(at)) / 1000 }));
  if (!isOn(scope, "push-after-commit")) return { session, waiting, unpushed: [], late: [] };
  const target = pushTarget(scope);
  const late = latePush(waiting, settingsOf(scope.policy)["push.lateAfterSeconds"], target);
  return { session, waiting, unpushed: unpushedFinding(waiting, target), late };
}

/** Each bypass that awaits its review, and the lock that follows from it. */
export function bypassFindings({ violations }: Session): Finding[] {
  const open = violations.filter(({ open, level }) => open && level === 4);
  const [first] = open;
  if (first === undefined) return [];
  const message = "This session is locked: no commit, push or end is possible until each bypass is reviewed.";
  return [...open.map(findingOf), levelled("session-locked", message, first.hint)];
}

export function closeCured({ session, unpushed, late }: Standing, tidied: boolean): void {
  if (tidied) closeViolations(session, ["uncommitted"]);
  if (unpushed.length === 0) closeViolations(session, ["unpushed"]);
  const isCured = ({ code, commit }: Violation): boolean =>
    code === "late-push" && !late.some((finding) => finding.commit === (commit ?? finding.commit));
  for (const violation of session.violations.filter(isCured)) violation.open = false;
}
