import { counted, type Failure, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { settingsOf } from "../../policy/sessions.js";
import { now } from "../../system/clock.js";
import type { Env } from "../../system/env.js";
import { interruptible } from "../../system/interrupt.js";
import { type HookResult, logSession } from "../events.js";
import { isError, warning } from "../result.js";
import type { Scope } from "../scope.js";
import { updateSession } from "../store.js";
import { attemptHook } from "./attempt.js";
import { askBreaker, secondsToTrial, tellBreaker } from "./breaker.js";
import { plannedHooks } from "./plan.js";
import type { HookAnswer, HookCall, LifecycleRun, Moment, PlannedHook } from "./types.js";

/** Runs the open session's hooks for one moment, in order. Call it without the state's lock. */
export function runLifecycle(
  scope: Scope,
  on: Moment,
  request: HookCall["request"] = {},
): Promise<Outcome<LifecycleRun>> {
  // A commit that a commit hook makes would otherwise run that hook again, without end.
  const hooks = plannedHooks(settingsOf(scope.policy), [on]).filter(
    ({ run }) => run === undefined || scope.env.VINAYA_SESSION_HOOK !== on,
  );
  const lastSave = hooks.filter(({ name }) => name === "save-context");
  return interruptible(async (signal) => {
    const answers = new Map<string, HookAnswer>();
    let passed = true;
    for (const [at, hook] of [...hooks, ...lastSave].entries()) {
      if (!passed && at < hooks.length) continue;
      // A save that failed has had its say, and one command counts once toward a breaker.
      if (at === hooks.length && answers.get(hook.name)?.failed) continue;
      const found = await runHook(hook, { scope, request, signal });
      if (!found.ok) return found;
      const { findings = [], failed } = found.value;
      const all = failed ? [...findings, failed] : findings;
      answers.set(hook.name, { ...found.value, findings: hook.required ? all : all.map(warning) });
      passed &&= !(hook.required && all.some(isError));
    }
    const findings = [...answers.values()].flatMap((answer) => answer.findings ?? []);
    return ok({
      passed,
      findings,
      previous: answers.get("load-context")?.previous,
      saved: answers.get("save-context")?.saved,
    });
  });
}

async function runHook(hook: PlannedHook, call: Omit<HookCall, "session">): Promise<Outcome<HookAnswer>> {
  const { scope, signal } = call;
  const { name } = hook;
  const settings = settingsOf(scope.policy);
  const asked = await updateSession(scope.repo, (session) => ({
    session,
    state: askBreaker(session, name, settings),
  }));
  if (!asked.ok) return asked;
  const { session, state } = asked.value;
  if (state === "open") {
    logSession(scope, session, { event: "hook", name, result: "skipped", duration_ms: 0 });
    const wait = counted(secondsToTrial(session, name, settings), "second");
    const message = `The hook ${name} was not run, because it keeps failing.`;
    const hint = `Put right what made it fail. In ${wait} it is tried again.`;
    return ok({ failed: { code: "breaker-open", message, hint } });
  }
  if (state === "half-open") logSession(scope, session, { event: "breaker", name, state });

  const began = now();
  const answer = await attemptHook(hook, { ...call, session });
  const { findings = [], failed } = answer;
  if (signal.aborted)
    return failure(
      "interrupted",
      `The hook ${name} was interrupted.`,
      "Run the command again. It goes on where it stopped.",
    );
  const trouble = failed?.code === "session-hook-timeout" ? "timeout" : "failed";
  const result: HookResult = failed ? trouble : findings.some(isError) ? "blocked" : "passed";
  logSession(scope, session, { event: "hook", name, result, duration_ms: Math.round(now() - began) });
  const told = await updateSession(scope.repo, (live) =>
    tellBreaker(live, name, failed !== undefined, settings),
  );
  if (!told.ok) return told;
  if (told.value !== undefined) logSession(scope, session, { event: "breaker", name, state: told.value });
  return ok(answer);
}

/** `start` and `end` would run the hook that called them. */
export function calledByHook(env: Env): Failure | undefined {
  if (!env.VINAYA_SESSION_HOOK) return undefined;
  return failure(
    "usage",
    "A session's own hook cannot start or end a session.",
    "Take that command out of the hook.",
  );
}
