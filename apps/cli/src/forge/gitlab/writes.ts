import type { PullRequest } from "../../../../../checks/kit/index.js";
import { type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { changeOnce, sameText } from "../doubt.js";
import type { Answer } from "../failures.js";
import type { Memo } from "../memo.js";
import type { ForgeClient, NewPullRequest, PullRequestEdit } from "../port.js";
import { type Writes, writesOver } from "../writes.js";
import { type Api, segment } from "./api.js";
import { additions, leftOut } from "./attach.js";
import type { MergeRequests } from "./merge-requests.js";
import type { Projects } from "./projects.js";
import { refuseQuickActions } from "./quick-actions.js";
import * as shapes from "./shapes.js";

const titled = (title: string, draft: boolean): string =>
  draft ? `Draft: ${shapes.withoutDraftMark(title)}` : title;

export function gitlabWrites(
  api: Api,
  projects: Projects,
  mergeRequests: MergeRequests,
  memo: Memo,
): Writes & Pick<ForgeClient, "attach"> {
  const read = (number: number) =>
    api.one(`read merge request !${number}`, shapes.mergeRequest, { route: `merge_requests/${number}` });
  const put = (number: number, body: object) =>
    memo.forgetAfter(
      api.one(`update merge request !${number}`, shapes.mergeRequest, {
        method: "PUT",
        route: `merge_requests/${number}`,
        body,
      }),
    );

  /** One from a fork is asked of the fork, and names the target by its id. */
  async function createPull({
    title,
    body,
    base,
    head,
    draft,
  }: NewPullRequest): Promise<Answer<PullRequest>> {
    const refusal = refuseQuickActions(body);
    if (refusal !== undefined) return refusal;
    const { branch, fork } = projects.locate(head);
    const target = fork === undefined ? ok(undefined) : await projects.idOf(api.site.target);
    if (!target.ok) return target;
    return memo.forgetAfter(
      api.one("create the merge request", shapes.pullRequest, {
        method: "POST",
        project: fork,
        route: "merge_requests",
        body: {
          title: titled(title, draft),
          description: body,
          source_branch: branch,
          target_branch: base,
          target_project_id: target.value,
        },
      }),
    );
  }

  async function updatePull(
    number: number,
    { title, body, base }: PullRequestEdit,
  ): Promise<Outcome<PullRequest>> {
    const refusal = refuseQuickActions(body ?? "");
    if (refusal !== undefined) return refusal;
    // A new title without the mark would declare a draft ready.
    const live = title === undefined ? ok(undefined) : await read(number);
    if (!live.ok) return live;
    const draft = live.value?.pull.draft === true;
    const updated = await put(number, {
      title: title && titled(title, draft),
      description: body,
      target_branch: base,
    });
    return updated.ok ? ok(updated.value.pull) : updated;
  }

  return {
    ...writesOver({
      ...mergeRequests,
      product: "GitLab",
      createPull,
      updatePull,
      createLabel: (label) =>
        api.one(`create the label ${label.name}`, shapes.label, {
          method: "POST",
          route: "labels",
          body: { ...label, color: `#${label.color}` },
        }),
      async hasLabel(name) {
        const call = { route: `labels/${segment(name)}` };
        const found = await projects.orAbsent(api.one(`look for the label ${name}`, shapes.label, call));
        return found.ok ? ok(found.value?.name === name) : found;
      },
      isDuplicate: ({ status, problem }) => status === 409 && problem.message.includes("already exists"),
      shows: (pull, { title = pull.title, body = pull.body }) =>
        shapes.withoutDraftMark(title) === pull.title.trim() && sameText(body, pull.body),
    }),

    async attach(number, wanted) {
      if (Object.values(wanted).flat().length === 0) return ok(undefined);
      const live = await read(number);
      const fields = live.ok ? await additions(api, live.value, wanted) : live;
      if (!fields.ok) return fields;
      const lacks = (now: shapes.Attached) => leftOut(api, `!${number}`, now, wanted);
      const after = await changeOnce(
        await put(number, fields.value),
        () => read(number),
        (now) => !lacks(now),
      );
      return after.ok ? (lacks(after.value) ?? ok(undefined)) : after;
    },
  };
}
