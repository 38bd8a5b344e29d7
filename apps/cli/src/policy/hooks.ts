import { GIT_HOOKS } from "./stages.js";
import type { Policy } from "./types.js";

export const STANDING_HOOKS: readonly string[] = ["pre-commit", "pre-push"];

/** The git hooks that this policy has work for. The two standing ones are always among them. */
export function neededHooks(policy: Policy): string[] {
  const named = new Set(policy.checks.filter((check) => !check.ownWorkflow).flatMap((check) => check.stages));
  return GIT_HOOKS.filter(
    (hook) => STANDING_HOOKS.includes(hook) || named.has(hook) || policy.packHooks.includes(hook),
  );
}

/** Whether a pack has post-commit look for commits that were made past commit-msg. */
export function expectsReceipts(policy: Policy): boolean {
  return policy.packHooks.includes("post-commit") && neededHooks(policy).includes("commit-msg");
}

/** The hooks in which a pack has work that is no check. They run the gate only if a check names them. */
const SIDE_HOOKS: readonly string[] = ["prepare-commit-msg", "post-commit", "post-merge"];

export function hasSideWork(policy: Policy, hook: string): boolean {
  return SIDE_HOOKS.includes(hook) && policy.packHooks.includes(hook);
}

export function runsGate(policy: Policy, hook: string): boolean {
  return !hasSideWork(policy, hook) || policy.checks.some(({ stages }) => stages.includes(hook));
}

/** The record of what was installed. A repository that has it has adopted Vinaya. */
export const MANAGED_PATH = ".vinaya/managed.json";
