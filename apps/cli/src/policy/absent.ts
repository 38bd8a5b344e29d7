import { type Failure, failure } from "../../../../checks/kit/index.js";
import { nearest } from "../system/nearest.js";
import { notSwitchedOn } from "./builtins.js";
import type { Policy } from "./types.js";

/** Why the policy has no check of that name. */
export function whyAbsent(unknown: string, policy: Policy): Failure {
  const off = policy.off.find(({ name }) => name === unknown);
  if (off !== undefined) {
    return failure(
      "check-off",
      `${unknown} is switched off in ${off.source}.`,
      "Remove that line to run it.",
    );
  }
  const dormant = notSwitchedOn(unknown);
  if (dormant !== undefined) return failure("check-off", dormant.message, dormant.hint);
  const meant = nearest(
    unknown,
    policy.checks.map(({ name }) => name),
  );
  const hint = meant ? `Did you mean ${meant}?` : "List the checks with: vinaya check --all --plan";
  return failure("check-unknown", `No check is named "${unknown}".`, hint);
}
