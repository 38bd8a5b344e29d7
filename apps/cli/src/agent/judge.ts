// One call of an agent, from its payload to the rulings of every guard.

import { failure, type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { problemOf } from "../output/thrown.js";
import type { Env } from "../system/env.js";
import { logRulings } from "./events.js";
import { keepFilterWords } from "./filter-words.js";
import { isReadOnly } from "./git-effects.js";
import { GUARDS } from "./guards/index.js";
import { unjudgedWrite } from "./guards/memory-forge.js";
import { deadlineMs, startedByScript } from "./limits.js";
import type { Payload } from "./payload.js";
import { runGuards } from "./run-guards.js";
import { readScript } from "./shell/read.js";
import type { Script } from "./shell/types.js";
import type { Action, Ruling, Workplace } from "./types.js";
import { Workplaces } from "./workplaces.js";

const HOOK = "agent-hook";
const NO_SCRIPT: Script = { calls: [], gitCalls: [], comments: [] };

/** As much as was learned before the judging ended. */
interface Known {
  repo?: Repo;
  here?: Workplace;
  script?: Script;
}

export async function judgeCall(payload: Payload, env: Env): Promise<Ruling[]> {
  const { action } = payload;
  if (action === undefined) return [];
  const places = new Workplaces(env);
  const known: Known = {};
  const limit = deadlineMs(action.kind, env.VINAYA_AGENT_TIMEOUT_MS);
  const judged = await inTime(limit, judge(payload, action, env, places, known));
  const rulings = judged.ok ? judged.value : await withoutVerdict(judged.problem, action, payload.cwd, known);
  if (known.repo) logRulings(known.repo, known.here?.policy.logs ?? {}, env, payload, rulings);
  places.close();
  return rulings;
}

async function judge(
  payload: Payload,
  action: Action,
  env: Env,
  places: Workplaces,
  known: Known,
): Promise<Outcome<Ruling[]>> {
  const repo = await places.repoAt(payload.cwd);
  if (!repo.ok) return repo;
  known.repo = repo.value;
  const place = await places.at(payload.cwd);
  if (!place.ok) return place;
  const here = place.value;
  known.here = here;
  if (here === undefined) return ok([]);
  if (startedByScript(env)) await keepFilterWords(here.repo, env);
  if (here.policy.guards.length === 0 && !GUARDS.some((row) => row.isOn(here.policy))) return ok([]);

  const script = await scriptOf(action, payload.cwd, here.repo);
  known.script = script;
  if (script.isPastLimit) {
    const message = `This command cannot be judged: ${script.fault}.`;
    const hint = "Split it into shorter commands, and write long text with the edit tool.";
    return ok([{ check: HOOK, answer: "deny", code: "command-too-large", message, hint }]);
  }
  if (script.fault !== undefined && namesGit(action)) {
    const message = `What this command does with git cannot be told: ${script.fault}.`;
    const hint = "Correct its syntax, or run git in a short command of its own.";
    return ok([{ check: HOOK, answer: "deny", code: "command-unparsable", message, hint }]);
  }
  const { agent, cwd, sessionId } = payload;
  const at = (folder: string): ReturnType<Workplaces["at"]> => places.at(folder);
  return ok(await runGuards({ agent, action, cwd, sessionId, env, here, script, at }));
}

async function scriptOf(action: Action, cwd: string, repo: Repo | undefined): Promise<Script> {
  if (action.kind !== "shell") return NO_SCRIPT;
  return readScript(action.command, cwd, (name) => repo?.config.get(`alias.${name.toLowerCase()}`));
}

function namesGit(action: Action): boolean {
  return action.kind === "shell" && /\bgit\b/.test(action.command);
}

/** An agent would let the call through. Only a git write is held back, so that the agent can still make repairs. */
async function withoutVerdict(
  problem: Problem,
  action: Action,
  cwd: string,
  known: Known,
): Promise<Ruling[]> {
  if (!["shell", "edit", "stop"].includes(action.kind)) {
    const message = `The work session was not brought up to date. ${problem.message}`;
    const hint =
      problem.code === "hook-timeout" ? "See where it stands: vinaya session status" : problem.hint;
    return [{ ...problem, check: HOOK, answer: "note", message, hint }];
  }
  const unsent = unjudgedWrite(problem, action, known.here?.policy);
  if (unsent.length > 0) return unsent;
  const message = `This git command cannot be judged. ${problem.message}`;
  const denial: Ruling[] = [{ ...problem, check: HOOK, answer: "deny", message }];
  try {
    const { fault, gitCalls } = known.script ?? (await scriptOf(action, cwd, known.repo));
    if (fault === undefined) return gitCalls.every((call) => isReadOnly(call)) ? [] : denial;
  } catch {
    // The reader itself may be what failed.
  }
  return namesGit(action) ? denial : [];
}

function inTime<T>(limit: number, work: Promise<Outcome<T>>): Promise<Outcome<T>> {
  return new Promise((settle) => {
    const late = failure(
      "hook-timeout",
      `The hook had no verdict after ${limit / 1000} seconds.`,
      "Run the command again. If that is no quicker, ask the person to run it.",
    );
    const timer = setTimeout(() => settle(late), limit);
    const fail = (error: unknown): void => settle({ ok: false, problem: problemOf(error) });
    process.on("uncaughtException", fail);
    work.then(settle, fail).finally(() => clearTimeout(timer));
  });
}
