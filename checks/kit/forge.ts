import type { Outcome } from "./outcome.js";

export interface PullRequest {
  number: number;
  url: string;
  state: "open" | "closed" | "merged";
  title: string;
  /** As the forge stores it, line ends included. A missing body is empty. */
  body: string;
  /** Absent when the account was deleted. */
  author?: string;
  baseRef: string;
  headRef: string;
  headSha: string;
  /** Whether the head branch lives in another repository. */
  fromFork: boolean;
  labels: string[];
  draft: boolean;
  /** When it was merged or closed, in ISO 8601. */
  endedAt?: string;
}

export interface Issue {
  number: number;
  url: string;
  state: "open" | "closed";
  title: string;
  body: string;
  labels: string[];
  /** The title of its milestone. */
  milestone?: string;
}

export interface Comment {
  id: number;
  body: string;
  /** Absent when the account was deleted. */
  author?: string;
  /** ISO 8601. */
  createdAt: string;
  edited: boolean;
}

/**
 * What a check may ask the forge. Each fact is fetched at most once a run, and no call rejects.
 *
 * A failure has one of these codes:
 * - `forge-none`: the repository has no forge, so nothing was contacted;
 * - `forge-unreachable`, `forge-denied`, `forge-rate-limited`: the question went unanswered;
 * - `forge-truncated`: the forge cut a list short.
 *
 * `undefined` means that the forge confirmed that the thing does not exist.
 */
export interface Forge {
  pullRequest(number: number): Promise<Outcome<PullRequest | undefined>>;
  openPullRequestFor(branch: string): Promise<Outcome<PullRequest | undefined>>;
  /** The branch's newest pull request, in any state. It costs one request. */
  newestPullRequestFor(branch: string): Promise<Outcome<PullRequest | undefined>>;
  openPullRequests(): Promise<Outcome<PullRequest[]>>;
  /** Every path that the pull request touches, with both names of a rename. */
  pullRequestFiles(number: number): Promise<Outcome<string[]>>;
  /** A number that belongs to a pull request names no Issue. */
  issue(number: number): Promise<Outcome<Issue | undefined>>;
  /** The conversation, oldest first. GitLab numbers Issues and merge requests apart, hence two calls. */
  pullRequestComments(number: number): Promise<Outcome<Comment[]>>;
  /** Open and closed ones, newest first. */
  issuesLabelled(label: string): Promise<Outcome<Issue[]>>;
  /** Oldest first. */
  issueComments(number: number): Promise<Outcome<Comment[]>>;
  /** Who last put the label on the pull request, whether or not it is still there. */
  labelActor(number: number, label: string): Promise<Outcome<string | undefined>>;
  /** The trusted logins, in lower case, from the config on the forge's default branch. */
  principals(): Promise<Outcome<string[]>>;
}
