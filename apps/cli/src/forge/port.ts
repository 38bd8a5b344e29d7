import type { Comment, Forge, Issue, Outcome, PullRequest } from "../../../../checks/kit/index.js";

export interface NewPullRequest {
  title: string;
  body: string;
  base: string;
  /** A branch, or `owner:branch` for one in a fork. */
  head: string;
  draft: boolean;
}

export interface PullRequestEdit {
  title?: string;
  body?: string;
  base?: string;
}

/** What is attached to a pull request after it exists. Each list adds to what is there. */
export interface Attachments {
  labels: readonly string[];
  assignees: readonly string[];
  /** Logins, or `org/team`. */
  reviewers: readonly string[];
}

/** Somewhere that takes comments. */
export interface Thread {
  on: "issue" | "pull";
  number: number;
}

export interface NewIssue {
  title: string;
  body: string;
  labels: readonly string[];
  assignees: readonly string[];
  /** The `id` of a milestone. */
  milestone?: number;
}

export interface IssueEdit {
  title?: string;
  body?: string;
  state?: "open" | "closed";
  milestone?: number;
  addLabels?: readonly string[];
  removeLabels?: readonly string[];
  addAssignees?: readonly string[];
}

export interface Milestone {
  /** What the forge wants in order to attach an Issue to it. */
  id: number;
  title: string;
  description: string;
}

export interface Label {
  name: string;
  /** Six hex digits. */
  color: string;
  description: string;
}

export interface ForgeIdentity {
  kind: "github" | "gitlab";
  host: string;
  /** `owner/name` of the repository that pull requests go to. */
  repo: string;
  /** The owner of `origin`, when that is a fork of `repo`. */
  forkOwner?: string;
  hasToken: boolean;
  /** How to give Vinaya a token for this host. */
  loginCure: string;
}

/**
 * The forge as the commands use it: what checks may read, and the writes. No call rejects, and no write is
 * made twice when its reply is lost. A write that the forge turns down fails with `forge-rejected`. A body or
 * comment that GitLab would obey as a command is not sent, and fails with `body-quick-action`.
 */
export interface ForgeClient extends Forge {
  /** Costs less than `identity`, since no token is looked for. `undefined` without a usable forge. */
  kind(): Promise<ForgeIdentity["kind"] | undefined>;
  /** Contacts nothing. Fails with `forge-none` when the repository has no forge. */
  identity(): Promise<Outcome<ForgeIdentity>>;
  /** The login that the token belongs to. */
  viewer(): Promise<Outcome<string>>;
  defaultBranch(): Promise<Outcome<string>>;
  /** The commit that a branch (or `owner:branch`) has on the forge, if it was pushed. */
  branchTip(branch: string): Promise<Outcome<string | undefined>>;
  /** Asks again even if the run already did, for a write that must start from the live body. */
  freshPullRequest(number: number): Promise<Outcome<PullRequest | undefined>>;
  /** Fails with `pr-exists`, naming the URL, when the branch already had an open pull request. */
  createPullRequest(request: NewPullRequest): Promise<Outcome<PullRequest>>;
  updatePullRequest(number: number, edit: PullRequestEdit): Promise<Outcome<PullRequest>>;
  attach(number: number, attachments: Attachments): Promise<Outcome<void>>;
  /** The Issues that this token opened, open and closed, newest first. It finds those that lost their labels. */
  ownIssues(): Promise<Outcome<Issue[]>>;
  openMilestones(): Promise<Outcome<Milestone[]>>;
  /** The `limit` pull requests that were merged last, newest first. Always asks. */
  mergedPullRequests(limit: number): Promise<Outcome<PullRequest[]>>;
  /** The pull requests, in any state, that the forge links to a commit. Always asks, since the link can lag. */
  pullRequestsOfCommit(commit: string): Promise<Outcome<PullRequest[]>>;
  /** The forge may drop labels without a word, so look at those of the Issue that comes back. */
  createIssue(request: NewIssue): Promise<Outcome<Issue>>;
  updateIssue(number: number, edit: IssueEdit): Promise<Outcome<Issue>>;
  /** Sends exactly these bytes. */
  postComment(thread: Thread, body: string): Promise<Outcome<Comment>>;
  /**
   * Keeps one comment whose first line is `marker`, with `text` below it: writes it, or rewrites the one that
   * this token wrote before. Someone else's comment with that marker is left alone.
   */
  keepComment(
    thread: Thread,
    marker: string,
    text: string,
  ): Promise<Outcome<"created" | "updated" | "unchanged">>;
  /** Creates the label unless the repository has it, and says whether it did. */
  ensureLabel(label: Label): Promise<Outcome<boolean>>;
  /** Abandons the requests and waits in flight, so that the process can end. */
  close(): void;
}

/** What each forge's own client provides. */
export type Connected = Omit<ForgeClient, "close" | "kind">;

export interface ForgeSource {
  env: Readonly<Record<string, string | undefined>>;
  /** The URL of `origin`, where there is one. */
  originUrl?: string;
  /** The URL of `upstream`. If that is on the same host, `origin` is taken for a fork of it. */
  upstreamUrl?: string;
  /** How long one request may take, retries and waits included. 10 seconds unless set. */
  timeLimitMs?: number;
}
