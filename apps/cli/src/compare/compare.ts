import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { openEventLog } from "../events/log.js";
import { logGateRun } from "../gate/log-run.js";
import type { GateReport } from "../gate/results.js";
import { refusedRun } from "../gate/runs.js";
import { loadTreePolicy } from "../policy/load.js";
import type { ConfigProblem } from "../policy/types.js";
import { now } from "../system/clock.js";
import { interruptible, type StopSignal, signalExitCode } from "../system/interrupt.js";
import { findBaselines } from "./baselines.js";
import { caveats } from "./caveats.js";
import { judgeCommit } from "./judge-commit.js";
import { compareChecks } from "./rows.js";
import { type OpenSide, openSides } from "./sides.js";
import type { Asking } from "./target-runs.js";
import type { Comparison, Side } from "./types.js";
import { exitCodeOf, resultsOf } from "./verdict.js";

interface CompareRequest extends Omit<Asking, "setup" | "allFiles"> {
  target: string;
  setup: boolean;
  onlyNew: boolean;
}

interface Compared {
  /** The verdict on the branch. */
  report: GateReport;
  /** Absent when the config was refused or the run was interrupted. */
  comparison?: Comparison;
}

/** Judges HEAD and the target, says whose each finding is, and logs one verdict: the one on HEAD. */
export function compare(request: CompareRequest): Promise<Outcome<Compared>> {
  return interruptible(async (interrupt) => {
    // Ctrl-C also ends the git commands in flight, and their failure is then no news.
    const compared = await compareSides(request, interrupt).catch((error) =>
      interrupt.aborted ? undefined : Promise.reject(error),
    );
    if (compared !== undefined && !interrupt.aborted) return compared;
    const interruptedBy: StopSignal = interrupt.reason;
    const exitCode = signalExitCode(interruptedBy);
    return ok({ report: { stage: request.stage, runs: [], interruptedBy, exitCode } });
  });
}

async function compareSides(request: CompareRequest, interrupt: AbortSignal): Promise<Outcome<Compared>> {
  const { target, onlyNew, setup: installed, ...rest } = request;
  const { repo, env, stage } = request;
  const started = now();
  const opened = await openSides(repo, env, target);
  if (!opened.ok) return opened;
  const sides = opened.value;
  const [ours, theirs] = await Promise.all([
    loadTreePolicy(repo.root, sides.branch.tree),
    loadTreePolicy(repo.root, sides.target.tree),
  ]);
  if (!ours.ok) return ok({ report: refusal(sides.branch, ours.problems, stage) });
  const { policy } = ours;
  const setup = installed ? policy.scratch.setup : undefined;
  if (installed && !setup?.trim()) {
    return failure(
      "setup-missing",
      "--setup was given, and the committed config has no scratch.setup.",
      "Add the command that installs your packages, such as scratch: { setup: npm ci }, and commit it.",
    );
  }

  const asking = { ...rest, setup, allFiles: true };
  interrupt.throwIfAborted();
  const repeatWith = [
    "--compare",
    target,
    ...(onlyNew ? ["--only-new"] : []),
    ...(installed ? ["--setup"] : []),
  ];
  const judged = await judgeCommit({
    ...asking,
    commit: sides.branch.commit,
    base: target,
    policy,
    repeatWith,
  });
  if (!judged.ok) return judged;
  const [run] = judged.value.runs;
  interrupt.throwIfAborted();
  if (run === undefined) throw new Error("A commit was judged, and there is no run.");
  const policies = { branch: policy, target: theirs.ok ? theirs.policy : undefined };
  const baselines = await findBaselines(asking, sides, policies, run.results, interrupt);
  if (!baselines.ok) return baselines;
  const checks = await compareChecks(repo, sides, {
    ...baselines.value,
    policy,
    results: run.results,
    installed,
  });
  interrupt.throwIfAborted();

  const notes = [...sides.notes, ...run.notes, ...(await caveats(checks, policy, sides))];
  if (!theirs.ok) notes.push(`The config of ${target} is not valid, so it was held to the branch's checks.`);
  const both = { branch: named(sides.branch), target: named(sides.target) };
  const comparison = { ...both, setup, lockfiles: sides.lockfiles, onlyNew, checks, notes };
  const verdict = { ...run, results: resultsOf(comparison), notes, durationMs: Math.round(now() - started) };
  const warning = logGateRun(openEventLog(repo, env, stage), verdict, policy.logs);
  if (warning !== undefined) notes.push(warning);
  return ok({ comparison, report: { stage, runs: [verdict], exitCode: exitCodeOf(comparison) } });
}

function named({ name, commit }: Side): Side {
  return { name, commit };
}

function refusal({ name, head }: OpenSide, problems: ConfigProblem[], stage: string): GateReport {
  const subject = { candidate: { kind: "commit", name: head.id }, branch: name } as const;
  const run = refusedRun({ subject, frozen: { kind: "commit", tree: head.tree, head }, problems });
  return { stage, runs: [{ ...run, notes: ["This is the config that HEAD holds."] }], exitCode: 2 };
}
