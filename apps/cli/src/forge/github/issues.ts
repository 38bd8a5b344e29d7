import * as v from "valibot";
import { hasName } from "../../../../../checks/formats/names.js";
import type { Issue } from "../../../../../checks/kit/index.js";
import { type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { inDoubt, makeOnce, sameText, type Witness } from "../doubt.js";
import { noSuchIssue } from "../failures.js";
import type { Memo } from "../memo.js";
import type { ForgeClient, IssueEdit } from "../port.js";
import type { Api } from "./api.js";
import type { Reads } from "./reads.js";
import type { IssueRecord } from "./shapes.js";
import * as shapes from "./shapes.js";
import { writer } from "./writer.js";

type Issues = Pick<
  ForgeClient,
  "issue" | "issuesLabelled" | "ownIssues" | "openMilestones" | "createIssue" | "updateIssue"
>;

/** One request of an edit, and how to see whether the Issue already is as it asks. */
interface Step {
  done(live: IssueRecord & { issue: Issue }): boolean;
  send(): Promise<Outcome<unknown>>;
}

const issuesIn = (records: readonly IssueRecord[]): Issue[] => records.flatMap(({ issue }) => issue ?? []);

export function githubIssues(api: Api, reads: Reads, memo: Memo, witness: Witness): Issues {
  const { target } = api.site;
  const { write, addLabels, addAssignees } = writer(api, memo);

  const list = (doing: string, query: object) =>
    api.all(doing, shapes.issueRecord, "issues", { state: "all", ...query });
  const newest = () =>
    api.one("list the newest Issues", v.array(shapes.issueRecord), (rest) =>
      rest.issues.listForRepo({ ...target, state: "all", per_page: 100 }),
    );
  const read = (number: number) =>
    reads.orAbsent(
      api.one(`read Issue #${number}`, shapes.issueRecord, (rest) =>
        rest.issues.get({ ...target, issue_number: number }),
      ),
    );

  function mustBeIssue(
    found: Outcome<IssueRecord | undefined>,
    name: string,
  ): Outcome<IssueRecord & { issue: Issue }> {
    if (!found.ok) return found;
    if (found.value?.issue !== undefined) return ok({ ...found.value, issue: found.value.issue });
    return noSuchIssue(name, `${target.owner}/${target.repo}`);
  }

  function stepsOf(number: number, edit: IssueEdit): Step[] {
    const { title, body, state, milestone, addLabels: labels = [], addAssignees: logins = [] } = edit;
    const at = { ...target, issue_number: number };
    const fields: Step = {
      done: ({ issue, milestoneId }) =>
        sameText(title ?? issue.title, issue.title) &&
        (body ?? issue.body) === issue.body &&
        (state ?? issue.state) === issue.state &&
        (milestone ?? milestoneId) === milestoneId,
      send: () =>
        write(
          api.one(`update Issue #${number}`, shapes.issueRecord, (rest) =>
            rest.issues.update({ ...at, title, body, state, milestone }),
          ),
        ),
    };
    const removal = (name: string): Step => ({
      done: ({ issue }) => !hasName(issue.labels, name),
      send: () =>
        write(
          api.one(`take the label ${name} off #${number}`, shapes.labelNames, (rest) =>
            rest.issues.removeLabel({ ...at, name }),
          ),
        ),
    });
    return [
      fields,
      {
        done: ({ issue }) => labels.every((name) => hasName(issue.labels, name)),
        send: () => addLabels(number, labels),
      },
      ...(edit.removeLabels ?? []).map(removal),
      {
        done: ({ assignees }) => logins.every((login) => hasName(assignees, login)),
        send: () => addAssignees(number, logins),
      },
    ];
  }

  return {
    issue: memo.of("issue", async (number: number) => {
      const found = await read(number);
      return found.ok ? ok(found.value?.issue) : found;
    }),
    issuesLabelled: memo.of("labelled", async (label: string) => {
      // GitHub would read a name with a comma as two names.
      const found = await list(
        `list the Issues labelled ${label}`,
        label.includes(",") ? {} : { labels: label },
      );
      return found.ok ? ok(issuesIn(found.value).filter(({ labels }) => hasName(labels, label))) : found;
    }),
    ownIssues: memo.of("own-issues", async () => {
      const self = await witness.whoWrites();
      if (!self.ok) return self;
      const { login, wrote } = self.value;
      const named = await list("list the Issues that this token opened", {
        creator: login ?? "github-actions[bot]",
      });
      if (!named.ok) return named;
      // An App cannot learn its own name, so its Issues are found among the newest only.
      const recent = login === undefined ? await newest() : ok([]);
      if (!recent.ok) return recent;
      const own = issuesIn([...named.value, ...recent.value.filter(({ author }) => wrote(author))]);
      return ok(
        [...new Map(own.map((issue) => [issue.number, issue])).values()].sort((a, b) => b.number - a.number),
      );
    }),
    openMilestones: memo.of("milestones", () =>
      api.all("list the open milestones", shapes.milestone, "milestones"),
    ),

    async createIssue({ title, body, labels, assignees, milestone }) {
      const send = () =>
        write(
          api.one("create the Issue", shapes.issueRecord, (rest) =>
            rest.issues.create({
              ...target,
              title,
              body,
              labels: [...labels],
              assignees: [...assignees],
              milestone,
            }),
          ),
        );
      const isAlike = ({ issue }: IssueRecord) =>
        issue !== undefined && sameText(issue.title, title) && sameText(issue.body, body);
      const made = await makeOnce(witness, send, async () => {
        const recent = await newest();
        return recent.ok ? ok(recent.value.filter(isAlike)) : recent;
      });
      const created = mustBeIssue(made, "What GitHub created");
      return created.ok ? ok(created.value.issue) : created;
    },

    async updateIssue(number, edit) {
      // The same requests would change a pull request with that number, hence the read before the first.
      let live = mustBeIssue(await read(number), `#${number}`);
      for (const step of stepsOf(number, edit)) {
        if (!live.ok) return live;
        if (step.done(live.value)) continue;
        const sent = await step.send();
        if (!sent.ok && !inDoubt(sent)) return sent;
        live = mustBeIssue(await read(number), `#${number}`);
        if (!sent.ok && !(live.ok && step.done(live.value))) return sent;
      }
      return live.ok ? ok(live.value.issue) : live;
    },
  };
}
