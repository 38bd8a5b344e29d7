import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { settingsOf } from "../policy/sessions.js";
import { catchUp } from "./catch-up.js";
import { logSession } from "./events.js";
import { queueFarewell } from "./issues/close.js";
import { plannedHooks } from "./lifecycle/plan.js";
import { calledByHook, runLifecycle } from "./lifecycle/run.js";
import type { EndRequest } from "./lifecycle/types.js";
import { addNote } from "./note.js";
import { lockFolder } from "./places.js";
import { resultOf, type SessionResult } from "./result.js";
import type { Scope } from "./scope.js";
import { screenInput } from "./screen.js";
import type { Session } from "./state.js";
import { holding, requireSession, updateSession } from "./store.js";
import { lockFindings } from "./violations.js";

export interface Ended extends SessionResult {
  /** The context file, from the root. */
  saved?: string;
}

const END_WAIT_MS = 60_000;

/** Fails with `no-session` when none is open, as for the second of two calls at once. */
export async function endSession(scope: Scope, request: EndRequest = {}): Promise<Outcome<Ended>> {
  return (
    calledByHook(scope.env) ?? holding(lockFolder(scope.repo, "end"), END_WAIT_MS, () => end(scope, request))
  );
}

async function end(scope: Scope, request: EndRequest): Promise<Outcome<Ended>> {
  const { repo } = scope;
  const { next = [], close = [] } = request;
  const open = requireSession(repo);
  if (!open.ok) return open;
  const stranger = close.find((number) => open.value.issues.every((issue) => issue.number !== number));
  if (stranger !== undefined) {
    const hint = `If the session did its work, attach it first: vinaya session start --issue ${stranger}`;
    return failure("usage", `#${stranger} is not an Issue of this session.`, hint);
  }
  const refusals = await screenInput(scope, { "A next step": next });
  if (refusals.length > 0) return ok({ done: false, session: open.value, findings: refusals });
  const noted = await updateSession(repo, (session) => next.map((text) => addNote(session, "next", text)));
  if (!noted.ok) return noted;

  const ran = await runLifecycle(scope, "end", request);
  if (!ran.ok) return ran;
  const { passed, findings, saved } = ran.value;
  const closes = plannedHooks(settingsOf(scope.policy)).some(({ name }) => name === "close-issues");
  if (!passed || !closes) findings.push(...(await catchUp(scope)));
  if (!passed) return resultOf(repo, findings);

  const locks = await updateSession(repo, (session) => {
    // A hook that ran after verify-pushed may have committed past the git hooks.
    const locked = lockFindings(session);
    if (locked.length > 0) return locked;
    // With its breaker open the hook has not run, and the Issues are owed this all the same.
    if (closes) queueFarewell(session, request);
    finish(scope, session);
    return [];
  });
  const result = locks.ok ? resultOf(repo, [...findings, ...locks.value]) : locks;
  return result.ok ? ok({ ...result.value, saved }) : result;
}

function finish(scope: Scope, session: Session): void {
  session.phase = "ended";
  session.endedAt = new Date().toISOString();
  const count = (level: number): number =>
    session.violations.filter((violation) => violation.level === level).length;
  logSession(
    scope,
    session,
    { event: "phase", phase: "ended" },
    {
      event: "ended",
      duration_ms: Math.max(0, Date.now() - Date.parse(session.startedAt)),
      commits: session.commits.length,
      violations: Object.fromEntries([1, 2, 3, 4].map((level) => [`L${level}`, count(level)])),
    },
  );
}
