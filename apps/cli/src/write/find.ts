import { failure, type Issue, type Outcome, ok, type PullRequest } from "../../../../checks/kit/index.js";
import type { Clone } from "./clone.js";
import { checkedOutBranch } from "./head.js";

/** The pull request with that number, as it is now, or else the open one of the checked-out branch. */
export async function findPullRequest(
  { repo, forge }: Clone,
  number?: number,
): Promise<Outcome<PullRequest>> {
  if (number !== undefined) {
    const found = await forge.freshPullRequest(number);
    return present(found, `There is no pull request #${number}.`, "Check the number.");
  }
  const branch = checkedOutBranch(repo, "give the pull request's number");
  if (!branch.ok) return branch;
  return present(
    await forge.openPullRequestFor(branch.value),
    `${branch.value} has no open pull request.`,
    "Give a pull request's number, or open one with: vinaya pr create --fill",
  );
}

export async function findIssue({ forge }: Clone, number: number): Promise<Outcome<Issue>> {
  const found = await forge.issue(number);
  if (!found.ok) return found;
  if (found.value !== undefined) return ok(found.value);
  const hint = "Check the number. For a pull request, use `vinaya pr edit`.";
  return failure("issue-missing", `There is no Issue #${number}.`, hint);
}

function present(
  found: Outcome<PullRequest | undefined>,
  message: string,
  hint: string,
): Outcome<PullRequest> {
  if (!found.ok) return found;
  return found.value === undefined ? failure("pr-missing", message, hint) : ok(found.value);
}
