import { type Call, shaped } from "./contract.js";
import type { Repository } from "./repository.js";
import {
  commentResource,
  contentResource,
  fileResource,
  issueResource,
  listedPullResource,
  pullResource,
  repositoryResource,
  timelineResource,
} from "./resources.js";
import { type GitHubState, type StoredIssue, type StoredPullRequest, sameName } from "./state.js";

export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

interface Scope extends Call {
  state: GitHubState;
  repository: Repository;
  /** The page of `items` that the request asks for. */
  page<T>(items: readonly T[], render: (item: T) => object): Reply;
}

type Handler = (scope: Scope) => Reply;

const MOST_FILES = 3000;

export function refusal(status: number, message: string, errors?: object[]): Reply {
  return { status, body: { message, documentation_url: "https://github.example/rest", errors } };
}

export const notFound = refusal(404, "Not Found");
const found = (body: unknown): Reply => ({ status: 200, body });
const created = (body: unknown): Reply => ({ status: 201, body });
const invalid = (error: object): Reply => refusal(422, "Validation Failed", [{ code: "custom", ...error }]);
const names = (list: unknown): string[] => (list as string[] | undefined) ?? [];

function onIssue(handle: (issue: StoredIssue, scope: Scope) => Reply): Handler {
  return (scope) => {
    const issue = scope.state.find(Number(scope.params.issue_number));
    return issue === undefined ? notFound : handle(issue, scope);
  };
}

function onPull(handle: (pull: StoredPullRequest, scope: Scope) => Reply): Handler {
  return (scope) => {
    const pull = scope.state.pullRequests.find(({ number }) => number === Number(scope.params.pull_number));
    return pull === undefined ? notFound : handle(pull, scope);
  };
}

function sameHead(state: GitHubState, a: string, b: string): boolean {
  const [first, second] = [state.headOf(a), state.headOf(b)];
  return first.branch === second.branch && sameName(first.owner, second.owner);
}

function listPulls({ state, query, page }: Scope): Reply {
  const { state: wanted = "open", head, base } = query;
  const pulls = state.pullRequests
    .filter((pull) => wanted === "all" || (wanted === "open") === (pull.state === "open"))
    // GitHub ignores a head that names no owner.
    .filter((pull) => !head?.includes(":") || sameHead(state, pull.head, head))
    .filter((pull) => base === undefined || pull.base === base)
    .sort((a, b) => b.number - a.number);
  return page(pulls, (pull) => listedPullResource(state, pull));
}

function createPull({ state, body }: Scope): Reply {
  const request = body as Pick<StoredPullRequest, "title" | "body" | "base" | "head" | "draft">;
  const { owner, branch, repository } = state.headOf(request.head);
  const [headTip, baseTip] = [repository?.tip(branch), state.repository.tip(request.base)];
  if (headTip === undefined) return invalid({ field: "head", code: "invalid" });
  if (baseTip === undefined) return invalid({ field: "base", code: "invalid" });
  if (headTip === baseTip) return invalid({ message: `No commits between ${request.base} and ${branch}` });
  const isTwin = (pull: StoredPullRequest) =>
    pull.state === "open" && pull.base === request.base && sameHead(state, pull.head, request.head);
  if (state.pullRequests.some(isTwin)) {
    return invalid({ message: `A pull request already exists for ${owner}:${branch}.` });
  }
  return created(pullResource(state, state.addPullRequest(request)));
}

export const handlers: Record<string, Handler> = {
  "users/get-authenticated": ({ state }) => found(shaped("public-user", { login: state.viewer })),
  "repos/get": ({ repository }) => found(repositoryResource(repository)),
  "repos/get-content": ({ repository, params: { path = "" } }) => {
    const bytes = repository.file(path);
    return bytes === undefined ? notFound : found(contentResource(path, bytes));
  },
  "git/get-ref": ({ repository, params: { ref = "" } }) => {
    const sha = ref.startsWith("heads/") ? repository.tip(ref.slice("heads/".length)) : undefined;
    if (sha === undefined) return notFound;
    return found(shaped("git-ref", { ref: `refs/${ref}`, object: { type: "commit", sha } }));
  },

  "pulls/list": listPulls,
  "pulls/create": createPull,
  "pulls/get": onPull((pull, { state }) => found(pullResource(state, pull))),
  "pulls/update": onPull((pull, { state, body }) => found(pullResource(state, Object.assign(pull, body)))),
  "pulls/list-files": onPull((pull, { state, page }) =>
    page(state.filesOf(pull).slice(0, MOST_FILES), fileResource),
  ),
  "pulls/request-reviewers": onPull((pull, { state, body }) => {
    const logins = names(body?.reviewers);
    if (logins.some((login) => login === pull.author || state.outsiders.includes(login))) {
      return refusal(422, "Reviews may only be requested from collaborators.");
    }
    const teams = names(body?.team_reviewers).map((slug) => `${state.repository.owner}/${slug}`);
    pull.reviewers = [...new Set([...pull.reviewers, ...logins, ...teams])];
    return created(listedPullResource(state, pull));
  }),

  "issues/get": onIssue((issue) => found(issueResource(issue))),
  "issues/list-comments": onIssue(({ number }, { state, page }) =>
    page(
      state.comments.filter(({ issue }) => issue === number),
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
    return created(issueResource(issue));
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
