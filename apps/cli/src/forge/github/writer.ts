import { failure, type Outcome } from "../../../../../checks/kit/outcome.js";
import type { Memo } from "../memo.js";
import type { Answer, Api } from "./api.js";
import { sameName } from "./reads.js";
import * as shapes from "./shapes.js";

export interface Writer {
  /** Waits for a write, then forgets what the run had read. */
  write<T>(sent: Promise<Answer<T>>): Promise<Answer<T>>;
  addLabels(number: number, labels: readonly string[]): Promise<Outcome<unknown>>;
  addAssignees(number: number, logins: readonly string[]): Promise<Outcome<unknown>>;
}

/** What the writes to Issues, comments and pull requests share. */
export function writer(api: Api, memo: Memo): Writer {
  const { target } = api.site;

  async function write<T>(sent: Promise<Answer<T>>): Promise<Answer<T>> {
    const answer = await sent;
    memo.forget();
    return answer;
  }

  async function addLabels(number: number, labels: readonly string[]): Promise<Outcome<unknown>> {
    return write(
      api.one(`label #${number}`, shapes.labelNames, (rest) =>
        rest.issues.addLabels({ ...target, issue_number: number, labels: [...labels] }),
      ),
    );
  }

  async function addAssignees(number: number, logins: readonly string[]): Promise<Outcome<unknown>> {
    const assigned = await write(
      api.one(`assign #${number}`, shapes.assignees, (rest) =>
        rest.issues.addAssignees({ ...target, issue_number: number, assignees: [...logins] }),
      ),
    );
    if (!assigned.ok) return assigned;
    // GitHub reports success after leaving out whoever cannot be assigned.
    const ignored = logins.filter((login) => !assigned.value.some((other) => sameName(login, other)));
    if (ignored.length === 0) return assigned;
    return failure(
      "forge-rejected",
      `Could not assign #${number} to ${ignored.join(", ")}: GitHub ignored the request.`,
      "Check the spelling, that they have access to the repository, and that you may assign people.",
    );
  }

  return { write, addLabels, addAssignees };
}
