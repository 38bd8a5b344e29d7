// A hook from the config.
import { closeSync, openSync } from "node:fs";
import type { Problem } from "../../../../../checks/kit/index.js";
import { Capture } from "../../gate/command/capture.js";
import { searchPath } from "../../gate/command/env.js";
import { runProcess } from "../../gate/command/subprocess.js";
import type { Ending } from "../../gate/results.js";
import { jsonText } from "../../output/print.js";
import { GIT_LOCATION_VARIABLES, hideTokens, omitEnv, TOKEN_VARIABLES } from "../../system/env.js";
import { tempFile } from "../../system/temp.js";
import { sessionStatus } from "../status.js";
import type { HookAnswer, HookCall, PlannedHook } from "./types.js";

const LINES_SHOWN = 20;

export async function runOwnHook(
  hook: PlannedHook,
  line: readonly string[],
  { scope, signal }: HookCall,
): Promise<HookAnswer> {
  const status = await sessionStatus(scope);
  if (!status.ok) return { failed: status.problem };
  const { root } = scope.repo;
  const capture = new Capture();
  const document = hideTokens(jsonText({ schema: 1, data: status.value }), scope.env);
  const input = openSync(tempFile("status.json", `${document}\n`), "r");
  const ending = await runProcess({
    line,
    cwd: root,
    env: {
      ...omitEnv(scope.env, [...TOKEN_VARIABLES, ...GIT_LOCATION_VARIABLES, "VINAYA_HOST"]),
      PATH: searchPath(root, "", scope.env.PATH),
      PWD: root,
      VINAYA_SESSION_HOOK: hook.on,
    },
    input,
    writes: false,
    capture,
    // The caller's signal comes first, and says that it was a timeout.
    timeoutMs: 2 ** 31 - 1,
    signal,
  }).finally(() => closeSync(input));
  if (ending.kind === "exited" && ending.code === 0) return {};
  const said = [...capture.findings.map(({ message }) => message), capture.output()].join("\n").trim();
  return { failed: problemOf(hook, ending, said.split("\n").slice(-LINES_SHOWN).join("\n").slice(-4000)) };
}

function problemOf({ name }: PlannedHook, ending: Ending, said: string): Problem {
  const how =
    ending.kind === "exited"
      ? `exited with ${ending.code}.`
      : ending.kind === "not-started"
        ? `did not run. ${ending.problem.message}`
        : `was ended by ${ending.kind === "killed" ? ending.signal : "Vinaya"}.`;
  return {
    code: "session-hook-failed",
    message: `The hook ${name} ${how}${said && ` It said:\n${said.replace(/^/gm, "  ")}`}`,
    hint: "Put right what it reports, or correct its entry in packs.work-session.hooks.",
  };
}
