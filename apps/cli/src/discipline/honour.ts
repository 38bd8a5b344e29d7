import type { Prepared } from "../gate/plan/prepare.js";
import type { CheckResult, WireFinding } from "../gate/results.js";
import { INDEX_STAGES } from "../policy/stages.js";
import { type Escape, type Grant, grantsFor } from "./grants.js";

/** The checks whose findings a grant lifts, and what in a finding it has to name. */
const LIFTED: Readonly<Record<string, { name: Escape; subject: "commit" | "file" }>> = {
  "wip-push": { name: "allow-wip-push", subject: "commit" },
  "conflict-markers": { name: "allow-conflict-markers", subject: "file" },
};

/** Turns the errors that a grant covers into warnings, and adds to `used` the grants that this hook uses up. */
export function honourGrants(run: Prepared, result: CheckResult, used: Grant[]): CheckResult {
  const rule = Object.hasOwn(LIFTED, result.name) ? LIFTED[result.name] : undefined;
  if (rule === undefined || result.status !== "fail" || !result.refuses) return result;
  const { repo, stage } = run.request;
  const grants = grantsFor(repo, rule.name);
  const stages = run.policy.checks.find(({ name }) => name === result.name)?.stages;
  const neededAgain =
    stage !== "commit-msg" && INDEX_STAGES.includes(stage) && stages?.includes("commit-msg");

  const errors = result.errors.map((finding): WireFinding => {
    const covering = grants.filter(({ subjects }) => subjects.includes(finding[rule.subject] ?? ""));
    if (finding.severity !== "error" || covering.length === 0) return finding;
    if (!neededAgain) used.push(...covering);
    return {
      ...finding,
      severity: "warning",
      agent_recovery_prompt: `Nothing is needed: the command's comment # ${rule.name} lets this through once.`,
      bypass: { kind: result.name, mechanism: "comment" },
    };
  });
  if (errors.some(({ severity }) => severity === "error")) return { ...result, errors };
  return { ...result, status: "pass", exitCode: 0, errors, refuses: false, trouble: undefined };
}
