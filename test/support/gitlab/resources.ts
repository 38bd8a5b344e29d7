import {
  lastUpdate,
  type StoredComment,
  type StoredFile,
  type StoredIssue,
  type StoredMilestone,
  type StoredPullRequest,
} from "../forge/state.js";
import type { State } from "./replies.js";

const WEB = "https://gitlab.example";
const FIRST_USER_ID = 500;
/** An `id` is never the `iid`, so that a client which mixes them up fails. */
const ID_OFFSET = 9000;

export const DRAFT_MARK = /^(\[draft\]|\(draft\)|draft:)/i;

/** A number that follows from the namespace, so that a fork which no test added has one too. */
export function projectId(state: State, owner: string): number {
  return owner === state.repository.owner
    ? 42
    : [...owner].reduce((id, char) => id + char.charCodeAt(0), 100);
}

export function userResource(state: State, username: string | null) {
  if (username === null) return { id: 1, username: "ghost1", name: "Ghost User" };
  if (!state.usernames.includes(username)) state.usernames.push(username);
  return { id: FIRST_USER_ID + state.usernames.indexOf(username), username, name: username };
}

export const usernameOf = (state: State, id: number): string | undefined =>
  state.usernames[id - FIRST_USER_ID];

export function milestoneResource({ number, title, description, state }: StoredMilestone) {
  return {
    id: number,
    iid: number + ID_OFFSET,
    title,
    description,
    state: state === "open" ? "active" : state,
  };
}

function entryResource(state: State, entry: StoredIssue, folder: string) {
  const milestone = state.milestones.find(({ number }) => number === entry.milestone);
  const endedAt = entry.endedAt ?? "2024-02-01T00:00:00Z";
  return {
    id: entry.number + ID_OFFSET,
    iid: entry.number,
    web_url: `${WEB}/${state.repository.fullName}/-/${folder}/${entry.number}`,
    title: entry.title,
    description: entry.body,
    state: entry.state === "open" ? "opened" : entry.state,
    author: userResource(state, entry.author),
    labels: entry.labels,
    assignees: entry.assignees.map((name) => userResource(state, name)),
    milestone: milestone ? milestoneResource(milestone) : null,
    created_at: entry.createdAt ?? "2024-01-01T00:00:00Z",
    closed_at: entry.state === "closed" ? endedAt : null,
    ...(folder === "merge_requests" && { merged_at: entry.state === "merged" ? endedAt : null }),
  };
}

export const issueResource = (state: State, issue: StoredIssue) => entryResource(state, issue, "issues");

export function listedMergeRequest(state: State, pull: StoredPullRequest) {
  const { owner, branch, repository } = state.headOf(pull.head);
  return {
    ...entryResource(state, pull, "merge_requests"),
    title: pull.draft && !DRAFT_MARK.test(pull.title) ? `Draft: ${pull.title}` : pull.title,
    updated_at: lastUpdate(pull),
    draft: pull.draft,
    reviewers: pull.reviewers.map((name) => userResource(state, name)),
    source_branch: branch,
    target_branch: pull.base,
    source_project_id: projectId(state, owner),
    target_project_id: projectId(state, state.repository.owner),
    sha: pull.headSha ?? repository?.tip(branch) ?? "0".repeat(40),
  };
}

export function mergeRequestResource(state: State, pull: StoredPullRequest) {
  const listed = listedMergeRequest(state, pull);
  const { length } = state.filesOf(pull);
  const count = length > state.mostFiles ? `${state.mostFiles}+` : String(length);
  return { ...listed, changes_count: length === 0 ? null : count, diff_refs: { head_sha: listed.sha } };
}

export function diffResource(file: StoredFile) {
  const { path, oldPath, removed = false } = typeof file === "string" ? { path: file } : file;
  return {
    old_path: oldPath ?? path,
    new_path: path,
    renamed_file: oldPath !== undefined,
    deleted_file: removed,
  };
}

export function noteResource(state: State, note: StoredComment & { kind?: string }) {
  return {
    id: note.id,
    type: note.kind === "diff" ? "DiffNote" : null,
    system: note.kind === "system",
    body: note.body,
    author: userResource(state, note.author),
    created_at: note.createdAt,
    updated_at: note.updatedAt,
  };
}
