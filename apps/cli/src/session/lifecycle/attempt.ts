// One run of one hook, within its time.
import { counted, type Problem } from "../../../../../checks/kit/index.js";
import { openForge } from "../../forge/index.js";
import { forgeRemotes } from "../../git/repo.js";
import { knownProblem } from "../../git/run.js";
import { errorText } from "../../system/files.js";
import { onAbort } from "../../system/interrupt.js";
import { BUILTIN_HOOKS } from "./builtins.js";
import type { HookAnswer, HookCall, PlannedHook } from "./types.js";

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export async function attemptHook(hook: PlannedHook, call: HookCall): Promise<HookAnswer> {
  const { repo, env } = call.scope;
  // A forge of its own can be closed at the timeout, and remembers nothing from before this hook.
  const forge = openForge({ env, ...forgeRemotes(repo) });
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), Math.min(hook.timeoutSeconds * 1000, LONGEST_TIMER_MS));
  const stopListening = onAbort(call.signal, () => limit.abort());
  onAbort(limit.signal, () => forge.close());
  const answer = await run(hook, { ...call, scope: { ...call.scope, forge }, signal: limit.signal }).catch(
    (error): HookAnswer => ({ failed: knownProblem(error) ?? crashed(hook, error) }),
  );
  clearTimeout(timer);
  stopListening();
  forge.close();
  return limit.signal.aborted ? { ...answer, failed: timedOut(hook) } : answer;
}

async function run(hook: PlannedHook, call: HookCall): Promise<HookAnswer> {
  if (hook.run !== undefined) return (await import("./own-hook.js")).runOwnHook(hook, hook.run, call);
  return BUILTIN_HOOKS.find(({ name }) => name === hook.name)?.run(call) ?? {};
}

function timedOut({ name, timeoutSeconds }: PlannedHook): Problem {
  return {
    code: "session-hook-timeout",
    message: `The hook ${name} was stopped after ${counted(timeoutSeconds, "second")}.`,
    hint: `Find what holds it up, or give it more time in packs.work-session.hooks: { name: ${name}, timeoutSeconds: ${timeoutSeconds * 5} }`,
  };
}

function crashed({ name }: PlannedHook, error: unknown): Problem {
  const hint = "Try again. If it happens again, report it as a bug in Vinaya.";
  return { code: "session-hook-failed", message: `The hook ${name} crashed: ${errorText(error)}`, hint };
}
