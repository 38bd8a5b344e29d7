import type { Outcome, Problem } from "../../../../../checks/kit/index.js";
import { type CheckResult, type GateReport, toWire } from "../../gate/results.js";

/** A check's result, and its branch where a push has several. */
export type Case = CheckResult & { branch?: string };

/** What a report lists. A run with no verdict gets a case named `vinaya` that says so, lest it look clean. */
export function casesOf(verdict: Outcome<GateReport>): Case[] {
  if (!verdict.ok) return [noVerdict(verdict.problem)];
  const { runs, interruptedBy } = verdict.value;
  const cases = runs.flatMap(({ results, branch }) =>
    results
      .filter(({ skipReason }) => skipReason !== "other-shard")
      .map((result): Case => ({ ...result, branch: runs.length > 1 ? branch : undefined })),
  );
  if (interruptedBy === undefined) return cases;
  const message = `The run was interrupted by ${interruptedBy}.`;
  return [noVerdict({ code: "interrupted", message, hint: "Run it again." }), ...cases];
}

function noVerdict(problem: Problem): Case {
  const errors = [toWire("vinaya", { ...problem, message: `There is no verdict. ${problem.message}` })];
  return { name: "vinaya", status: "error", exitCode: null, errors, durationMs: 0, refuses: true };
}

export function couldNotJudge({ status }: Case): boolean {
  return status === "error" || status === "timeout";
}

/** Gives each call a number: how often it has been called with that key, from 1. */
export function counter(): (key: string) => number {
  const seen = new Map<string, number>();
  return (key) => {
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count;
  };
}
