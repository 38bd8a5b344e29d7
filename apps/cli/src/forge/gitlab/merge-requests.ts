import { sameName } from "../../../../../checks/formats/names.js";
import type { PullRequest } from "../../../../../checks/kit/index.js";
import { failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { tooLong } from "../failures.js";
import type { Memo } from "../memo.js";
import { newestMerged, withUpdate } from "../merged.js";
import type { ForgeClient } from "../port.js";
import { type Api, segment } from "./api.js";
import type { Projects } from "./projects.js";
import * as shapes from "./shapes.js";

type Questions =
  | "pullRequest"
  | "freshPullRequest"
  | "openPullRequestFor"
  | "newestPullRequestFor"
  | "openPullRequests"
  | "mergedPullRequests"
  | "pullRequestsOfCommit"
  | "pullRequestFiles"
  | "labelActor";

export interface MergeRequests extends Pick<ForgeClient, Questions> {
  /** Always asks. */
  openFrom(head: string): Promise<Outcome<PullRequest[]>>;
}

export function gitlabMergeRequests(api: Api, projects: Projects, memo: Memo): MergeRequests {
  const { orAbsent, orEmpty } = projects;

  const read = (number: number) =>
    orAbsent(
      api.one(`read merge request !${number}`, shapes.mergeRequest, { route: `merge_requests/${number}` }),
    );
  const remembered = memo.of("merge-request", read);
  const pullIn = (found: Outcome<shapes.MergeRequest | undefined>) =>
    found.ok ? ok(found.value?.pull) : found;

  /** Newest first. GitLab filters by the branch's name alone, whichever project it is in. */
  async function pullsFrom(head: string, state: string): Promise<Outcome<PullRequest[]>> {
    const { branch, fork } = projects.locate(head);
    const listed = await api.all(`list the merge requests of ${branch}`, shapes.mergeRequest, {
      route: "merge_requests",
      query: { source_branch: branch, state },
    });
    if (!listed.ok) return listed;
    const named = listed.value.filter(
      ({ pull }) => pull.headRef === branch && pull.fromFork === (fork !== undefined),
    );
    if (fork === undefined || named.length === 0) return ok(named.map(({ pull }) => pull));
    const id = await projects.idOf(fork);
    return id.ok
      ? ok(named.filter(({ sourceProject }) => sourceProject === id.value).map(({ pull }) => pull))
      : id;
  }

  const firstFrom = memo.of("pull-of", async (head: string, state: string) => {
    const pulls = await pullsFrom(head, state);
    return pulls.ok ? ok(pulls.value[0]) : pulls;
  });

  async function pullRequestFiles(number: number): Promise<Outcome<string[]>> {
    const doing = `list the files of merge request !${number}`;
    const found = await read(number);
    if (!found.ok) return found;
    if (found.value === undefined) return ok([]);
    const { changes } = found.value;
    if (changes === undefined) {
      const message = `Could not ${doing}: GitLab has not worked out its diff yet.`;
      return failure("forge-unreachable", message, "Try again in a minute.");
    }
    const cut = (count: number) =>
      tooLong(doing, `GitLab gives only ${count} of its ${changes}`, api.speaker);
    if (changes.endsWith("+")) return cut(Number.parseInt(changes, 10));
    const files = await api.all(doing, shapes.filePaths, { route: `merge_requests/${number}/diffs` });
    if (!files.ok) return files;
    return files.value.length < Number(changes) ? cut(files.value.length) : ok(files.value.flat());
  }

  const labelEvents = memo.of("label-events", (number: number) =>
    orEmpty(
      api.all(`read who labelled !${number}`, shapes.labelEvent, {
        route: `merge_requests/${number}/resource_label_events`,
      }),
    ),
  );

  return {
    openFrom: (head) => pullsFrom(head, "opened"),
    freshPullRequest: (number) => read(number).then(pullIn),
    pullRequest: (number) => remembered(number).then(pullIn),
    pullRequestFiles: memo.of("files", pullRequestFiles),
    openPullRequestFor: (branch) => firstFrom(branch, "opened"),
    newestPullRequestFor: (branch) => firstFrom(branch, "all"),
    openPullRequests: memo.of("pulls", () =>
      api.all("list the open merge requests", shapes.pullRequest, {
        route: "merge_requests",
        query: { state: "opened" },
      }),
    ),
    mergedPullRequests: (limit) =>
      newestMerged(limit, (isEnough) => {
        const call = {
          route: "merge_requests",
          query: { state: "merged", order_by: "updated_at", sort: "desc" },
        };
        return api.all("list the merged merge requests", withUpdate(shapes.pullRequest), call, isEnough);
      }),
    async pullRequestsOfCommit(commit) {
      const call = { route: `repository/commits/${segment(commit)}/merge_requests` };
      const pulls = await orAbsent(api.all(`find the merge requests of ${commit}`, shapes.pullRequest, call));
      if (!pulls.ok) return pulls;
      if (pulls.value !== undefined) return ok(pulls.value);
      return failure(
        "forge-rejected",
        `${api.site.target} has no commit ${commit}.`,
        "Name a commit that has been pushed.",
      );
    },
    async labelActor(number, name) {
      const listed = await labelEvents(number);
      if (!listed.ok) return listed;
      const events = listed.value
        .filter(({ label }) => sameName(label?.name ?? "", name))
        .sort((a, b) => a.id - b.id);
      // Checks ignore a label's case and GitLab does not, so a spelling that is still on comes first.
      const latest = new Map(events.map((event) => [event.label?.name, event]));
      const added = events.filter(({ action }) => action === "add");
      return ok((added.findLast((event) => latest.get(event.label?.name) === event) ?? added.at(-1))?.user);
    },
  };
}
