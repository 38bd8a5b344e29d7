// A shard's JSON report: that of any run, and what it takes to join it to the others. `verdict/` reads it.
import type { Outcome } from "../../../../../checks/kit/index.js";
import type { Shard } from "../../gate/request.js";
import type { GateReport } from "../../gate/results.js";
import { VERSION } from "../../system/self.js";
import { problemJson } from "../print.js";
import { reportJson } from "../report.js";

export function shardJson(verdict: Outcome<GateReport>, shard: Shard): object {
  const stamp = { shard, vinaya: VERSION, finishedAt: new Date().toISOString() };
  if (!verdict.ok) return { ...stamp, error: problemJson(verdict.problem) };
  const { runs } = verdict.value;
  const json = reportJson(verdict.value);
  const results = runs.flatMap((run) => run.results);
  return {
    ...stamp,
    ...json,
    checks: json.checks.map((check, at) => ({
      ...check,
      refuses: results[at]?.refuses,
      trouble: results[at]?.trouble,
    })),
    runs: runs.map(({ candidate, policyVersion, policyChanges, configRefused, split, durationMs }, at) => ({
      ...json.runs[at],
      candidate: candidate && { kind: candidate.kind, tree: candidate.tree },
      policyVersion,
      policyChanges,
      configRefused,
      split,
      durationMs,
    })),
  };
}
