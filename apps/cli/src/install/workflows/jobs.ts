// The jobs that a policy calls for, whichever forge runs them.
import { shellWord } from "../../../../../checks/kit/index.js";
import type { Policy, ResolvedCheck } from "../../policy/types.js";

export const GATE = "vinaya check --all --diff-only";
export const SCHEDULED_AUDITS = "vinaya audit dead-branches doc-drift";
/** `BEFORE` is the branch's former tip. It names no commit after a first or a forced push. */
export const MEMORY_MERGED =
  'BASE_SHA="$(git rev-parse --quiet --verify "$BEFORE^{commit}")" vinaya check memory-merged';
export const REVIEW_GATE = "review-gate";

export interface Jobs {
  checks: boolean;
  bodyChecks: ResolvedCheck[];
  review?: ResolvedCheck;
  directPush: boolean;
  memoryMerged: boolean;
  scheduledAudits: boolean;
}

export function jobsOf(policy: Policy): Jobs {
  const listed = (name: string): boolean => policy.ci.workflows.includes(name);
  return {
    checks: listed("checks"),
    bodyChecks: listed("body-checks") ? policy.checks.filter(isBodyCheck) : [],
    review: listed("review") ? policy.checks.find(({ name }) => name === REVIEW_GATE) : undefined,
    directPush: listed("audits") && policy.audits.directPush,
    memoryMerged: listed("audits") && policy.checks.some(({ name }) => name === "memory-merged"),
    scheduledAudits: listed("audits") && policy.asyncAudits,
  };
}

export function hasJobs({ bodyChecks, ...others }: Jobs): boolean {
  return bodyChecks.length > 0 || Object.values(others).some(Boolean);
}

/** A check that `--all` leaves out, and that reads the pull request's body. */
export function isBodyCheck({ name, ownWorkflow, validates, env }: ResolvedCheck): boolean {
  if (!ownWorkflow || name === REVIEW_GATE) return false;
  return validates === undefined ? "PR_BODY" in env || "PR_BODY_FILE" in env : validates === "body";
}

export function gateChecks({ checks }: Policy): ResolvedCheck[] {
  return checks.filter(({ stages, ownWorkflow }) => stages.includes("ci") && !ownWorkflow);
}

export function commandFor({ name }: ResolvedCheck): string {
  return `vinaya check ${shellWord(name)}`;
}

export function commentFlag({ ci }: Policy): string {
  return ci.comment ? " --comment" : "";
}

/** Each check under a key that both forges take for a job's. Two names may differ in punctuation alone. */
export function byJobKey(checks: readonly ResolvedCheck[]): [string, ResolvedCheck][] {
  const keyed = new Map<string, ResolvedCheck>();
  for (const check of checks) {
    const words = check.name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    const stem = `check-${words.slice(-80).replace(/^-/, "")}`;
    let key = stem;
    for (let count = 2; keyed.has(key); count++) key = `${stem}-${count}`;
    keyed.set(key, check);
  }
  return [...keyed];
}
