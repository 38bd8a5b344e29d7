import type { CheckResult } from "../gate/results.js";
import type { Doubt } from "./types.js";

/** Each says what stands in the way, and how to clear it. */
export const DOUBTS: Readonly<Record<Doubt, string>> = {
  "branch-timed-out": "The check timed out on the branch.",
  "branch-could-not-run": "The check gave no verdict on the branch.",
  "target-timed-out": "The check timed out on the target. Raise its timeoutMs, or repair what it finds.",
  "target-could-not-run":
    "The check gave no verdict on the target. Make it run there, or repair what it finds.",
  "check-removed": "The branch no longer has this check.",
  "lockfiles-differ":
    "The lockfiles differ, and both sides ran on your installed packages. Set scratch.setup and add --setup.",
  "output-cut":
    "Part of the output was left out. Have the tool list every fault (for Biome, --max-diagnostics=none) and little else.",
  "count-rose":
    "The tool counts more faults than on the target, and no new line shows them. Have it list each.",
};

/** Why a result is no verdict on its side's files. */
export function doubtAbout(
  side: "branch" | "target",
  { status, skipReason }: CheckResult,
): Doubt | undefined {
  if (status === "timeout") return `${side}-timed-out`;
  return status === "error" || skipReason === "earlier-check-failed" ? `${side}-could-not-run` : undefined;
}
