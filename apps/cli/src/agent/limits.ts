import type { Env } from "../system/env.js";
import type { Action } from "./types.js";

export const MOST_PAYLOAD_MB = 16;
/** Parsed, each takes some fifty times the room of its text. */
export const MOST_PAYLOAD_VALUES = 1_000_000;
export const MOST_PATCHED_FILES = 10_000;

/** What the agents' settings allow the hook, in seconds. At a stop, a start or an end it runs the whole gate. */
export const INSTALLED_TIMEOUT = { call: 60, gate: 600 } as const;

/** The most that Codex gives a hook at a session's end, in seconds. It warns of a setting that asks for more. */
export const CODEX_END_TIMEOUT = 3;

/** An agent lets a call through when its hook runs out of time, so the hook gives up well before. */
export function deadlineMs(kind: Action["kind"], asked: string | undefined): number {
  const most = INSTALLED_TIMEOUT[["stop", "start", "end"].includes(kind) ? "gate" : "call"] * 750;
  return Number(asked) > 0 ? Math.min(Number(asked), most) : most;
}

/** The installed script must tell a denial from a Vinaya that cannot run, and both would exit with 2. */
export const DENIED_TO_SCRIPT = 3;

export function startedByScript(env: Env): boolean {
  return env.VINAYA_AGENT_SCRIPT === "1";
}
