import * as v from "valibot";
import type { Comment, Issue, PullRequest } from "../../../../../checks/kit/index.js";
import type { Milestone } from "../port.js";
import type { Shape } from "../shape.js";

/** A deleted account comes as null, as an empty object or as the user `ghost`. */
const login: Shape<string | undefined> = v.pipe(
  v.nullish(v.object({ login: v.optional(v.string()) }), {}),
  v.transform((user) => (user.login === "ghost" ? undefined : user.login)),
);
const account = v.optional(login, null);
const body = v.nullish(v.string(), "");
const state = v.picklist(["open", "closed"]);
const repositoryName = v.nullish(v.object({ full_name: v.string() }));

export const labelName: Shape<string> = v.pipe(
  v.union([v.string(), v.object({ name: v.string() })]),
  v.transform((label) => (typeof label === "string" ? label : label.name)),
);

export const pullRequest: Shape<PullRequest> = v.pipe(
  v.object({
    number: v.number(),
    html_url: v.string(),
    state,
    merged_at: v.nullish(v.string()),
    closed_at: v.nullish(v.string()),
    title: v.string(),
    body,
    user: account,
    base: v.object({ ref: v.string(), repo: repositoryName }),
    // The repository is null once a fork is deleted.
    head: v.object({ ref: v.string(), sha: v.string(), repo: repositoryName }),
    labels: v.array(labelName),
    draft: v.optional(v.boolean(), false),
  }),
  v.transform(
    (pull): PullRequest => ({
      number: pull.number,
      url: pull.html_url,
      state: pull.merged_at ? "merged" : pull.state,
      title: pull.title,
      body: pull.body,
      author: pull.user,
      baseRef: pull.base.ref,
      headRef: pull.head.ref,
      headSha: pull.head.sha,
      fromFork: pull.head.repo?.full_name !== pull.base.repo?.full_name,
      labels: pull.labels,
      draft: pull.draft,
      endedAt: pull.merged_at ?? pull.closed_at ?? undefined,
    }),
  ),
);

export interface IssueRecord {
  /** GitHub serves pull requests as Issues too. Those come out as `undefined`. */
  issue: Issue | undefined;
  author?: string;
  createdAt: string;
  assignees: string[];
  milestoneId?: number;
}

export const milestone: Shape<Milestone> = v.pipe(
  v.object({ number: v.number(), title: v.string(), description: body }),
  v.transform(({ number, ...rest }) => ({ id: number, ...rest })),
);

export const issueRecord: Shape<IssueRecord> = v.pipe(
  v.object({
    number: v.number(),
    html_url: v.string(),
    state,
    title: v.string(),
    body,
    labels: v.array(labelName),
    milestone: v.nullish(milestone),
    user: account,
    created_at: v.string(),
    assignees: v.nullish(v.array(login), []),
    pull_request: v.optional(v.unknown()),
  }),
  v.transform(({ html_url, milestone, user, created_at, assignees, pull_request, ...rest }) => ({
    issue: pull_request ? undefined : { ...rest, url: html_url, milestone: milestone?.title },
    author: user,
    createdAt: created_at,
    assignees: assignees.filter((name) => name !== undefined),
    milestoneId: milestone?.id,
  })),
);

export const comment: Shape<Comment> = v.pipe(
  v.object({ id: v.number(), body, user: account, created_at: v.string(), updated_at: v.string() }),
  v.transform((sent) => ({
    id: sent.id,
    body: sent.body,
    author: sent.user,
    createdAt: sent.created_at,
    edited: sent.updated_at !== sent.created_at,
  })),
);

export const timelineEntry: Shape<{ event?: string; label?: string; actor?: string }> = v.object({
  event: v.optional(v.string()),
  label: v.optional(labelName),
  actor: account,
});

/** One path, or both paths of a rename. */
export const filePaths: Shape<string[]> = v.pipe(
  v.object({ filename: v.string(), status: v.string(), previous_filename: v.optional(v.string()) }),
  v.transform(({ filename, status, previous_filename: former }) =>
    status === "renamed" && former !== undefined ? [former, filename] : [filename],
  ),
);

export const changedFileCount: Shape<number> = v.pipe(
  v.object({ changed_files: v.number() }),
  v.transform((pull) => pull.changed_files),
);

export const repository: Shape<{ owner: string; defaultBranch: string }> = v.pipe(
  v.object({ owner: v.object({ login: v.string() }), default_branch: v.string() }),
  v.transform((sent) => ({ owner: sent.owner.login, defaultBranch: sent.default_branch })),
);

export const fileBytes: Shape<Uint8Array> = v.pipe(
  v.object({ encoding: v.literal("base64"), content: v.string() }),
  v.transform(({ content }) => Buffer.from(content, "base64")),
);

export const refTarget: Shape<string> = v.pipe(
  v.object({ object: v.object({ sha: v.string() }) }),
  v.transform((ref) => ref.object.sha),
);

export const viewer: Shape<string> = v.pipe(
  v.object({ login: v.string() }),
  v.transform((user) => user.login),
);

export const assignees: Shape<string[]> = v.pipe(
  v.object({ assignees: v.nullish(v.array(viewer), []) }),
  v.transform((sent) => sent.assignees),
);

export const labelNames: Shape<string[]> = v.array(labelName);
