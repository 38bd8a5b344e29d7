// Issues, and the notes of Issues and merge requests.
import type { Thread } from "../../../apps/cli/src/forge/port.js";
import type { Reply } from "../forge/server.js";
import { applyFields, EDIT_FIELDS, FIELDS, interpret } from "./edits.js";
import { created, found, notFound, onEntry, type Route, refusal, route, type Scope } from "./replies.js";
import { issueResource, noteResource } from "./resources.js";

const LONGEST_NOTE = 1_000_000;

function listIssues({ state, query: { labels, scope }, page }: Scope): Reply {
  const has = (own: string[]) => {
    if (/^(none|any)$/i.test(labels ?? "")) return own.length > 0 === /any/i.test(labels ?? "");
    return (labels?.split(",") ?? []).every((name) => own.includes(name));
  };
  const issues = state.issues
    .filter((issue) => has(issue.labels) && (scope !== "created_by_me" || issue.author === state.viewer))
    .sort((a, b) => b.number - a.number);
  return page(issues, (issue) => issueResource(state, issue));
}

function createIssue(scope: Scope): Reply {
  const { state, body } = scope;
  if (!String(body.title ?? "").trim()) return refusal(400, { title: ["can't be blank"] });
  const issue = state.addIssue({ createdAt: state.stamp() });
  applyFields(issue, scope, { on: "issue", number: issue.number });
  return created(issueResource(state, issue));
}

function noteRoutes(on: Thread["on"], folder: string): Route[] {
  const list = onEntry(on, (_, { state, query, page }, thread) => {
    const notes = state.commentsOn(thread);
    return page(query.sort === "asc" ? notes : notes.reverse(), (note) => noteResource(state, note));
  });
  const create = onEntry(on, (_, { state, body }, thread) => {
    if (String(body.body).length > LONGEST_NOTE) return refusal(400, { note: ["is too long"] });
    return created(
      noteResource(state, state.comment(thread, state.viewer, interpret(state, body.body), state.stamp())),
    );
  });
  const update = onEntry(on, (_, { state, params, body }, thread) => {
    const note = state.commentsOn(thread).find(({ id }) => id === Number(params.note));
    if (note === undefined) return notFound("Note");
    state.editComment(note, interpret(state, body.body));
    return found(noteResource(state, note));
  });
  return [
    route("issues/list-comments", `GET ${folder}/:iid/notes`, list, {
      takes: ["sort", "order_by"],
      jobToken: on === "pull",
    }),
    route("issues/create-comment", `POST ${folder}/:iid/notes`, create, { takes: ["body"] }),
    route("issues/update-comment", `PUT ${folder}/:iid/notes/:note`, update, { takes: ["body"] }),
  ];
}

const getIssue = onEntry("issue", (issue, { state }) => found(issueResource(state, issue)));
const updateIssue = onEntry("issue", (issue, scope, thread) => {
  applyFields(issue, scope, thread);
  return found(issueResource(scope.state, issue));
});

export const entryRoutes: Route[] = [
  route("issues/list-for-repo", "GET issues", listIssues, { takes: ["labels", "scope"] }),
  route("issues/create", "POST issues", createIssue, { takes: [...FIELDS, "labels"] }),
  route("issues/get", "GET issues/:iid", getIssue),
  route("issues/update", "PUT issues/:iid", updateIssue, { takes: EDIT_FIELDS }),
  ...noteRoutes("issue", "issues"),
  ...noteRoutes("pull", "merge_requests"),
];
