import { hasName } from "../../../../../checks/formats/names.js";
import type { Outcome } from "../../../../../checks/kit/outcome.js";
import { type Answer, ignored } from "../failures.js";
import type { Memo } from "../memo.js";
import type { Api } from "./api.js";
import * as shapes from "./shapes.js";

interface Writer {
  /** Waits for a write, then forgets what the run had read. */
  write<T>(sent: Promise<Answer<T>>): Promise<Answer<T>>;
  addLabels(number: number, labels: readonly string[]): Promise<Outcome<unknown>>;
  addAssignees(number: number, logins: readonly string[]): Promise<Outcome<unknown>>;
}

/** What the writes to Issues, comments and pull requests share. */
export function writer(api: Api, memo: Memo): Writer {
  const { target } = api.site;

  const write: Writer["write"] = (sent) => memo.forgetAfter(sent);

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
    const left = logins.filter((login) => !hasName(assigned.value, login));
    if (left.length === 0) return assigned;
    return ignored(
      `assign #${number} to ${left.join(", ")}`,
      api.speaker,
      "Check the spelling, that they have access to the repository, and that you may assign people.",
    );
  }

  return { write, addLabels, addAssignees };
}
