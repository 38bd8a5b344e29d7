import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { isCommand } from "../policy/types.js";
import { onAbort } from "../system/interrupt.js";
import { onceEach } from "../system/once.js";
import type { PlannedCheck } from "./plan/check.js";
import type { Pace } from "./request.js";
import { type CheckResult, skipped } from "./results.js";

export type Judge = (planned: PlannedCheck, signal: AbortSignal) => Promise<CheckResult>;

/** Many checks wait more than they compute, so even a small machine runs this many at once. */
const LEAST_PARALLEL = 8;

/** Runs the checks of one run, several at a time, over any number of rounds. */
export class Schedule {
  readonly results = new Map<string, CheckResult>();
  readonly #stop = new AbortController();
  readonly #running = new Set<string>();
  readonly #takeSlot: () => Promise<() => void>;
  readonly #stopListening: () => void;

  constructor(
    private readonly pace: Pace,
    private readonly total: number,
    private readonly interrupt: AbortSignal,
  ) {
    setMaxListeners(0, this.#stop.signal);
    this.#stopListening = onAbort(interrupt, () => this.#stop.abort());
    this.#takeSlot = semaphore(pace.parallel ?? Math.max(LEAST_PARALLEL, availableParallelism()));
  }

  /** Aborts when the run is interrupted, or stops at its first failure. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  async round(checks: readonly PlannedCheck[], judge: Judge): Promise<void> {
    const byName = new Map(checks.map((planned) => [planned.check.name, planned]));
    const resultOf = onceEach(async (name): Promise<CheckResult | undefined> => {
      const planned = byName.get(name);
      if (planned === undefined) return this.results.get(name);
      const earlier = await Promise.all(planned.check.after.map(resultOf));
      const reason = planned.skipReason ?? (earlier.some(stoppedShort) ? "earlier-check-failed" : undefined);
      const result = reason === undefined ? await this.#runOne(planned, judge) : skipped(name, reason);
      this.results.set(name, result);
      return result;
    });
    // Every check must have ended before an error may leave, or its files and processes would be left behind.
    const outcomes = await Promise.allSettled([...byName.keys()].map(resultOf));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  close(): void {
    this.#stopListening();
  }

  async #runOne(planned: PlannedCheck, judge: Judge): Promise<CheckResult> {
    const { name, work } = planned.check;
    const { parallel, failFast, onProgress } = this.pace;
    const tell = (): void =>
      onProgress?.({ running: [...this.#running], done: this.results.size, total: this.total });
    // Built-in checks share one process, so they count only against a limit that was asked for.
    const release = isCommand(work) || parallel !== undefined ? await this.#takeSlot() : undefined;
    this.#running.add(name);
    tell();
    try {
      const result = await judge(planned, this.#stop.signal);
      if (failFast && result.refuses) this.#stop.abort();
      const cutShort = result.trouble?.outcome === "cancelled" && !this.interrupt.aborted;
      return cutShort ? skipped(name, "earlier-check-failed") : result;
    } finally {
      this.#running.delete(name);
      tell();
      release?.();
    }
  }
}

function stoppedShort(result: CheckResult | undefined): boolean {
  return result?.trouble !== undefined || result?.skipReason === "earlier-check-failed";
}

function semaphore(size: number): () => Promise<() => void> {
  const waiting: (() => void)[] = [];
  let free = size;
  const release = (): void => {
    const next = waiting.shift();
    if (next) next();
    else free++;
  };
  return async () => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    return release;
  };
}
