import { setTimeout as sleep } from "node:timers/promises";
import type { Finding } from "../../../../../checks/kit/index.js";
import type { Scope } from "../../session/scope.js";
import type { Ruling, Scene } from "../types.js";

const FORGE_WAIT_MS = 10_000;

export function scopeOf({ here, env }: Scene): Scope {
  return { ...here, env };
}

export function notes(findings: readonly Finding[], check = "work-session"): Ruling[] {
  return findings.map((finding) => ({ ...finding, check, answer: "note" }));
}

/** The agent waits for this, so a slow forge is left behind. What it has not taken stays queued. */
export async function sendBriefly(scope: Scope): Promise<Ruling[]> {
  const { sendQueue } = await import("../../session/send.js");
  const sent = await Promise.race([sendQueue(scope), sleep(FORGE_WAIT_MS, undefined, { ref: false })]);
  return notes([...(sent?.findings ?? []), ...(sent?.failed ? [sent.failed] : [])]);
}
