import { answer } from "../agent/answer.js";
import { judgeCall } from "../agent/judge.js";
import { DENIED_TO_SCRIPT, startedByScript } from "../agent/limits.js";
import { SCRIPT_PATH, SETTINGS_PATHS } from "../agent/paths.js";
import { type Payload, parsePayload, readInput, TOO_LARGE } from "../agent/payload.js";
import type { Agent } from "../agent/types.js";
import { isFlushed } from "../output/outlet.js";
import { printProblem } from "../output/print.js";
import { readIfExists } from "../system/files.js";

export async function agentHook(flags: { agent?: Agent }): Promise<number> {
  const text = readInput();
  const denied = startedByScript(process.env) ? DENIED_TO_SCRIPT : 2;
  const payload = text.ok ? parsePayload(text.value, flags.agent, process.cwd()) : text;
  if (!payload.ok)
    return printProblem(payload.problem, { exitCode: payload.problem.code === TOO_LARGE ? denied : 1 });
  const rulings = isRepeat(payload.value, flags.agent)
    ? []
    : await judgeCall(payload.value, { ...process.env, VINAYA_HOST: "agent" });
  const exitCode = answer(payload.value, rulings) === "blocked" ? denied : 0;
  // An agent waits for the process to end, and work that missed the deadline may still be running.
  if (isFlushed()) process.exit(exitCode);
  process.stderr.write("", () => process.stdout.write("", () => process.exit(exitCode)));
  return exitCode;
}

/** Cursor runs Claude Code's hooks beside its own. Where both are installed, its own one speaks. */
function isRepeat({ agent, action }: Payload, named: Agent | undefined): boolean {
  const hasOwnHook = action?.kind === "shell" || action?.kind === "stop";
  if (agent !== "cursor" || named !== "claude" || !hasOwnHook) return false;
  return readIfExists(SETTINGS_PATHS.cursor)?.includes(SCRIPT_PATH) === true;
}
