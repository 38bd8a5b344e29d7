import { resolve } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { GateRequest } from "../gate/request.js";
import type { GateReport } from "../gate/results.js";
import { planGate, refusedRun, runGate } from "../gate/run-gate.js";
import { isPush } from "../gate/subjects.js";
import { planEntries, renderPlan } from "../output/plan.js";
import { printJson, printProblem, say } from "../output/print.js";
import { showProgress } from "../output/progress.js";
import { annotate, printReport, printUnjudged, reportJson } from "../output/report.js";
import { type Env, onCi } from "../system/env.js";
import { readNamedFile } from "../system/files.js";
import { inRepo } from "./in-repo.js";

export interface CheckFlags
  extends Pick<
    GateRequest,
    | "base"
    | "messageFile"
    | "local"
    | "diffOnly"
    | "skipFull"
    | "allFiles"
    | "fix"
    | "cache"
    | "failFast"
    | "parallel"
  > {
  all?: boolean;
  staged?: boolean;
  worktree?: boolean;
  stage?: string;
  plan?: boolean;
  json?: boolean;
  verbose?: boolean;
}

type Question = Omit<GateRequest, "repo" | "forge">;

export async function check(names: string[], hookArgs: string[], flags: CheckFlags): Promise<number> {
  const { json = false } = flags;
  const question = readFlags(names, hookArgs, flags, process.env);
  if (!question.ok) return printProblem(question.problem, { json });

  return inRepo(json, async (repo, forge) => {
    const request: GateRequest = { ...question.value, repo, forge };
    if (flags.plan) return printPlan(request, flags);
    const progress = showProgress();
    const report = await runGate({ ...request, onProgress: progress.update }).finally(progress.stop);
    return report.ok ? show(report.value, flags) : printUnjudged(report.problem, json);
  });
}

function readFlags(names: string[], hookArgs: string[], flags: CheckFlags, env: Env): Outcome<Question> {
  const {
    all,
    staged,
    worktree,
    stage = impliedStage(flags, env),
    messageFile,
    plan,
    json: _json,
    verbose: _verbose,
    ...rest
  } = flags;
  if (names.length > 0 && all)
    return failure("usage", "Both --all and check names were given.", "Give one or the other.");
  if (names.length === 0 && !all && !plan) {
    return failure(
      "usage",
      "No check was named.",
      "Name the checks to run, or run them all: vinaya check --all",
    );
  }
  const message = messageFile === undefined ? undefined : readNamedFile(messageFile, "--message-file");
  if (message?.ok === false) return message;
  // A commit cannot be fixed, so by hand the fixes start from what is staged.
  const fixesByHand = flags.fix && (stage === "manual" || stage === "ci");
  return ok({
    ...rest,
    env,
    select: names.length > 0 ? { kind: "names", names } : { kind: "all" },
    stage,
    candidate: worktree ? { kind: "worktree" } : staged || fixesByHand ? { kind: "index" } : undefined,
    messageFile: messageFile && resolve(messageFile),
    hookArgs,
  });
}

function impliedStage({ messageFile, skipFull }: CheckFlags, env: Env): string {
  if (messageFile !== undefined) return "commit-msg";
  if (skipFull) return "pre-commit";
  if (isPush(env)) return "pre-push";
  return onCi(env) ? "ci" : "manual";
}

function show(report: GateReport, { json, verbose }: CheckFlags): number {
  // Git's own messages go to stderr, and a hook's belong with them.
  const stream = json || process.env.VINAYA_HOST === "hook" ? "stderr" : "stdout";
  if (json) printJson(reportJson(report));
  else printReport(report, stream, verbose);
  annotate(report, stream);
  return report.exitCode;
}

async function printPlan(request: GateRequest, flags: CheckFlags): Promise<number> {
  const planned = await planGate(request);
  if (!planned.ok) return printProblem(planned.problem, { json: flags.json });
  const { stage } = request;
  const refused = planned.value.filter((run) => "problems" in run);
  if (refused.length > 0) return show({ stage, runs: refused.map(refusedRun), exitCode: 2 }, flags);

  const runs = planned.value.filter((run) => "plan" in run);
  if (flags.json) {
    const checks = runs.flatMap((run) =>
      planEntries(run).map((entry) => ({ ...entry, branch: runs.length > 1 ? run.facts.branch : undefined })),
    );
    const described = runs.map(({ facts: { branch, head, base }, notes }) => ({ branch, head, base, notes }));
    printJson({ checks, stage, runs: described });
  } else say("stdout", runs.map(renderPlan).join("\n\n") || "Nothing to judge.");
  return 0;
}
