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
