import type { CodeHelp, Facts, Finding } from "../../kit/index.js";

export const NO_PULL_REQUEST_CODES: Readonly<Record<"pr-unknown", CodeHelp>> = {
  "pr-unknown": {
    meaning: "A warning: the CI job does not say which pull request it is about.",
    cure: "Set `PR_NUMBER` in the job.",
  },
};

/** Elsewhere there is simply no pull request yet. */
export function withoutPullRequest({ stage }: Pick<Facts, "stage">): Finding<"pr-unknown">[] {
  if (stage !== "ci") return [];
  const message = "This run names no pull request, so none was judged.";
  return [{ code: "pr-unknown", severity: "warning", message, hint: "Set PR_NUMBER in the CI job." }];
}
