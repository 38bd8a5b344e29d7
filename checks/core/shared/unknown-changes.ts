import type { CodeHelp, Finding } from "../../kit/index.js";

const CURE =
  "Fetch the base branch with its history (git fetch --unshallow in a shallow clone), or name the base with --base <ref>.";

export const UNKNOWN_CHANGES_CODES: Readonly<Record<"changes-unknown", CodeHelp>> = {
  "changes-unknown": {
    meaning: "A warning: no base shares history with the branch, so the check had no changes to judge.",
    cure: CURE,
  },
};

/** Every check words this alike, so that the terminal shows it once. */
export const unknownChanges: Finding<"changes-unknown"> = {
  code: "changes-unknown",
  severity: "warning",
  message: "No base was found to compare with, so the changed files are unknown and were not judged.",
  hint: CURE,
};
