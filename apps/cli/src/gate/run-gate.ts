import { type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Bypass } from "../events/bypass.js";
import { openEventLog } from "../events/log.js";
import { loadPolicy } from "../policy/load.js";
import type { Policy } from "../policy/types.js";
import { now } from "../system/clock.js";
import { interruptible, onAbort, type StopSignal, signalExitCode } from "../system/interrupt.js";
import { needsWorker } from "./builtin/attempt.js";
import { WorkerHost } from "./builtin/worker-host.js";
import { execute } from "./execute.js";
import { logGateRun } from "./log-run.js";
import { asQueuedPullRequest } from "./merge-queue.js";
import type { Judged } from "./pack-work.js";
import { packWorkFor } from "./packs.js";
import { type Prepared, prepare, type Refused } from "./plan/prepare.js";
import { findSubjects } from "./plan/subjects.js";
import { pullRequestSource } from "./pull-request.js";
import type { GateRequest } from "./request.js";
import type { GateReport, GateRun } from "./results.js";
import { exitCodeOf, judgedRun, refusedRun } from "./runs.js";

/** Decides every run of a request, and runs and logs nothing. */
export async function planGate(
  asked: GateRequest,
  host?: WorkerHost,
): Promise<Outcome<(Prepared | Refused)[]>> {
  const request = await asQueuedPullRequest(asked);
  const subjects = await findSubjects(request);
  if (!subjects.ok) return subjects;
  const pullRequest = pullRequestSource(request);
  const runs: (Prepared | Refused)[] = [];
  for (const subject of subjects.value) {
    const run = await prepare(request, subject, pullRequest, {
      keepPolicy: host !== undefined && request.cache !== false,
      onSelected(checks, tree) {
        if (host && !request.replay && needsWorker(checks, tree, request)) host.warm();
      },
    });
    if (!run.ok) return run;
    if (!subject.refsOnly || "problems" in run.value || run.value.plan.length > 0)
      runs.push(await ownShare(run.value));
  }
  return ok(runs);
}

async function ownShare(run: Prepared | Refused): Promise<Prepared | Refused> {
  if ("problems" in run || run.request.shard === undefined) return run;
  return (await import("./shards.js")).shareOf(run, run.request.shard);
}

/**
 * Asks whether a change may go on, and logs the answer. A failure means that nothing was judged.
 * A refused config is a report, with exit code 2.
 */
export function runGate(request: GateRequest): Promise<Outcome<GateReport>> {
  return interruptible(async (interrupt) => {
    const host = new WorkerHost(request.env);
    const stopListening = onAbort(interrupt, () => request.forge.close());
    try {
      return await runGateOn(request, host, interrupt);
    } finally {
      stopListening();
      host.close();
    }
  }, request.signal);
}

/** The same, for a caller that asks many times, and so keeps the worker and listens for interrupts itself. */
export async function runGateOn(
  request: GateRequest,
  host: WorkerHost,
  interrupt: AbortSignal,
): Promise<Outcome<GateReport>> {
  let since = now();
  const report = (runs: GateRun[]): Outcome<GateReport> => {
    const interruptedBy: StopSignal | undefined = interrupt.reason;
    const exitCode = interruptedBy ? signalExitCode(interruptedBy) : exitCodeOf(runs);
    return ok({ stage: request.stage, runs, interruptedBy, exitCode });
  };
  const log = openEventLog(request.repo, request.env, request.loggedAs ?? request.stage);
  const logged = (run: GateRun, logs: Policy["logs"], escapes: Bypass[] = []): GateRun => {
    run.durationMs = Math.round(now() - since);
    since = now();
    const warning = logGateRun(log, run, logs, escapes);
    if (warning !== undefined) run.notes.push(warning);
    return run;
  };
  // Ctrl-C also ends the git commands in flight, and their failure is then no news.
  const planned = await planGate(request, host).catch((error) =>
    interrupt.aborted ? ok([]) : Promise.reject(error),
  );
  const prepared = planned.ok ? planned.value.flatMap((run) => ("problems" in run ? [] : [run])) : [];
  const packs = request.away ? [] : await packWorkFor(request, prepared);
  for (const pack of packs) {
    const refusal = await pack.before();
    if (refusal === undefined) continue;
    const loaded = await loadPolicy(request.repo.root, request);
    return report([logged(refusal, loaded.ok ? loaded.policy.logs : {})]);
  }
  if (!planned.ok) return interrupt.aborted ? report([]) : planned;

  const runs: GateRun[] = [];
  const ended: Prepared[] = [];
  for (const next of planned.value) {
    if ("problems" in next) {
      runs.push(logged(refusedRun(next), {}));
      continue;
    }
    let judged: Judged = { ...(await execute(next, host, interrupt)), escapes: [] };
    if (!interrupt.aborted) for (const pack of packs) judged = await pack.after(judged);
    const logs = request.history || request.away ? false : next.policy.logs;
    runs.push(logged(judgedRun(judged), logs, judged.escapes));
    ended.push(judged.run);
  }
  if (exitCodeOf(runs) === 0 && !interrupt.aborted) for (const pack of packs) await pack.passed(ended);
  return report(runs);
}
