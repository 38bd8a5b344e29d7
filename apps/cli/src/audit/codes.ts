import type { CodeHelp } from "../../../../checks/kit/index.js";

/** Why an audit could not run, or saw only part of what it asks about. */
export const AUDIT_CODES: Readonly<Record<string, CodeHelp>> = {
  "audit-history-missing": {
    meaning: "The clone lacks commits that an audit has to read, usually because it is shallow.",
    cure: "Run `git fetch --unshallow`. In CI, check out the whole history.",
  },
  "audit-branches-missing": {
    meaning: "The clone may not have all of origin's branches, so an audit can miss a dead one.",
    cure: "Run the fetch command that the message gives.",
  },
  "audit-check-unjudged": {
    meaning: "A check that an audit relies on gave no verdict.",
    cure: "Run that check with `--all-files --verbose` to see why.",
  },
  "audit-off-branch": {
    meaning: "The commit to audit is not on the default branch, as far as this clone knows.",
    cure: "Fetch that branch, or name a commit that is on it.",
  },
  "no-commit": {
    meaning: "`HEAD` has no commit yet, so there is nothing to audit.",
    cure: "Make the first commit.",
  },
};
