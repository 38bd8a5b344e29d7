import { Durations } from "./durations.js";
import type { Result } from "./runs.js";
import type { CheckFigures, Recovery, Ring } from "./types.js";

/** What one check did. */
export class CheckTally {
  readonly counts = { runs: 0, refusals: 0, errors: 0, advisory: 0, warned: 0, bypasses: 0, cached: 0 };
  waits = 0;
  /** Its results in the hooks that were not cached, and the time that they took. */
  readonly inHooks = { timed: 0, totalMs: 0 };
  readonly #byRing: Record<Ring, number> = { hooks: 0, "pull-request": 0, audits: 0, manual: 0 };
  readonly #durations = new Durations();

  add({ verdict, refusal, warned, cached, durationMs }: Result, ring: Ring): void {
    const { counts } = this;
    if (verdict === "cancelled") return;
    counts.runs += 1;
    if (cached) counts.cached += 1;
    if (warned) counts.warned += 1;
    if (refusal) {
      counts.refusals += 1;
      this.#byRing[ring] += 1;
      if (verdict === "error") counts.errors += 1;
    } else if (verdict === "wait") this.waits += 1;
    else if (verdict !== "pass") counts.advisory += 1;
    if (durationMs === null) return;
    this.#durations.add(durationMs);
    if (ring !== "hooks") return;
    this.inHooks.timed += 1;
    this.inHooks.totalMs += durationMs;
  }

  figures(name: string, inPolicy: boolean | null, recovery: Recovery): CheckFigures {
    const { count: timed, totalMs } = this.#durations;
    const spread = this.#durations.spread();
    const savedMs = Math.round(this.counts.cached * (spread.medianMs ?? 0));
    return {
      name,
      inPolicy,
      ...this.counts,
      refusalsByRing: this.#byRing,
      timed,
      ...spread,
      totalMs,
      savedMs,
      recovery,
    };
  }
}
