import type { CodeHelp } from "../../../../checks/kit/index.js";

/** What `vinaya pr` and `vinaya issue` report, apart from the findings of checks. */
export const WRITE_CODES: Readonly<Record<string, CodeHelp>> = {
  "attach-failed": {
    meaning:
      "The pull request or Issue was written, but something that goes with it, such as a label, was not.",
    cure: "Do not create it again. Add what is missing as the message says.",
  },
  "body-not-utf8": {
    meaning: "The body is not UTF-8 text.",
    cure: "Save it as UTF-8.",
  },
  "body-too-long": {
    meaning: "The text is longer than the forge accepts.",
    cure: "Move the bulk into a file, and link to it.",
  },
  "branch-not-pushed": {
    meaning: "The forge does not have the branch of the pull request.",
    cure: "Push the branch first.",
  },
  "branch-stale": {
    meaning:
      "The branch is at one commit here and at another on the forge, so the checks would judge the wrong one.",
    cure: "Push or pull until the two agree.",
  },
  "brief-no-principals": {
    meaning: "The config on the default branch names no principals, and only a principal can freeze a brief.",
    cure: "List their logins under `principals`, and merge that.",
  },
  "brief-not-principal": {
    meaning: "The token's owner is no principal, so a brief that they posted would not count.",
    cure: "Have a principal run the command.",
  },
  "head-not-fetched": {
    meaning: "The pull request's head commit is not in this clone.",
    cure: "Run the fetch command that the message gives.",
  },
  "head-unknown": {
    meaning: "This clone has no commit on the branch that the pull request would come from.",
    cure: "Check the branch's name, and fetch it or commit to it.",
  },
  "issue-missing": {
    meaning: "The forge has no Issue of that number.",
    cure: "Check the number. That of a pull request does not count.",
  },
  "issue-task-taken": {
    meaning: "Another Issue already stands for that task of the tranche.",
    cure: "Edit that Issue, or give this one another task id.",
  },
  "milestone-unknown": {
    meaning: "No open Milestone has that title.",
    cure: "Correct the title, or create or reopen the Milestone.",
  },
  "pr-changed": {
    meaning: "The pull request changed while its evidence was being gathered, so nothing was written to it.",
    cure: "Run `vinaya pr report --push` again.",
  },
  "pr-freeze-failed": {
    meaning: "The pull request was opened, but the comment that freezes its body was not posted.",
    cure: "As its author, post the marker in the message as a comment of its own.",
  },
  "pr-missing": {
    meaning: "The forge has no pull request of that number, or no open one for the branch.",
    cure: "Check the number, or open one with `vinaya pr create`.",
  },
};
