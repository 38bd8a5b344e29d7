import { asTyped } from "../output/text.js";
import type { ComparedCheck, Comparison } from "./types.js";
import { refusing } from "./verdict.js";

/** The `data` of `vinaya check --compare --json`. */
export function comparisonJson(comparison: Comparison): unknown {
  const { branch, target, setup = null, lockfiles, onlyNew, checks, notes } = comparison;
  return {
    branch,
    target,
    environment: { node: process.version, platform: process.platform, setup, differingLockfiles: lockfiles },
    onlyNew,
    checks: checks.map((check) => ({
      name: check.name,
      command: check.command ?? null,
      branchStatus: check.branch?.status ?? null,
      targetStatus: check.target?.status ?? null,
      control: check.control?.status ?? null,
      modified: modifiedBy(check),
      reused: check.reused,
      refuses: refusing(check, onlyNew).length > 0,
      skipReason: check.branch?.skipReason,
    })),
    findings: checks.flatMap(({ name, findings }) =>
      findings.map((finding) => ({
        ...finding,
        check: name,
        agent_recovery_prompt: asTyped(finding.agent_recovery_prompt),
      })),
    ),
    notes,
  };
}

export function modifiedBy({ branch, target, control }: ComparedCheck): string[] {
  return [...new Set([branch, target, control].flatMap((result) => result?.modified ?? []))].sort();
}
