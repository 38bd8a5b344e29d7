import type { Problem } from "../../../../checks/kit/index.js";
import { type CheckResult, type GateReport, toWire } from "../gate/results.js";
import { onGitHubActions } from "../system/env.js";
import { annotation, appendSummary, fenced, reportToActions } from "./github.js";
import type { Outlet } from "./outlet.js";
import { colorsFor, printProblem, say, writeLine } from "./print.js";
import { HEADING, unjudgedSummary } from "./summary.js";
import { renderReport } from "./terminal.js";
import { asTyped } from "./text.js";

export type CheckJson = Omit<
  CheckResult,
  "refuses" | "trouble" | "version" | "fingerprint" | "basis" | "modified" | "cut"
> & {
  branch?: string;
};

interface ReportJson {
  checks: CheckJson[];
  stage: string;
  runs: { branch?: string; head?: string; base?: { name: string; id: string }; notes: string[] }[];
  interruptedBy?: string;
}

/** The `data` of `vinaya check --json`. Where a push has several runs, each check names its branch. */
export function reportJson({ stage, runs, interruptedBy }: GateReport): ReportJson {
  const checks = runs.flatMap((run) =>
    run.results.map(
      ({ name, status, exitCode, errors, durationMs, skipReason, output, advisory, cached, fixed }) => ({
        name,
        status,
        exitCode,
        errors: errors.map((finding) => ({
          ...finding,
          agent_recovery_prompt: asTyped(finding.agent_recovery_prompt),
        })),
        durationMs,
        skipReason,
        output,
        advisory,
        cached,
        fixed,
        branch: runs.length > 1 ? run.branch : undefined,
      }),
    ),
  );
  const described = runs.map(({ branch, candidate, base, notes }) => ({
    branch,
    head: candidate?.head?.id,
    base: base && { name: base.name, id: base.id },
    notes,
  }));
  return { checks, stage, runs: described, interruptedBy };
}

/** Where text for people goes. Git's own messages go to stderr, and a hook's belong with them. */
export function humanStream(stdoutTaken: boolean): Outlet {
  return stdoutTaken || process.env.VINAYA_HOST === "hook" ? "stderr" : "stdout";
}

/** Shows a report to a person. */
export function printReport(report: GateReport, stream: Outlet, verbose = false): void {
  say(stream, renderReport(report, colorsFor(stream), verbose));
}

/** On GitHub Actions, adds the annotations and the step summary. Elsewhere it does nothing. */
export function annotate(report: GateReport, stream: Outlet): void {
  if (onGitHubActions(process.env)) reportToActions(report, stream, process.env);
}

/** Says why nothing was judged, on the pull request's page too. Gives the exit code. */
export function printUnjudged(problem: Problem, json: boolean): number {
  if (onGitHubActions(process.env)) {
    writeLine("stderr", annotation("error", "vinaya", toWire("vinaya", problem)));
    appendSummary(`${HEADING}\n\n${unjudgedSummary(problem, fenced)}`, process.env);
  }
  return printProblem(problem, { json });
}
