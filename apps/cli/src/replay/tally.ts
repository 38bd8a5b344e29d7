import { subjectOf } from "../../../../checks/formats/commit-message.js";
import type { Commit, Outcome } from "../../../../checks/kit/index.js";
import type { CheckResult, GateRun } from "../gate/results.js";
import { errorsFirst } from "../output/terminal.js";
import type { CheckTotals, Replay, ReplayedResult, Verdict } from "./types.js";

/** A check of the whole tree may repeat thousands of findings at every commit. */
const MOST_FINDINGS = 20;
const MOST_OUTPUT = 2000;
const MOST_NOTES = 20;

export function noVerdicts(name: string): CheckTotals {
  return { name, refused: 0, advisory: 0, unjudged: 0, warned: 0, passed: 0, skipped: 0, cached: 0 };
}

/** Adds what the gate said of one commit. */
export function tally(
  replay: Replay,
  commit: Commit,
  judged: Outcome<GateRun>,
  detailed: number = Infinity,
): void {
  const results: ReplayedResult[] = [];
  for (const totals of replay.checks) {
    const result = judged.ok ? judged.value.results.find(({ name }) => name === totals.name) : undefined;
    const verdict = result === undefined ? "unjudged" : verdictIn(result);
    totals[verdict]++;
    if (result?.cached) totals.cached++;
    if (result === undefined || verdict === "passed" || verdict === "skipped") continue;
    const isDetailed = totals[verdict] <= detailed;
    results.push(isDetailed ? kept(result, verdict) : { check: result.name, verdict, findings: [] });
  }
  for (const note of judged.ok ? judged.value.notes : []) {
    if (replay.notes.length < MOST_NOTES && !replay.notes.includes(note)) replay.notes.push(note);
  }

  const worst = (["refused", "unjudged", "advisory"] as const).find((one) =>
    results.some(({ verdict }) => verdict === one),
  );
  replay.totals.replayed++;
  replay.totals[judged.ok ? (worst ?? "passed") : "unjudged"]++;
  if (judged.ok && results.length === 0) return;
  replay.commits.push({
    sha: commit.id,
    subject: detached(subjectOf(commit.message).slice(0, 500)),
    merge: commit.parents.length > 1,
    results,
    problem: judged.ok ? undefined : judged.problem,
  });
}

function verdictIn({ status, refuses, errors }: CheckResult): Verdict {
  if (status === "skipped") return "skipped";
  if (status === "pass") return errors.length > 0 ? "warned" : "passed";
  if (status === "fail") return refuses ? "refused" : "advisory";
  return "unjudged";
}

function kept({ name, errors, output }: CheckResult, verdict: ReplayedResult["verdict"]): ReplayedResult {
  return {
    check: name,
    verdict,
    findings: errorsFirst(errors).slice(0, MOST_FINDINGS),
    omitted: errors.length > MOST_FINDINGS ? errors.length - MOST_FINDINGS : undefined,
    output: output && detached(output.slice(-MOST_OUTPUT)),
  };
}

/** A slice of a string keeps all of it alive. */
function detached(text: string): string {
  return Buffer.from(text).toString();
}
