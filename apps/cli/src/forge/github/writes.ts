import { type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import type { Memo } from "../memo.js";
import type { Attachments, ForgeClient } from "../port.js";
import { type Writes, writesOver } from "../writes.js";
import type { Api } from "./api.js";
import type { Reads } from "./reads.js";
import * as shapes from "./shapes.js";
import { writer } from "./writer.js";

export function githubWrites(api: Api, reads: Reads, memo: Memo): Writes & Pick<ForgeClient, "attach"> {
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
    ...writesOver({
      ...reads,
      product: "GitHub",
      createPull: (request) =>
        write(
          api.one("create the pull request", shapes.pullRequest, (rest) =>
            rest.pulls.create({ ...target, ...request }),
          ),
        ),
      updatePull: (number, edit) =>
        write(
          api.one(`update pull request #${number}`, shapes.pullRequest, (rest) =>
            rest.pulls.update({ ...target, pull_number: number, ...edit }),
          ),
        ),
      createLabel: (label) =>
        write(
          api.one(`create the label ${label.name}`, shapes.labelName, (rest) =>
            rest.issues.createLabel({ ...target, ...label }),
          ),
        ),
      isDuplicate: ({ status, problem }) => status === 422 && /already.exists/.test(problem.message),
      shows: (pull, { title = pull.title, body = pull.body }) =>
        title.trim() === pull.title.trim() && body === pull.body,
    }),

    async attach(number, attachments) {
      const steps = { labels: addLabels, assignees: addAssignees, reviewers: addReviewers };
      for (const [kind, add] of Object.entries(steps)) {
        const names = attachments[kind as keyof Attachments];
        const added = names.length === 0 ? undefined : await add(number, names);
        if (added?.ok === false) return added;
      }
      return ok(undefined);
    },
  };
}
