import type { PullRequest } from "../../../../../checks/kit/index.js";
import { failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import type { Memo } from "../memo.js";
import type { Attachments, ForgeClient, PullRequestEdit } from "../port.js";
import type { Api } from "./api.js";
import { inDoubt } from "./doubt.js";
import type { Reads } from "./reads.js";
import * as shapes from "./shapes.js";
import { writer } from "./writer.js";

type Writes = Pick<ForgeClient, "createPullRequest" | "updatePullRequest" | "attach" | "ensureLabel">;

function holds(pull: PullRequest, edit: PullRequestEdit): boolean {
  const { title = pull.title, body = pull.body, base = pull.baseRef } = edit;
  return title.trim() === pull.title.trim() && body === pull.body && base === pull.baseRef;
}

/** No write is sent twice. When a reply is lost, a read finds out what happened. */
export function githubWrites(api: Api, reads: Reads, memo: Memo): Writes {
  const { target } = api.site;
  const { write, addLabels, addAssignees } = writer(api, memo);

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
