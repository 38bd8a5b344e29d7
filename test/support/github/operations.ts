import { type ForgeState, newestFirst, type StoredPullRequest, sameName } from "../forge/state.js";
import { shaped } from "./contract.js";
import { issueHandlers } from "./issue-operations.js";
import {
  created,
  found,
  type Handler,
  invalid,
  names,
  notFound,
  type Reply,
  refusal,
  type Scope,
} from "./replies.js";
import {
  contentResource,
  fileResource,
  listedPullResource,
  pullResource,
  repositoryResource,
} from "./resources.js";

const MOST_FILES = 3000;

function onPull(handle: (pull: StoredPullRequest, scope: Scope) => Reply): Handler {
  return (scope) => {
    const pull = scope.state.pullRequests.find(({ number }) => number === Number(scope.params.pull_number));
    return pull === undefined ? notFound : handle(pull, scope);
  };
}

function sameHead(state: ForgeState, a: string, b: string): boolean {
  const [first, second] = [state.headOf(a), state.headOf(b)];
  return first.branch === second.branch && sameName(first.owner, second.owner);
}

function listPulls({ state, query, page }: Scope): Reply {
  const { state: wanted = "open", head, base, sort = "created" } = query;
  const { direction = sort === "created" ? "desc" : "asc" } = query;
  const pulls = state.pullRequests
    .filter((pull) => wanted === "all" || (wanted === "open") === (pull.state === "open"))
    // GitHub ignores a head that names no owner.
    .filter((pull) => !head?.includes(":") || sameHead(state, pull.head, head))
    .filter((pull) => base === undefined || pull.base === base);
  const sorted = newestFirst(pulls, sort === "updated");
  return page(direction === "asc" ? sorted.reverse() : sorted, (pull) => listedPullResource(state, pull));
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
  "users/get-authenticated": ({ state }) =>
    state.viewer.endsWith("[bot]")
      ? refusal(403, "Resource not accessible by integration")
      : found(shaped("public-user", { login: state.viewer })),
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

  "repos/list-pull-requests-associated-with-commit": ({ state, params, page }) => {
    const links = state.commitLinks.filter(({ commit }) => commit === params.commit_sha);
    for (const link of links) link.asksLeft -= 1;
    const shown = links.filter(({ asksLeft }) => asksLeft <= 0).map(({ pull }) => pull);
    return page(
      state.pullRequests.filter(({ number }) => shown.includes(number)),
      (pull) => listedPullResource(state, pull),
    );
  },

  ...issueHandlers,
};
