import type { CodeHelp, Facts, Finding } from "../../kit/index.js";

export const NO_PULL_REQUEST_CODES: Readonly<Record<"pr-unknown", CodeHelp>> = {
  "pr-unknown": {
    meaning: "A warning: the run does not say which pull request it is about.",
    cure: "Set `PR_NUMBER`.",
  },
};

const NONE_JUDGED = "This run names no pull request, so none was judged.";

/** Elsewhere there is simply no pull request yet. */
export function withoutPullRequest({ stage }: Pick<Facts, "stage">): Finding<"pr-unknown">[] {
  if (stage !== "ci") return [];
  return [
    { code: "pr-unknown", severity: "warning", message: NONE_JUDGED, hint: "Set PR_NUMBER in the CI job." },
  ];
}

/** For a check that runs only when it is asked for by name, where a quiet pass would read as leave to merge. */
export function nothingJudged(facts: Pick<Facts, "stage">, check: string): Finding<"pr-unknown">[] {
  if (facts.stage !== "manual") return withoutPullRequest(facts);
  const hint = `Name it: PR_NUMBER=<number> vinaya check ${check}`;
  return [{ code: "pr-unknown", severity: "warning", message: NONE_JUDGED, hint }];
}
