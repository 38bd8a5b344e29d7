import * as v from "valibot";
import type { Issue } from "../../../../../checks/kit/index.js";
import { type Failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { changeOnce, makeOnce, sameText, type Witness } from "../doubt.js";
import { ignored, noSuchIssue } from "../failures.js";
import type { Memo } from "../memo.js";
import type { ForgeClient, IssueEdit } from "../port.js";
import type { Api } from "./api.js";
import { additions, labelList, leftOut, peopleList } from "./attach.js";
import type { Projects } from "./projects.js";
import { refuseQuickActions } from "./quick-actions.js";
import * as shapes from "./shapes.js";

type Issues = Pick<
  ForgeClient,
  "issue" | "issuesLabelled" | "ownIssues" | "openMilestones" | "createIssue" | "updateIssue"
>;

const STATE_EVENTS = { open: "reopen", closed: "close" };

const attachments = ({ addLabels = [], addAssignees = [] }: IssueEdit) => ({
  labels: addLabels,
  assignees: addAssignees,
  reviewers: [],
});

export function gitlabIssues(api: Api, projects: Projects, memo: Memo, witness: Witness): Issues {
  const read = (number: number) =>
    projects.orAbsent(api.one(`read Issue #${number}`, shapes.issueRecord, { route: `issues/${number}` }));

  async function list(doing: string, query: Record<string, string>): Promise<Outcome<Issue[]>> {
    const found = await api.all(doing, shapes.issueRecord, { route: "issues", query });
    return found.ok ? ok(found.value.map(({ issue }) => issue)) : found;
  }

  /** What of the edit the Issue does not show, as the failure to report if GitLab says that it made it. */
  function unmet(live: shapes.IssueRecord, edit: IssueEdit): Failure | undefined {
    const { issue, milestoneId } = live;
    const shown = {
      title: sameText(edit.title ?? issue.title, issue.title),
      description: sameText(edit.body ?? issue.body, issue.body),
      state: (edit.state ?? issue.state) === issue.state,
      milestone: (edit.milestone ?? milestoneId) === milestoneId,
      labels: !edit.removeLabels?.some((name) => issue.labels.includes(name)),
    };
    const [field] = Object.entries(shown).find(([, same]) => !same) ?? [];
    if (field === undefined) return leftOut(api, `#${issue.number}`, live, attachments(edit));
    return ignored(
      `change the ${field} of #${issue.number}`,
      api.speaker,
      "Use a token whose role may change that.",
    );
  }

  return {
    issue: memo.of("issue", async (number: number) => {
      const found = await read(number);
      return found.ok ? ok(found.value?.issue) : found;
    }),
    issuesLabelled: memo.of("labelled", async (label: string) => {
      // To the filter, these two words mean "without labels" and "with some".
      const found = await list(
        `list the Issues labelled ${label}`,
        /^(none|any)$/i.test(label) ? {} : { labels: label },
      );
      return found.ok ? ok(found.value.filter(({ labels }) => labels.includes(label))) : found;
    }),
    ownIssues: memo.of("own-issues", () =>
      list("list the Issues that this token opened", { scope: "created_by_me" }),
    ),
    openMilestones: memo.of("milestones", () =>
      api.all("list the open milestones", shapes.milestone, {
        route: "milestones",
        query: { state: "active", include_ancestors: "true" },
      }),
    ),

    async createIssue({ title, body, milestone, ...names }) {
      const labels = refuseQuickActions(body) ?? labelList(names.labels);
      if (!labels.ok) return labels;
      const people = await peopleList(api, names.assignees);
      if (!people.ok) return people;
      const fields = {
        title,
        description: body,
        labels: labels.value,
        assignee_ids: people.value,
        milestone_id: milestone,
      };
      const send = () =>
        memo.forgetAfter(
          api.one("create the Issue", shapes.issueRecord, { method: "POST", route: "issues", body: fields }),
        );
      const isAlike = ({ issue }: shapes.IssueRecord) =>
        sameText(issue.title, title) && sameText(issue.body, body);
      const made = await makeOnce(witness, send, async () => {
        const call = { route: "issues", query: { per_page: "100" } };
        const newest = await api.one("list the newest Issues", v.array(shapes.issueRecord), call);
        return newest.ok ? ok(newest.value.filter(isAlike)) : newest;
      });
      return made.ok ? ok(made.value.issue) : made;
    },

    async updateIssue(number, edit) {
      const before = refuseQuickActions(edit.body ?? "") ?? (await read(number));
      if (!before.ok) return before;
      const live = before.value;
      if (live === undefined) return noSuchIssue(`#${number}`, api.site.target);
      if (unmet(live, edit) === undefined) return ok(live.issue);
      const added = await additions(api, live, attachments(edit));
      if (!added.ok) return added;
      const body = {
        ...added.value,
        title: edit.title,
        description: edit.body,
        state_event: edit.state && STATE_EVENTS[edit.state],
        milestone_id: edit.milestone,
        remove_labels: edit.removeLabels?.filter((name) => live.labels.includes(name)).join(",") || undefined,
      };
      const sent = await memo.forgetAfter(
        api.one(`update Issue #${number}`, shapes.issueRecord, {
          method: "PUT",
          route: `issues/${number}`,
          body,
        }),
      );
      const after = await changeOnce(
        sent,
        () => read(number),
        (now) => unmet(now, edit) === undefined,
      );
      return after.ok ? (unmet(after.value, edit) ?? ok(after.value.issue)) : after;
    },
  };
}
