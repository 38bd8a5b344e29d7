import type { Reply } from "../forge/server.js";
import { newestFirst, type StoredPullRequest } from "../forge/state.js";
import { applyFields, EDIT_FIELDS, FIELDS } from "./edits.js";
import { created, found, onEntry, type Route, refusal, route, type Scope } from "./replies.js";
import {
  diffResource,
  listedMergeRequest,
  mergeRequestResource,
  projectId,
  userResource,
} from "./resources.js";

const onPull = (handle: Parameters<typeof onEntry<StoredPullRequest>>[1]) => onEntry("pull", handle);

function list({ state, query, page }: Scope): Reply {
  const { state: wanted = "all", source_branch: branch } = query;
  if (!["all", "opened", "closed", "merged"].includes(wanted)) {
    return { status: 400, body: { error: "state does not have a valid value" } };
  }
  const pulls = state.pullRequests
    .filter((pull) => wanted === "all" || wanted.startsWith(pull.state))
    .filter((pull) => branch === undefined || state.headOf(pull.head).branch === branch);
  const sorted = newestFirst(pulls, query.order_by === "updated_at");
  return page(query.sort === "asc" ? sorted.reverse() : sorted, (pull) => listedMergeRequest(state, pull));
}

function create(scope: Scope): Reply {
  const { state, repository, body } = scope;
  const [branch, base] = [String(body.source_branch), String(body.target_branch)];
  const fromFork = repository !== state.repository;
  if (fromFork && body.target_project_id !== projectId(state, state.repository.owner)) {
    throw new Error("This merge request would be opened in the fork itself.");
  }
  if (repository.tip(branch) === undefined) return refusal(400, { source_branch: ["does not exist"] });
  if (state.repository.tip(base) === undefined) return refusal(400, { target_branch: ["does not exist"] });
  const head = fromFork ? `${repository.owner}:${branch}` : branch;
  const twin = state.pullRequests.find(
    (pull) => pull.state === "open" && pull.base === base && pull.head === head,
  );
  if (twin !== undefined) {
    return refusal(409, [
      `Another open merge request already exists for this source branch: !${twin.number}`,
    ]);
  }
  const pull = state.addPullRequest({ head });
  applyFields(pull, scope, { on: "pull", number: pull.number });
  return created(mergeRequestResource(state, pull));
}

function ofCommit({ state, params, page }: Scope): Reply {
  const links = state.commitLinks.filter(({ commit }) => commit === params.sha);
  for (const link of links) link.asksLeft -= 1;
  const shown = links.filter(({ asksLeft }) => asksLeft <= 0).map(({ pull }) => pull);
  const pulls = state.pullRequests.filter(({ number }) => shown.includes(number));
  return page(pulls, (pull) => listedMergeRequest(state, pull));
}

const get = onPull((pull, { state }) => found(mergeRequestResource(state, pull)));
const update = onPull((pull, scope, thread) => {
  applyFields(pull, scope, thread);
  return found(mergeRequestResource(scope.state, pull));
});
const diffs = onPull((pull, { state, page }) =>
  page(state.filesOf(pull).slice(0, state.mostFiles), diffResource),
);
const labelEvents = onPull(({ number }, { state, page }) =>
  page(
    state.labelEvents.filter(({ issue, on }) => issue === number && on === "pull"),
    (event) => ({
      id: state.labelEvents.indexOf(event) + 1,
      action: event.event === "labeled" ? "add" : "remove",
      user: event.actor === null ? null : userResource(state, event.actor),
      // A label that was deleted is null.
      label: state.labels.find(({ name }) => name === event.label) ?? null,
    }),
  ),
);

export const mergeRequestRoutes: Route[] = [
  route("pulls/list", "GET merge_requests", list, {
    takes: ["state", "source_branch", "order_by", "sort"],
    jobToken: true,
  }),
  route("pulls/create", "POST merge_requests", create, {
    takes: [...FIELDS, "source_branch", "target_branch", "target_project_id"],
  }),
  route("pulls/get", "GET merge_requests/:iid", get, { jobToken: true }),
  route("pulls/update", "PUT merge_requests/:iid", update, {
    takes: [...EDIT_FIELDS, "target_branch", "reviewer_ids"],
  }),
  route("pulls/list-files", "GET merge_requests/:iid/diffs", diffs),
  route("issues/list-events-for-timeline", "GET merge_requests/:iid/resource_label_events", labelEvents),
  route(
    "repos/list-pull-requests-associated-with-commit",
    "GET repository/commits/:sha/merge_requests",
    ofCommit,
  ),
];
