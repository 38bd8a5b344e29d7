// `vinaya check` with the rarer flags: plans, shards, reports and the comment.

import type { GateRequest } from "../gate/request.js";
import { planGate } from "../gate/run-gate.js";
import { refusedRun } from "../gate/runs.js";
import type { ReportFlags } from "../output/destinations.js";
import { planEntries, renderPlan } from "../output/plan.js";
import { printJson, printProblem, say } from "../output/print.js";
import { type CheckFlags, judge, readFlags, show } from "./check.js";
import { inRepo } from "./in-repo.js";
import { reportOn } from "./reporting.js";

type AllCheckFlags = CheckFlags & ReportFlags;

export async function checkFully(names: string[], hookArgs: string[], flags: AllCheckFlags): Promise<number> {
  const { format: _format, output: _output, comment: _comment, ...own } = flags;
  const { json = false } = flags;
  const question = readFlags(names, hookArgs, own, process.env);
  if (!question.ok) return printProblem(question.problem, { json });
  if (flags.plan) return inRepo(json, (repo, forge) => printPlan({ ...question.value, repo, forge }, flags));
  return reportOn(flags, (repo, forge) => judge({ ...question.value, repo, forge }));
}

async function printPlan(request: GateRequest, flags: CheckFlags): Promise<number> {
  const planned = await planGate(request);
  if (!planned.ok) return printProblem(planned.problem, { json: flags.json });
  const { stage, shard } = request;
  const refused = planned.value.filter((run) => "problems" in run);
  if (refused.length > 0) return show({ stage, runs: refused.map(refusedRun), exitCode: 2 }, flags);

  const runs = planned.value.filter((run) => "plan" in run);
  if (flags.json) {
    const checks = runs.flatMap((run) =>
      planEntries(run).map((entry) => ({ ...entry, branch: runs.length > 1 ? run.facts.branch : undefined })),
    );
    const described = runs.map(({ facts: { branch, head, base }, notes }) => ({
      branch,
      head,
      base: base && { name: base.name, id: base.id },
      notes,
    }));
    printJson({ checks, stage, runs: described, shard });
  } else say("stdout", runs.map((run) => renderPlan(run, flags.verbose)).join("\n\n") || "Nothing to judge.");
  return 0;
}
