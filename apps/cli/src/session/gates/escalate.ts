import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import { LEVELS, type LevelledCode } from "../../../../../checks/packs/work-session/levels.js";
import { dropAttempt } from "../../commit/attempt.js";
import type { CheckResult } from "../../gate/results.js";
import type { LocalScope } from "../scope.js";
import { readSession, updateSession } from "../store.js";
import { addViolation, type Breach, closeViolations } from "../violations.js";

/** The codes that each check reports at a gate. A bypass is recorded where it is found. */
const CODES: ReadonlyMap<string, readonly LevelledCode[]> = new Map([
  ["session-issue", ["no-issue"]],
  ["test-before-commit", ["untested"]],
  ["atomic-commit", ["too-many-domains", "unrelated-tests", "vague-message"]],
  ["push-after-commit", ["late-push"]],
]);

/** Records what the pack's checks found in a hook's run, and clears what they no longer find. */
export async function escalate(scope: LocalScope, results: readonly CheckResult[]): Promise<Outcome<void>> {
  const verdicts = results.filter(
    ({ name, status }) => CODES.has(name) && (status === "pass" || status === "fail"),
  );
  const breaches = verdicts.flatMap(breachesIn);
  if (breaches.some(({ code }) => LEVELS[code] === 3)) dropAttempt(scope.repo);

  const found = readSession(scope.repo);
  if (!found.ok) return found;
  if (found.value === undefined) return ok(undefined);
  const cured: string[] = verdicts
    .flatMap(({ name }) => CODES.get(name) ?? [])
    .filter((code) => !breaches.some((breach) => breach.code === code));
  const isDue =
    breaches.length > 0 || found.value.violations.some(({ open, code }) => open && cured.includes(code));
  if (!isDue) return ok(undefined);
  return updateSession(scope.repo, (session) => {
    closeViolations(session, cured);
    for (const breach of breaches) addViolation(scope, session, breach);
  });
}

/** An error of a check that the config made advisory rejects nothing, so it is no violation. */
function breachesIn({ name, errors, refuses }: CheckResult): Breach[] {
  return errors.flatMap(({ code: given, message, agent_recovery_prompt: hint, commit }) => {
    const code = CODES.get(name)?.find((known) => known === given);
    if (code === undefined || (LEVELS[code] > 1 && !refuses)) return [];
    return [{ code, message, hint, commit: code === "late-push" ? commit : undefined }];
  });
}
