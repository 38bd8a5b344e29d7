// Runs `scratch.setup` in a scratch checkout.
import { GitError } from "../../git/run.js";
import { GIT_LOCATION_VARIABLES, hideTokens, omitEnv, TOKEN_VARIABLES } from "../../system/env.js";
import type { GateRequest } from "../request.js";
import type { Ending } from "../results.js";
import { Capture } from "./capture.js";
import { runProcess } from "./subprocess.js";

const MOST_MINUTES = 30;
const LINES_SHOWN = 20;

export function installer(
  script: string,
  { repo, env }: GateRequest,
  signal: AbortSignal,
): (root: string) => Promise<void> {
  // An active Python environment is the user's, and installers would write to it.
  const withheld = [...TOKEN_VARIABLES, ...GIT_LOCATION_VARIABLES, "VIRTUAL_ENV"];
  return async (root) => {
    const capture = new Capture();
    const ending = await runProcess({
      line: ["sh", "-ec", script],
      cwd: root,
      env: { ...omitEnv(env, withheld), PWD: root },
      writes: true,
      capture,
      timeoutMs: MOST_MINUTES * 60_000,
      signal,
    });
    if (ending.kind === "exited" && ending.code === 0) return;
    const output = hideTokens(capture.output(), env).replaceAll(root, () => repo.root);
    const last = output.trimEnd().split("\n").slice(-LINES_SHOWN).join("\n");
    throw new GitError({
      code: "setup-failed",
      message: `scratch.setup ${how(ending)}.\n${last}`.trimEnd(),
      hint: "Correct scratch.setup in the config, so that it works in a fresh clone, and commit it.",
    });
  };
}

function how(ending: Ending): string {
  if (ending.kind === "exited") return `failed with exit code ${ending.code}`;
  if (ending.kind === "timeout") return `was stopped after ${MOST_MINUTES} minutes`;
  return ending.kind === "not-started" ? "could not be started" : "was ended by a signal";
}
