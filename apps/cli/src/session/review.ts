import { failure, type Outcome, ok, shortList } from "../../../../checks/kit/index.js";
import { catchUp, currentSession } from "./catch-up.js";
import { logSession } from "./events.js";
import { enqueue, literal } from "./queue.js";
import { closeReport } from "./reports.js";
import { resultOf, type SessionResult } from "./result.js";
import type { Scope } from "./scope.js";
import { screenInput } from "./screen.js";
import { updateSession } from "./store.js";
import { gitIdentity } from "./violations.js";

/** Closes an L4 violation in the name of whoever git takes the user for. A second review changes nothing. */
export async function reviewViolation(
  scope: Scope,
  id: string,
  reason: string,
): Promise<Outcome<SessionResult>> {
  const open = await currentSession(scope);
  if (!open.ok) return open;
  const { violations } = open.value;
  const named = violations.find((violation) => violation.id === id);
  if (named === undefined) {
    const ids = violations.filter(({ level, open }) => open && level === 4).map((violation) => violation.id);
    const hint =
      ids.length > 0
        ? `These await a review: ${shortList(ids)}`
        : "None awaits a review. See: vinaya session status";
    return failure("violation-unknown", `This session has no violation "${id}".`, hint);
  }
  if (named.level !== 4)
    return failure(
      "violation-unknown",
      `${id} is of level ${named.level}, and only level 4 is reviewed.`,
      named.hint,
    );
  const refusals = await screenInput(scope, { "The reason": reason });
  if (refusals.length > 0) return ok({ done: false, session: open.value, findings: refusals });

  const by = gitIdentity(scope.repo);
  const reviewed = await updateSession(scope.repo, (session) => {
    const violation = session.violations.find((other) => other.id === id);
    if (violation === undefined || violation.review !== undefined) return;
    Object.assign(violation, { open: false, review: { by, reason, at: new Date().toISOString() } });
    closeReport(scope.repo, violation);
    enqueue(
      session,
      `review-${id}`,
      `Violation \`${id}\` was reviewed by ${literal(by)}: ${literal(reason)}`,
    );
    logSession(scope, session, {
      event: "reviewed",
      violation: id,
      actor: by,
    });
  });
  return reviewed.ok ? resultOf(scope.repo, await catchUp(scope)) : reviewed;
}
