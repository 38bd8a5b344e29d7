import * as v from "valibot";
import { sameName } from "../../../../../checks/formats/names.js";
import type { PullRequest } from "../../../../../checks/kit/index.js";
import { failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { type Answer, tooLong } from "../failures.js";
import type { Memo } from "../memo.js";
import { newestMerged, withUpdate } from "../merged.js";
import type { ForgeClient } from "../port.js";
import { readPrincipals } from "../principals.js";
import type { Shape } from "../shape.js";
import type { Api } from "./api.js";
import * as shapes from "./shapes.js";
import type { RepositoryId } from "./site.js";

type Questions =
  | "viewer"
  | "defaultBranch"
  | "branchTip"
  | "pullRequest"
  | "freshPullRequest"
  | "openPullRequestFor"
  | "newestPullRequestFor"
  | "openPullRequests"
  | "mergedPullRequests"
  | "pullRequestsOfCommit"
  | "pullRequestFiles"
  | "labelActor"
  | "principals";

export interface Reads extends Pick<ForgeClient, Questions> {
  viewer(): Promise<Answer<string>>;
  /** Tells "there is no such thing" from "this token cannot see the repository". */
  orAbsent<T>(asked: Promise<Answer<T>>): Promise<Outcome<T | undefined>>;
  orEmpty<T>(asked: Promise<Answer<T[]>>): Promise<Outcome<T[]>>;
  /** The open pull requests of a branch, or of `owner:branch`, newest first. Always asks. */
  openFrom(head: string): Promise<Outcome<PullRequest[]>>;
  /** Always asks. */
  hasLabel(name: string): Promise<Outcome<boolean>>;
}

/** GitHub stops listing a pull request's files here. */
const MOST_FILES = 3000;

export function githubReads(api: Api, memo: Memo): Reads {
  const { target, fork } = api.site;

  const repository = memo.of("repository", (owner: string, repo: string) =>
    api.one(`read the repository ${owner}/${repo}`, shapes.repository, (rest) =>
      rest.repos.get({ owner, repo }),
    ),
  );

  /** GitHub also says 404 of a repository that the token cannot see, so a 404 alone proves nothing. */
  async function orAbsent<T>(asked: Promise<Answer<T>>, within = target): Promise<Outcome<T | undefined>> {
    const answer = await asked;
    if (answer.ok) return answer;
    // 410 is a deleted Issue, and 409 a ref in a repository with no commits.
    if (answer.status === 410 || answer.status === 409) return ok(undefined);
    if (answer.status !== 404) return answer;
    const readable = await repository(within.owner, within.repo);
    return readable.ok ? ok(undefined) : readable;
  }

  async function orEmpty<T>(asked: Promise<Answer<T[]>>): Promise<Outcome<T[]>> {
    const list = await orAbsent(asked);
    return list.ok ? ok(list.value ?? []) : list;
  }

  /** A branch with no owner is one of `origin`. */
  function locate(head: string): { branch: string; within: RepositoryId } {
    const [branch = "", owner] = head.split(":").reverse();
    const own = fork ?? target;
    return { branch, within: owner === undefined || sameName(owner, own.owner) ? own : { ...target, owner } };
  }

  async function pullsFrom(head: string, which: "open" | "newest"): Promise<Outcome<PullRequest[]>> {
    const { branch, within } = locate(head);
    const doing = `list the pull requests of ${branch}`;
    const list = (owner: string) =>
      which === "open"
        ? api.all(doing, shapes.pullRequest, "pulls", { head: `${owner}:${branch}` })
        : api.one(doing, v.array(shapes.pullRequest), (rest) =>
            rest.pulls.list({ ...target, head: `${owner}:${branch}`, state: "all", per_page: 1 }),
          );
    let pulls: Outcome<PullRequest[]> = await list(within.owner);
    if (pulls.ok && pulls.value.length === 0 && api.redirected) {
      // A repository that changed hands answers at its old address, but its branches go by the new owner.
      const moved = await repository(within.owner, within.repo);
      pulls = moved.ok ? await list(moved.value.owner) : moved;
    }
    return pulls.ok ? ok(pulls.value.filter(({ headRef }) => headRef === branch)) : pulls;
  }

  async function firstFrom(
    head: string,
    which: "open" | "newest",
  ): Promise<Outcome<PullRequest | undefined>> {
    const pulls = await pullsFrom(head, which);
    return pulls.ok ? ok(pulls.value[0]) : pulls;
  }

  async function pullRequestsOfCommit(commit: string): Promise<Outcome<PullRequest[]>> {
    const doing = `find the pull requests of ${commit}`;
    const pulls = await api.all(doing, shapes.pullRequest, "commits/{commit}/pulls", { commit });
    if (pulls.ok || pulls.status !== 422) return pulls;
    return failure("forge-rejected", pulls.problem.message, "Name a commit that has been pushed.");
  }

  const readPull = <T>(number: number, shape: Shape<T>) =>
    api.one(`read pull request #${number}`, shape, (rest) =>
      rest.pulls.get({ ...target, pull_number: number }),
    );
  const freshPullRequest = (number: number) => orAbsent(readPull(number, shapes.pullRequest));

  async function pullRequestFiles(number: number): Promise<Outcome<string[]>> {
    const doing = `list the files of pull request #${number}`;
    const files = await orEmpty(api.all(doing, shapes.filePaths, `pulls/${number}/files`));
    if (!files.ok) return files;
    if (files.value.length >= MOST_FILES) {
      const total = await readPull(number, shapes.changedFileCount);
      if (!total.ok) return total;
      if (total.value > files.value.length) {
        return tooLong(doing, `GitHub gives only ${files.value.length} of its ${total.value}`, api.speaker);
      }
    }
    return ok(files.value.flat());
  }

  const timeline = memo.of("timeline", (number: number) =>
    orEmpty(api.all(`read the timeline of #${number}`, shapes.timelineEntry, `issues/${number}/timeline`)),
  );

  const defaultBranchFile = (path: string) =>
    orAbsent(
      api.one(`read ${path} from the default branch`, shapes.fileBytes, (rest) =>
        rest.repos.getContent({ ...target, path }),
      ),
    );

  return {
    orAbsent,
    orEmpty,
    openFrom: (head) => pullsFrom(head, "open"),
    freshPullRequest,
    pullRequest: memo.of("pull", freshPullRequest),
    pullRequestFiles: memo.of("files", pullRequestFiles),
    principals: memo.of("principals", () => readPrincipals(defaultBranchFile)),
    openPullRequests: memo.of("pulls", () =>
      api.all("list the open pull requests", shapes.pullRequest, "pulls"),
    ),
    openPullRequestFor: memo.of("pull-of", (branch: string) => firstFrom(branch, "open")),
    newestPullRequestFor: memo.of("newest-of", (branch: string) => firstFrom(branch, "newest")),
    mergedPullRequests: (limit) =>
      newestMerged(limit, (isEnough) => {
        const query = { state: "closed", sort: "updated", direction: "desc" };
        return api.all(
          "list the merged pull requests",
          withUpdate(shapes.pullRequest),
          "pulls",
          query,
          isEnough,
        );
      }),
    pullRequestsOfCommit,
    viewer: memo.of("viewer", () =>
      api.one("find out whose token this is", shapes.viewer, (rest) => rest.users.getAuthenticated()),
    ),
    branchTip: memo.of("tip", (head: string) => {
      const { branch, within } = locate(head);
      const ref = api.one(`find the branch ${head}`, shapes.refTarget, (rest) =>
        rest.git.getRef({ ...within, ref: `heads/${branch}` }),
      );
      return orAbsent(ref, within);
    }),
    async labelActor(number, name) {
      const entries = await timeline(number);
      if (!entries.ok) return entries;
      const last = entries.value.findLast(
        ({ event, label = "" }) => event === "labeled" && sameName(label, name),
      );
      return ok(last?.actor);
    },
    async defaultBranch() {
      const found = await repository(target.owner, target.repo);
      return found.ok ? ok(found.value.defaultBranch) : found;
    },
    async hasLabel(name) {
      const label = await orAbsent(
        api.one(`look for the label ${name}`, shapes.labelName, (rest) =>
          rest.issues.getLabel({ ...target, name }),
        ),
      );
      return label.ok ? ok(label.value !== undefined) : label;
    },
  };
}
