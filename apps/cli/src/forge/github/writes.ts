import type { PullRequest } from "../../../../../checks/kit/index.js";
import { type Failure, failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import type { Memo } from "../memo.js";
import type { Attachments, PullRequestEdit } from "../port.js";
import type { Answer, Api } from "./api.js";
import { type Reads, sameName, type Writes } from "./reads.js";
import * as shapes from "./shapes.js";

/** Whether GitHub may have carried the write out although it did not say so. */
const inDoubt = ({ problem }: Failure): boolean => problem.code === "forge-unreachable";

function holds(pull: PullRequest, edit: PullRequestEdit): boolean {
  const { title = pull.title, body = pull.body, base = pull.baseRef } = edit;
  return title.trim() === pull.title.trim() && body === pull.body && base === pull.baseRef;
}

/** No write is sent twice. When a reply is lost, a read finds out what happened. */
export function githubWrites(api: Api, reads: Reads, memo: Memo): Writes {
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

  async function addReviewers(number: number, names: readonly string[]): Promise<Outcome<unknown>> {
    const reviewers = names.filter((name) => !name.includes("/"));
    const teams = names.filter((name) => name.includes("/")).map((name) => name.slice(name.indexOf("/") + 1));
    return write(
      api.one(`request a review of #${number}`, shapes.pullRequest, (rest) =>
        rest.pulls.requestReviewers({ ...target, pull_number: number, reviewers, team_reviewers: teams }),
      ),
    );
  }

  return {
    async createPullRequest(request) {
      const created = await write(
        api.one("create the pull request", shapes.pullRequest, (rest) =>
          rest.pulls.create({ ...target, ...request }),
        ),
      );
      if (created.ok) return created;
      const duplicate = created.status === 422 && created.problem.message.includes("already exists");
      if (!duplicate && !inDoubt(created)) return created;

      const open = await reads.openFrom(request.head);
      const existing = open.ok ? open.value.find(({ baseRef }) => baseRef === request.base) : undefined;
      if (existing !== undefined && !duplicate && holds(existing, request)) return ok(existing);
      if (existing !== undefined || duplicate) {
        return failure(
          "pr-exists",
          `${request.head} already has an open pull request${existing ? `: ${existing.url}` : "."}`,
          `To change its text, run \`vinaya pr edit${existing ? ` ${existing.number}` : ""} --body-file <path>\`.`,
        );
      }
      const { code, message, hint } = created.problem;
      return failure(
        code,
        message,
        `${hint} That is safe: GitHub never opens a second one for the same branches.`,
      );
    },

    async updatePullRequest(number, edit) {
      const updated = await write(
        api.one(`update pull request #${number}`, shapes.pullRequest, (rest) =>
          rest.pulls.update({ ...target, pull_number: number, ...edit }),
        ),
      );
      if (updated.ok || !inDoubt(updated)) return updated;
      const live = await reads.freshPullRequest(number);
      return live.ok && live.value !== undefined && holds(live.value, edit) ? ok(live.value) : updated;
    },

    async attach(number, attachments) {
      const steps = { labels: addLabels, assignees: addAssignees, reviewers: addReviewers };
      for (const [kind, add] of Object.entries(steps)) {
        const names = attachments[kind as keyof Attachments];
        const added = names.length === 0 ? undefined : await add(number, names);
        if (added?.ok === false) return added;
      }
      return ok(undefined);
    },

    async ensureLabel(label) {
      const before = await reads.hasLabel(label.name);
      if (!before.ok) return before;
      if (before.value) return ok(false);
      const created = await write(
        api.one(`create the label ${label.name}`, shapes.labelName, (rest) =>
          rest.issues.createLabel({ ...target, ...label }),
        ),
      );
      if (created.ok) return ok(true);
      if (!inDoubt(created) && created.status !== 422) return created;
      // Either the reply was lost, or someone else made the label in the meantime.
      const after = await reads.hasLabel(label.name);
      return after.ok && after.value ? ok(inDoubt(created)) : created;
    },
  };
}
