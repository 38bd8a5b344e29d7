// What these checks ask the forge. Each gives its answer, or the finding that says why there is none.
import type { Task } from "../../formats/task-branch.js";
import type { CheckContext, CodeHelp, Finding, Forge, Issue, Problem, PullRequest } from "../../kit/index.js";
import { findTask } from "../shared/task.js";

export const LOOKUP_CODES: Readonly<Record<"forge-lookup-failed", CodeHelp>> = {
  "forge-lookup-failed": {
    meaning: "The forge did not give something that the verdict depends on.",
    cure: "Remove the cause that the finding names, and run the check again.",
  },
};

export const TASK_CODES: Readonly<Record<"task-unresolved", CodeHelp>> = {
  "task-unresolved": {
    meaning: "The pull request comes from a task branch whose name matches no Issue.",
    cure: "Label and title the task's Issue to match, or move the work to a branch with the right name.",
  },
};

export function lookupFailed(
  what: string,
  { message, hint }: Omit<Problem, "code">,
): Finding<"forge-lookup-failed"> {
  return { code: "forge-lookup-failed", message: `Could not fetch ${what}. ${message}`, hint };
}

export async function livePullRequest(
  forge: Forge,
  number: number,
): Promise<PullRequest | Finding<"forge-lookup-failed">> {
  const pull = await forge.pullRequest(number);
  if (!pull.ok) return { ...pull.problem, code: "forge-lookup-failed" };
  const absent = { message: "The forge has none with that number.", hint: "Correct PR_NUMBER." };
  return pull.value ?? lookupFailed(`pull request #${number}`, absent);
}

export async function taskIssue(
  forge: Forge,
  task: Task,
): Promise<Issue | Finding<"forge-lookup-failed" | "task-unresolved">> {
  const found = await findTask(forge, task);
  if (!found.ok) return lookupFailed("the Issue of this branch's task", found.problem);
  if ("issue" in found.value) return found.value.issue;
  return { code: "task-unresolved", message: found.value.missing, hint: found.value.hint };
}

/** CI checks out no branch, so a job that does not set `BRANCH` would make every task look like other work. */
export async function headBranch(
  context: Pick<CheckContext, "branch" | "pullRequest">,
): Promise<string | undefined> {
  return context.branch ?? (await context.pullRequest())?.headRef;
}
