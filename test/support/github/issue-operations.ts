import { type StoredIssue, sameName } from "../forge/state.js";
import { shaped } from "./contract.js";
import {
  created,
  found,
  type Handler,
  invalid,
  names,
  notFound,
  onIssue,
  type Reply,
  refusal,
  type Scope,
} from "./replies.js";
import { commentResource, issueResource, timelineResource } from "./resources.js";

const LONGEST_BODY = 65_536;

function faultIn({ state, body = {} }: Scope): Reply | undefined {
  if ([...String(body.body ?? "")].length > LONGEST_BODY) {
    return invalid({ field: "body", message: `body is too long (maximum is ${LONGEST_BODY} characters)` });
  }
  if (body.milestone !== undefined && !state.milestones.some(({ number }) => number === body.milestone)) {
    return invalid({ field: "milestone", code: "invalid" });
  }
  const outsider = names(body.assignees).some((login) => state.outsiders.includes(login));
  return outsider ? invalid({ field: "assignees", code: "invalid" }) : undefined;
}

function listIssues({ state, query, page }: Scope): Reply {
  const { state: wanted = "open", labels, creator } = query;
  const issues = [...state.issues, ...state.pullRequests]
    .filter((issue) => wanted === "all" || (wanted === "open") === (issue.state === "open"))
    .filter((issue) => creator === undefined || sameName(issue.author ?? "", creator))
    .filter((issue) =>
      (labels?.split(",") ?? []).every((name) => issue.labels.some((own) => sameName(own, name))),
    )
    .sort((a, b) => b.number - a.number);
  return page(issues, (issue) => issueResource(state, issue));
}

function createIssue({ state, body: sent }: Scope): Reply {
  const { title = "", body = null, labels = [], assignees = [], milestone } = sent as Partial<StoredIssue>;
  const issue = state.addIssue({ title, body, createdAt: state.stamp() });
  if (!state.dropsLabels) {
    Object.assign(issue, { assignees, milestone });
    for (const label of labels) state.label(issue.number, state.viewer, label);
  }
  return created(issueResource(state, issue));
}

function updateComment({ state, params, body }: Scope): Reply {
  const comment = state.comments.find(({ id }) => id === Number(params.comment_id));
  if (comment === undefined) return notFound;
  // Whoever may write to the repository can edit anybody's comment.
  state.editComment(comment, String(body?.body));
  return found(commentResource(comment));
}

export const issueHandlers: Record<string, Handler> = {
  "issues/list-for-repo": listIssues,
  "issues/create": (scope) => faultIn(scope) ?? createIssue(scope),
  "issues/update": onIssue(
    (issue, scope) => faultIn(scope) ?? found(issueResource(scope.state, Object.assign(issue, scope.body))),
  ),
  "issues/create-comment": onIssue(({ number }, scope) => {
    const { state, body } = scope;
    return (
      faultIn(scope) ??
      created(commentResource(state.comment(number, state.viewer, String(body?.body), state.stamp())))
    );
  }),
  "issues/update-comment": (scope) => faultIn(scope) ?? updateComment(scope),
  "issues/list-milestones": ({ state, page }) =>
    page(
      state.milestones.filter((milestone) => milestone.state === "open"),
      (milestone) => shaped("milestone", milestone),
    ),
  "issues/remove-label": onIssue((issue, { state, params: { name = "" } }) => {
    if (!issue.labels.some((own) => sameName(own, name))) return refusal(404, "Label does not exist");
    state.unlabel(issue.number, state.viewer, name);
    return found(issue.labels.map((own) => shaped("label", { name: own })));
  }),
  "issues/get": onIssue((issue, { state }) => found(issueResource(state, issue))),
  "issues/list-comments": onIssue(({ number }, { state, query, page }) =>
    page(
      state.commentsOn(number).filter(({ updatedAt }) => updatedAt >= (query.since ?? "")),
      commentResource,
    ),
  ),
  "issues/list-events-for-timeline": onIssue(({ number }, { state, page }) => {
    const entries = [...state.labelEvents, ...state.comments].filter(({ issue }) => issue === number);
    return page(
      entries.sort((a, b) => a.createdAt.localeCompare(b.createdAt)),
      timelineResource,
    );
  }),
  "issues/add-labels": onIssue((issue, { state, body }) => {
    for (const label of names(body?.labels)) state.label(issue.number, state.viewer, label);
    return found(issue.labels.map((name) => shaped("label", { name })));
  }),
  "issues/add-assignees": onIssue((issue, { state, body }) => {
    // GitHub leaves out whoever cannot be assigned, and does not say so.
    const allowed = names(body?.assignees).filter((login) => !state.outsiders.includes(login));
    issue.assignees = [...new Set([...issue.assignees, ...allowed])];
    return created(issueResource(state, issue));
  }),
  "issues/get-label": ({ state, params }) => {
    const label = state.labels.find(({ name }) => sameName(name, params.name ?? ""));
    return label === undefined ? notFound : found(shaped("label", label));
  },
  "issues/create-label": ({ state, body }) => {
    const label = body as { name: string };
    if (state.labels.some(({ name }) => sameName(name, label.name))) {
      return invalid({ field: "name", code: "already_exists" });
    }
    state.labels.push(label);
    return created(shaped("label", label));
  },
};
