import { existsSync } from "node:fs";
import { join } from "node:path";
import { shortList } from "../../../../checks/kit/index.js";
import { GitError } from "../git/run.js";
import type { WorkerHost } from "./builtin/worker-host.js";
import type { Surroundings } from "./command/attempt.js";
import { keepsFixes, Placement } from "./command/placement.js";
import type { Abandoned } from "./fix/abandoned.js";
import { guardIndex } from "./index-guard.js";
import { judgeOf } from "./judge.js";
import { inMergeQueue } from "./merge-queue.js";
import type { Executed } from "./pack-work.js";
import type { PlannedCheck } from "./plan/check.js";
import { type Prepared, prepare } from "./plan/prepare.js";
import { ownResult } from "./results.js";
import { nextRound } from "./rounds.js";
import { Schedule } from "./schedule.js";

/** Runs a plan: the fixers first, and then the other checks on what the fixers made of the candidate. */
export async function execute(first: Prepared, host: WorkerHost, interrupt: AbortSignal): Promise<Executed> {
  const left = await leftByEarlierRuns(first);
  if (left?.refusal) return { run: first, results: [ownResult("index", [left.refusal])], notes: left.notes };
  const notes = new Set([...(left?.notes ?? []), ...first.notes]);
  const places = new Placement(first);
  const around: Surroundings = { places, note: (text) => void notes.add(text), keepFixes: keepsFixes(first) };
  const schedule = new Schedule(first.request, first.plan.length, interrupt);
  const { results } = schedule;
  const leavesReceipts = first.snapshot.kind === "index" && first.policy.packs.includes("work-session");
  const receipts = leavesReceipts ? await import("../testing/gate-receipts.js") : undefined;
  const pendingIn = (now: Prepared): PlannedCheck[] => {
    const pending = now.plan.filter(({ check }) => !results.has(check.name));
    return receipts?.readyAmong(pending, now) ?? pending;
  };

  let run = first;
  try {
    for (let round = nextRound(pendingIn(run)); round.length > 0; round = nextRound(pendingIn(run))) {
      const judge = judgeOf(run, host, around, interrupt);
      await schedule.round(round, receipts?.recording(judge.result, run, around) ?? judge.result);
      judge.save();
      if (round.some(({ check }) => results.get(check.name)?.fixed)) {
        const before = run;
        run = await lookAgain(run);
        await receipts?.carryOver(
          before,
          run,
          round.flatMap(({ check }) => results.get(check.name)?.fixed ?? []),
        );
      }
      places.turnTo(run);
    }
    // A fixer has not yet passed the files that it wrote. Asking it now, while they are at hand, spares the push.
    const unproven = run.plan.filter(
      ({ check, skipReason }) =>
        check.perFile && check.inputs && !skipReason && results.get(check.name)?.fixed,
    );
    const going = run.request.cache !== false && [...results.values()].every(({ refuses }) => !refuses);
    for (const planned of going ? unproven : []) {
      await judgeOf(run, host, { ...around, keepFixes: false }, interrupt).result(planned, schedule.signal);
      places.turnTo(run);
    }
  } finally {
    schedule.close();
    await places.close();
  }
  const ordered = first.plan.flatMap(({ check }) => results.get(check.name) ?? []);
  const heldBack = ordered.filter(({ skipReason }) => skipReason === "earlier-check-failed");
  if (heldBack.length > 0 && !ordered.some(({ refuses }) => refuses) && !interrupt.aborted) {
    const names = shortList(heldBack.map(({ name }) => name));
    notes.add(`Not judged: ${names}. A check in \`after\` failed, and is advisory or waived.`);
  }
  return {
    run,
    results: [
      ...(await guardIndex(first, run, ordered)),
      ...(guardsPolicy(run) && !interrupt.aborted
        ? await (await import("./policy-guard.js")).guardPolicy(run)
        : []),
    ],
    notes: [...notes],
  };
}

/** A queued change was held to this on its pull request. Of several shards, the first does it. */
function guardsPolicy({ request: { stage, select, env, shard } }: Prepared): boolean {
  return stage === "ci" && select.kind === "all" && !inMergeQueue(env) && (shard?.index ?? 1) === 1;
}

async function leftByEarlierRuns(run: Prepared): Promise<Abandoned | undefined> {
  const { repo, replay } = run.request;
  const anyJournal = !replay && existsSync(join(repo.gitDir, "vinaya", "journal"));
  return anyJournal ? (await import("./fix/abandoned.js")).abandonedFixes(run) : undefined;
}

async function lookAgain({ request, subject, pullRequest, policy }: Prepared): Promise<Prepared> {
  const again = await prepare(request, subject, pullRequest, { policy });
  if (!again.ok) throw new GitError(again.problem);
  if ("problems" in again.value) throw new Error("A policy that was accepted has been refused.");
  return again.value;
}
