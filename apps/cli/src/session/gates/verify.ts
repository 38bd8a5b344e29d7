// What `session end` asks before it lets a session go.
import { type Finding, type Outcome, ok } from "../../../../../checks/kit/index.js";
import {
  leftBehindFinding,
  unconfirmedFinding,
} from "../../../../../checks/packs/work-session/push-after-commit-findings.js";
import { beyond } from "../../git/reachable.js";
import { isOn } from "../../policy/sessions.js";
import type { LocalScope } from "../scope.js";
import { readSession, updateSession } from "../store.js";
import { addViolation } from "../violations.js";
import { pickUp } from "./pick-up.js";
import { remoteTips } from "./remote.js";
import { bypassFindings, pushTarget } from "./standing.js";
import { survey } from "./survey.js";
import { uncommittedFindings } from "./uncommitted.js";

/**
 * Catches up with what the remote itself says, and records and gives all that keeps the session from ending:
 * `hook-bypass` with `session-locked`, `unpushed` and `uncommitted`. A remote that gives no answer has nothing.
 */
export async function verifyPushed(scope: LocalScope, signal: AbortSignal): Promise<Outcome<Finding[]>> {
  const found = readSession(scope.repo);
  if (!found.ok) return found;
  if (found.value === undefined) return ok([]);
  const target = pushTarget(scope);
  const made = isOn(scope, "push-after-commit") ? await survey(scope, found.value, {}) : [];
  const ours = made.filter(({ onHead }) => onHead);
  const aside = made.filter(({ onHead, alive, onRemote }) => alive && !onHead && !onRemote);
  const shas = ours.map(({ sha }) => sha);
  const suffice = async (tips: readonly string[]): Promise<boolean> => {
    const lacking = await beyond(scope.repo, shas, tips);
    return !shas.some((sha) => lacking.has(sha));
  };
  const tips = ours.length === 0 ? undefined : await remoteTips(scope, target.remote, suffice, signal);

  const standing = await pickUp(scope, tips?.ok ? { remote: { tips: tips.value, whole: true } } : {});
  if (!standing.ok) return standing;
  if (standing.value === undefined) return ok([]);
  const unpushed =
    tips?.ok === false ? [unconfirmedFinding(ours, target, tips.problem.message)] : standing.value.unpushed;
  const uncommitted = await uncommittedFindings(scope, standing.value.session);
  return updateSession(scope.repo, (session) => {
    for (const finding of [...unpushed, ...uncommitted]) addViolation(scope, session, finding);
    return [...bypassFindings(session), ...unpushed, ...uncommitted, ...leftBehindFinding(aside, target)];
  });
}
