import { type LoggedEvent, textOf } from "../events/event.js";
import { GIT_HOOKS } from "../policy/stages.js";
import type { Ring, Some, Totals } from "./types.js";

/** When, where and by whom an event was logged. */
export interface Seen {
  time: number;
  runId: string;
  repo: string | null;
  branch: string | null;
  sha: string | null;
  pr: unknown;
  role: string;
  host: string;
  stage: string;
  ring: Ring;
}

export function textIn(value: unknown): string | null {
  return textOf(value) ?? null;
}

export function millisecondsIn(value: unknown): number | null {
  return typeof value === "number" && value >= 0 && value < 2 ** 40 ? Math.round(value) : null;
}

export function seenIn({ meta, subject }: LoggedEvent, time: number): Seen {
  const [host, stage] = [textIn(meta.host) ?? "cli", textIn(meta.stage) ?? "manual"];
  return {
    time,
    runId: textIn(meta.run_id) ?? "",
    repo: textIn(meta.repo),
    branch: textIn(subject.branch),
    sha: textIn(subject.sha),
    pr: subject.pr,
    role: textIn(subject.role) ?? "unattributed",
    host,
    stage,
    ring: ringOf(stage, host),
  };
}

/** The stage comes first: a hook that another runner starts has the host `cli`. */
function ringOf(stage: string, host: string): Ring {
  if (stage === "audit") return "audits";
  if (stage === "ci" || stage === "write" || host === "ci") return "pull-request";
  return stage === "agent" || host === "hook" || GIT_HOOKS.includes(stage) ? "hooks" : "manual";
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function some<T>(all: readonly T[], most: number): Some<T> {
  return { items: all.slice(0, most), more: Math.max(0, all.length - most) };
}

export function noTotals(): Totals {
  return { runs: 0, refusedRuns: 0, refusals: 0, bypasses: 0, durationMs: 0 };
}

export function entryOf<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** Keeps a map short by dropping what was put in first. */
export function keepLatest(map: Map<unknown, unknown>, most: number): void {
  if (map.size <= 2 * most) return;
  for (const key of [...map.keys()].slice(0, -most)) map.delete(key);
}

/** An order of names that is the same in every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
