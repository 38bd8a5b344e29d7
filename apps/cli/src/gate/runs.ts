// From what was decided and done to the runs of a report.
import type { Policy } from "../policy/types.js";
import { digest } from "../system/digest.js";
import type { Executed } from "./pack-work.js";
import type { Refused } from "./plan/prepare.js";
import { type CheckResult, type GateRun, ownResult } from "./results.js";

export function exitCodeOf(runs: readonly GateRun[]): number {
  if (runs.some((run) => run.configRefused)) return 2;
  return runs.some((run) => run.results.some((result) => result.refuses)) ? 1 : 0;
}

export function judgedRun({ run: { subject, snapshot, policy, split }, results, notes }: Executed): GateRun {
  return {
    branch: subject.branch,
    candidate: { kind: snapshot.kind, tree: snapshot.tree, head: snapshot.head },
    base: subject.refsOnly ? undefined : snapshot.base,
    results,
    policyChanges: policyChanges(policy),
    policyVersion: policy.version,
    policy,
    split,
    notes,
    durationMs: 0,
  };
}

export function refusedRun({ subject, frozen, problems }: Refused): GateRun {
  const result: CheckResult = {
    ...ownResult("config", problems),
    status: "error",
    trouble: { outcome: "invalid_input", reason: `errors:${problems.length}` },
  };
  const run = { branch: subject.branch, candidate: frozen, policyVersion: digest(problems) };
  return { ...run, results: [result], policyChanges: [], configRefused: true, notes: [], durationMs: 0 };
}

function policyChanges({ changes, off }: Policy): string[] {
  return [
    ...changes.map(({ name, source, verb }) => `${source} ${verb} ${name}`),
    ...off.map(({ name, source }) => `${source} switches off ${name}`),
  ];
}
