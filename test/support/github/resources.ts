import type { Repository } from "../forge/repository.js";
import {
  type ForgeState,
  type LabelEvent,
  lastUpdate,
  type StoredComment,
  type StoredFile,
  type StoredIssue,
  type StoredPullRequest,
} from "../forge/state.js";
import { shaped } from "./contract.js";

export const REPOSITORY_ID = 4242;

const user = (login: string | null) =>
  login === null ? null : { login, type: login.endsWith("[bot]") ? "Bot" : "User" };

const endOf = ({ state, endedAt = "2024-02-01T00:00:00Z" }: StoredIssue) =>
  state === "open" ? null : endedAt;

/** Where GitHub's description allows no null, a deleted account is the user `ghost`. */
const userOrGhost = (login: string | null) => ({ login: login ?? "ghost" });

function repositoryFacts({ owner, name, fullName, defaultBranch }: Repository): object {
  return {
    id: REPOSITORY_ID,
    name,
    full_name: fullName,
    owner: { login: owner },
    default_branch: defaultBranch,
  };
}

function issueFacts(issue: StoredIssue): object {
  return {
    number: issue.number,
    title: issue.title,
    body: issue.body === "" ? null : issue.body,
    user: user(issue.author),
    state: issue.state === "open" ? "open" : "closed",
    labels: issue.labels.map((name) => ({ name })),
    assignees: issue.assignees.map(user),
    created_at: issue.createdAt,
    closed_at: endOf(issue),
  };
}

function pullFacts(state: ForgeState, pull: StoredPullRequest): object {
  const { owner, branch, repository } = state.headOf(pull.head);
  const target = state.repository;
  const source = repository ?? { ...target, owner, fullName: `${owner}/${target.name}` };
  return {
    ...issueFacts(pull),
    html_url: `https://github.example/${target.fullName}/pull/${pull.number}`,
    draft: pull.draft,
    updated_at: lastUpdate(pull),
    merged_at: pull.state === "merged" ? endOf(pull) : null,
    base: { ref: pull.base, repo: repositoryFacts(target) },
    head: {
      label: `${owner}:${branch}`,
      ref: branch,
      sha: pull.headSha ?? repository?.tip(branch) ?? "f".repeat(40),
      repo: repositoryFacts(source as Repository),
    },
  };
}

export function repositoryResource(repository: Repository): object {
  return shaped("full-repository", repositoryFacts(repository));
}

export function listedPullResource(state: ForgeState, pull: StoredPullRequest): object {
  return shaped("pull-request-simple", pullFacts(state, pull));
}

export function pullResource(state: ForgeState, pull: StoredPullRequest): object {
  return shaped("pull-request", {
    ...pullFacts(state, pull),
    user: userOrGhost(pull.author),
    merged: pull.state === "merged",
    changed_files: state.filesOf(pull).length,
  });
}

export function issueResource(state: ForgeState, issue: StoredIssue): object {
  return shaped("issue", {
    ...issueFacts(issue),
    html_url: `https://github.example/${state.repository.fullName}/issues/${issue.number}`,
    milestone: state.milestones.find(({ number }) => number === issue.milestone) ?? null,
    ...("head" in issue && { pull_request: {} }),
  });
}

export function fileResource(file: StoredFile): object {
  const { path, oldPath, removed } = typeof file === "string" ? { path: file } : file;
  const change = oldPath
    ? { status: "renamed", previous_filename: oldPath }
    : { status: removed ? "removed" : "modified" };
  return shaped("diff-entry", { filename: path, ...change });
}

function commentFacts({ id, body, createdAt, updatedAt }: StoredComment): object {
  return { id, body, created_at: createdAt, updated_at: updatedAt };
}

export function commentResource(comment: StoredComment): object {
  return shaped("issue-comment", { ...commentFacts(comment), user: user(comment.author) });
}

export function timelineResource(entry: LabelEvent | StoredComment): object {
  if ("event" in entry) {
    const { event, actor, label, createdAt } = entry;
    const facts = { event, actor: userOrGhost(actor), label: { name: label }, created_at: createdAt };
    return shaped(`${event}-issue-event`, facts);
  }
  const actor = userOrGhost(entry.author);
  return shaped("timeline-comment-event", { ...commentFacts(entry), event: "commented", actor, user: actor });
}

export function contentResource(path: string, bytes: Buffer): object {
  const content = bytes.toString("base64").replace(/.{1,60}/g, "$&\n");
  return shaped("content-file", { type: "file", path, size: bytes.length, encoding: "base64", content });
}
