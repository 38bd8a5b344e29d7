import { loggableCodes, openEventLog } from "../events/log.js";
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";
import { verdictOf } from "./answer.js";
import type { Payload } from "./payload.js";
import type { Ruling } from "./types.js";

/** Logs a denial or a question by its codes. A command or a message may hold a secret, so no text is kept. */
export function logRulings(
  repo: Repo,
  logs: Policy["logs"],
  env: Env,
  payload: Payload,
  rulings: readonly Ruling[],
): void {
  const verdict = verdictOf(rulings, payload);
  if (verdict !== "deny" && verdict !== "ask") return;
  const held = rulings.filter(({ answer }) => answer !== "note");
  const event = {
    kind: "agent",
    event: verdict === "deny" ? "denied" : "asked",
    agent: payload.agent,
    action: payload.action?.kind,
    payload: {
      checks: [...new Set(held.map(({ check }) => check))],
      codes: loggableCodes(held),
    },
  };
  const subject = { sha: repo.refs.get(`refs/heads/${repo.branch}`), branch: repo.branch };
  openEventLog(repo, env, "agent").append([event], subject, logs);
}
