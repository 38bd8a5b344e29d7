import * as v from "valibot";
import type { Comment, Issue, PullRequest } from "../../../../../checks/kit/index.js";
import type { Milestone } from "../port.js";
import type { Shape } from "../shape.js";

export interface Person {
  id: number;
  username: string;
}

/** What Issues and merge requests both have, beyond what the port shows of them. */
export interface Attached {
  labels: string[];
  assignees: Person[];
  reviewers: Person[];
}

export interface MergeRequest extends Attached {
  pull: PullRequest;
  /** Absent once a fork is deleted. */
  sourceProject?: number;
  /** How many files changed: `1000+` if GitLab cut the diff, and absent until it has one. Lists lack it. */
  changes?: string;
}

export interface IssueRecord extends Attached {
  issue: Issue;
  author?: string;
  createdAt: string;
  milestoneId?: number;
}

/** GitLab knows a draft by the start of its title. */
export const withoutDraftMark = (title: string): string =>
  title.replace(/^(\s*(\[draft\]|\(draft\)|draft:))+/i, "").trim();

export const person: Shape<Person> = v.object({ id: v.number(), username: v.string() });
const people = v.nullish(v.array(person), []);
const text = v.nullish(v.string(), "");

/** What a deleted account wrote passes to the Ghost User, whose username has a number if `ghost` was taken. */
const account = v.pipe(
  v.nullish(v.object({ username: v.optional(v.string()), name: text }), {}),
  v.transform(({ username, name }) =>
    /^ghost\d*$/.test(username ?? "") && name === "Ghost User" ? undefined : username,
  ),
);

const entry = {
  iid: v.number(),
  web_url: v.string(),
  title: v.string(),
  description: text,
  author: v.optional(account, null),
  labels: v.array(v.string()),
  assignees: people,
  reviewers: people,
};

export const mergeRequest: Shape<MergeRequest> = v.pipe(
  v.object({
    ...entry,
    // It is locked for the moment that merging takes.
    state: v.picklist(["opened", "locked", "closed", "merged"]),
    draft: v.optional(v.boolean(), false),
    source_branch: v.string(),
    target_branch: v.string(),
    source_project_id: v.nullish(v.number()),
    target_project_id: v.number(),
    sha: text,
    merged_at: v.nullish(v.string()),
    closed_at: v.nullish(v.string()),
    changes_count: v.nullish(v.string()),
    diff_refs: v.nullish(v.object({})),
  }),
  v.transform((sent): MergeRequest => {
    const state = sent.state === "closed" || sent.state === "merged" ? sent.state : "open";
    const pull: PullRequest = {
      number: sent.iid,
      url: sent.web_url,
      state,
      title: sent.draft ? withoutDraftMark(sent.title) : sent.title,
      body: sent.description,
      author: sent.author,
      baseRef: sent.target_branch,
      headRef: sent.source_branch,
      headSha: sent.sha,
      fromFork: sent.source_project_id !== sent.target_project_id,
      labels: sent.labels,
      draft: sent.draft,
      endedAt: state === "open" ? undefined : (sent.merged_at ?? sent.closed_at ?? undefined),
    };
    const { labels, assignees, reviewers } = sent;
    const changes = sent.changes_count ?? (sent.diff_refs ? "0" : undefined);
    return {
      pull,
      labels,
      assignees,
      reviewers,
      sourceProject: sent.source_project_id ?? undefined,
      changes,
    };
  }),
);

export const pullRequest: Shape<PullRequest> = v.pipe(
  mergeRequest,
  v.transform(({ pull }) => pull),
);

export const milestone: Shape<Milestone> = v.object({ id: v.number(), title: v.string(), description: text });

export const issueRecord: Shape<IssueRecord> = v.pipe(
  v.object({
    ...entry,
    state: v.picklist(["opened", "closed"]),
    milestone: v.nullish(milestone),
    created_at: v.string(),
  }),
  v.transform(({ iid, web_url, state, title, description, milestone, created_at, ...rest }): IssueRecord => {
    const issue: Issue = {
      number: iid,
      url: web_url,
      state: state === "opened" ? "open" : state,
      title,
      body: description,
      labels: rest.labels,
      milestone: milestone?.title,
    };
    return { ...rest, issue, createdAt: created_at, milestoneId: milestone?.id };
  }),
);

const note = v.object({
  id: v.number(),
  body: text,
  author: v.optional(account, null),
  created_at: v.string(),
  updated_at: v.string(),
  system: v.boolean(),
  type: v.nullish(v.string()),
});

function commentOf({ id, body, author, created_at, updated_at }: v.InferOutput<typeof note>): Comment {
  return { id, body, author, createdAt: created_at, edited: updated_at !== created_at };
}

export const comment: Shape<Comment> = v.pipe(note, v.transform(commentOf));

/** GitLab's own notes bear the name of whoever caused them. Those, and notes on the diff, are no conversation. */
export const conversationNote: Shape<Comment | undefined> = v.pipe(
  note,
  v.transform((sent) => (sent.system || sent.type?.endsWith("DiffNote") ? undefined : commentOf(sent))),
);

export const label: Shape<{ name: string }> = v.object({ name: v.string() });

/** The label is null once it is deleted. */
export const labelEvent: Shape<{
  id: number;
  action: string;
  label?: { name: string } | null;
  user?: string;
}> = v.object({
  id: v.number(),
  action: v.string(),
  label: v.nullish(label),
  user: v.optional(account, null),
});

/** One path, or both paths of a rename. */
export const filePaths: Shape<string[]> = v.pipe(
  v.object({ old_path: v.string(), new_path: v.string(), renamed_file: v.boolean() }),
  v.transform((diff) => (diff.renamed_file ? [diff.old_path, diff.new_path] : [diff.new_path])),
);

/** A project has no default branch for a token that may not read its code. */
export const project: Shape<{ id: number; default_branch?: string | null }> = v.object({
  id: v.number(),
  default_branch: v.nullish(v.string()),
});

export const fileBytes: Shape<Uint8Array> = v.pipe(
  v.object({ encoding: v.literal("base64"), content: v.string() }),
  v.transform(({ content }) => Buffer.from(content, "base64")),
);

export const branchTip: Shape<string> = v.pipe(
  v.object({ commit: v.object({ id: v.string() }) }),
  v.transform((branch) => branch.commit.id),
);
