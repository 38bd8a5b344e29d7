import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { onAbort } from "../system/interrupt.js";
import type { PlannedCheck } from "./plan.js";
import type { GateRequest } from "./request.js";
import { type CheckResult, skipped } from "./results.js";

type Pace = Pick<GateRequest, "parallel" | "failFast" | "onProgress">;

/** Many checks wait more than they compute, so even a small machine runs this many at once. */
const LEAST_PARALLEL = 8;

/** Carries out a plan, several checks at a time. Results come in the plan's order. */
export async function schedule(
  plan: readonly PlannedCheck[],
  execute: (planned: PlannedCheck, signal: AbortSignal) => Promise<CheckResult>,
  { parallel, failFast, onProgress }: Pace,
  interrupt: AbortSignal,
): Promise<CheckResult[]> {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const stopListening = onAbort(interrupt, () => stop.abort());
  const takeSlot = semaphore(parallel ?? Math.max(LEAST_PARALLEL, availableParallelism()));
  const running = new Set<string>();
  const total = plan.filter(({ skipReason }) => skipReason === undefined).length;
  let done = 0;

  async function runOne(planned: PlannedCheck): Promise<CheckResult> {
    const { name, work } = planned.check;
    if (planned.skipReason !== undefined) return skipped(name, planned.skipReason);
    // Built-in checks share one process, so they count against only a limit that was asked for.
    const release = work.kind === "builtin" && parallel === undefined ? undefined : await takeSlot();
    running.add(name);
    onProgress?.({ running: [...running], done, total });
    const result = await execute(planned, stop.signal);
    running.delete(name);
    onProgress?.({ running: [...running], done: ++done, total });
    if (failFast && result.refuses) stop.abort();
    release?.();
    const cutShort = result.trouble?.outcome === "cancelled" && !interrupt.aborted;
    return cutShort ? skipped(name, "earlier-check-failed") : result;
  }

  try {
    return await Promise.all(plan.map(runOne));
  } finally {
    stopListening();
    stop.abort();
  }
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
