import { stringify } from "yaml";
import type { Thread } from "../../../apps/cli/src/forge/port.js";
import { Repository } from "./repository.js";

export interface StoredIssue {
  number: number;
  title: string;
  body: string | null;
  /** `null` is a deleted account. */
  author: string | null;
  state: "open" | "closed" | "merged";
  labels: string[];
  assignees: string[];
  /** The number of a milestone. */
  milestone?: number;
  createdAt?: string;
  /** When it was merged or closed: 1 February 2024 unless set. */
  endedAt?: string;
}

export interface StoredMilestone {
  number: number;
  title: string;
  description: string | null;
  state: "open" | "closed";
}

export type StoredFile = string | { path: string; oldPath?: string; removed?: boolean };

export interface StoredPullRequest extends StoredIssue {
  base: string;
  /** A branch, or `owner:branch` for one in a fork. */
  head: string;
  /** Follows the head branch unless set. */
  headSha?: string;
  /** Worked out from the bare repository unless set. */
  files?: StoredFile[];
  draft: boolean;
  reviewers: string[];
  /** When it ended or, while it is open, was made, unless set. */
  updatedAt?: string;
}

export function lastUpdate({ updatedAt, state, createdAt, endedAt }: StoredPullRequest): string {
  return (
    updatedAt ??
    (state === "open" ? (createdAt ?? "2024-01-01T00:00:00Z") : (endedAt ?? "2024-02-01T00:00:00Z"))
  );
}

/** Newest first, by creation or by last update. */
export function newestFirst(pulls: StoredPullRequest[], byUpdate: boolean): StoredPullRequest[] {
  const time = (pull: StoredPullRequest) => (byUpdate ? Date.parse(lastUpdate(pull)) : 0);
  return pulls.toSorted((a, b) => time(b) - time(a) || b.number - a.number);
}

/** An Issue or pull request. A number is enough unless it names one of each, as it can on GitLab. */
export type Place = number | Thread;

/** What a comment or event belongs to. */
export interface Key {
  issue: number;
  on?: Thread["on"];
}

export interface StoredComment extends Key {
  id: number;
  author: string | null;
  body: string;
  createdAt: string;
  updatedAt: string;
}

export interface LabelEvent extends Key {
  event: "labeled" | "unlabeled";
  actor: string | null;
  label: string;
  createdAt: string;
}

export interface StateOptions {
  /** `acme/shop` unless set. */
  repo?: string;
  /** The path of a bare repository that gives branch tips, files and diffs. */
  origin?: string;
  /** `main` unless set. */
  defaultBranch?: string;
  /** Whom the token belongs to: `marta` unless set. */
  viewer?: string;
  /** The token is the `GITHUB_TOKEN` of Actions: it writes as `github-actions[bot]`, and may not ask who it is. */
  actions?: boolean;
}

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const inSeconds = (date: Date): string => date.toISOString().replace(/\.\d+/, "");

/** What a loopback forge knows. The records are live: a test may read them, or change them in place. */
export class ForgeState {
  readonly repository: Repository;
  readonly forks: Repository[] = [];
  readonly viewer: string;
  readonly pullRequests: StoredPullRequest[] = [];
  readonly issues: StoredIssue[] = [];
  readonly comments: StoredComment[] = [];
  readonly labelEvents: LabelEvent[] = [];
  readonly labels: { name: string; color?: string; description?: string }[] = [];
  /** Logins without access: they cannot be assigned, or asked for a review. */
  readonly outsiders: string[] = [];
  readonly milestones: StoredMilestone[] = [];
  readonly commitLinks: { commit: string; pull: number; asksLeft: number }[] = [];
  /** As for a token without push access: a new Issue loses its labels, assignees and milestone without a word. */
  dropsLabels = false;
  /** How far the forge's clock is ahead of this machine's. */
  clockAheadMs = 0;
  private minutes = 0;
  private clockRuns = false;

  constructor({ repo = "acme/shop", origin, defaultBranch = "main", actions, viewer }: StateOptions) {
    this.repository = new Repository(repo, defaultBranch, origin);
    this.viewer = viewer ?? (actions ? "github-actions[bot]" : "marta");
  }

  addIssue(given: Partial<StoredIssue> = {}): StoredIssue {
    const issue = { ...this.blankIssue("issue"), ...given };
    this.issues.push(issue);
    return issue;
  }

  addPullRequest(given: Partial<StoredPullRequest> = {}): StoredPullRequest {
    const base = this.repository.defaultBranch;
    const pull = { ...this.blankIssue("pull"), base, head: "feature", draft: false, reviewers: [], ...given };
    this.pullRequests.push(pull);
    return pull;
  }

  addMilestone(title: string, given: Partial<StoredMilestone> = {}): StoredMilestone {
    const number = this.milestones.length + 1;
    const milestone: StoredMilestone = { number, title, description: null, state: "open", ...given };
    this.milestones.push(milestone);
    return milestone;
  }

  /** Links a commit to a pull request. The link shows from the `fromAsk`th question about the commit on. */
  linkCommit(commit: string, pull: number, { fromAsk = 1 } = {}): void {
    this.commitLinks.push({ commit, pull, asksLeft: fromAsk });
  }

  commentsOn(place: Place): StoredComment[] {
    const key = this.keyOf(place);
    return this.comments.filter(({ issue, on }) => issue === key.issue && on === key.on);
  }

  get now(): Date {
    return new Date(Date.now() + this.clockAheadMs);
  }

  /** Dates a write that came through the API. What a test set up before it is dated in January 2024. */
  stamp(): string {
    this.clockRuns = true;
    return inSeconds(this.now);
  }

  addFork(fullName: string, origin?: string): Repository {
    const fork = new Repository(fullName, this.repository.defaultBranch, origin);
    this.forks.push(fork);
    return fork;
  }

  comment(place: Place, author: string | null, body: string, createdAt = this.tick()): StoredComment {
    const comment = {
      id: (this.comments.at(-1)?.id ?? 0) + 1,
      ...this.keyOf(place),
      author,
      body,
      createdAt,
      updatedAt: createdAt,
    };
    this.comments.push(comment);
    return comment;
  }

  editComment(comment: StoredComment, body: string): void {
    const updatedAt = Math.max(Date.parse(this.tick()), Date.parse(comment.createdAt) + 1000);
    Object.assign(comment, { body, updatedAt: inSeconds(new Date(updatedAt)) });
  }

  label(place: Place, actor: string | null, label: string): void {
    const issue = this.mustFind(place);
    if (issue.labels.some((name) => this.sameLabel(name, label))) return;
    if (!this.labels.some(({ name }) => this.sameLabel(name, label))) this.labels.push({ name: label });
    issue.labels = [...issue.labels, label];
    this.labelEvents.push({ ...this.keyOf(place), event: "labeled", actor, label, createdAt: this.tick() });
  }

  unlabel(place: Place, actor: string | null, label: string): void {
    const issue = this.mustFind(place);
    issue.labels = issue.labels.filter((name) => !this.sameLabel(name, label));
    this.labelEvents.push({ ...this.keyOf(place), event: "unlabeled", actor, label, createdAt: this.tick() });
  }

  /** Puts a config, as text or as a value, on the default branch. */
  setConfig(config: string | object, file = "vinaya.config.yaml"): void {
    this.repository.files.set(file, typeof config === "string" ? config : stringify(config));
  }

  setBranch(branch: string, sha: string): void {
    this.repository.branches.set(branch, sha);
  }

  find(place: Place): StoredIssue | StoredPullRequest | undefined {
    const { issue: number, on } = this.keyOf(place);
    return this.numberedWith(on).find((issue) => issue.number === number);
  }

  /** Splits `branch` or `owner:branch`. There is no repository when the owner has no fork. */
  headOf(head: string): { owner: string; branch: string; repository?: Repository } {
    const [branch = "", owner = this.repository.owner] = head.split(":").reverse();
    const repository = [this.repository, ...this.forks].find((known) => sameName(known.owner, owner));
    return { owner, branch, repository };
  }

  filesOf(pull: StoredPullRequest): StoredFile[] {
    return pull.files ?? this.repository.changedPaths(pull.base, pull.head);
  }

  protected keyOf(place: Place): Key {
    return { issue: typeof place === "number" ? place : place.number };
  }

  /** Those that share one run of numbers. */
  protected numberedWith(_on?: Thread["on"]): StoredIssue[] {
    return [...this.issues, ...this.pullRequests];
  }

  protected sameLabel(a: string, b: string): boolean {
    return sameName(a, b);
  }

  private mustFind(place: Place): StoredIssue {
    const issue = this.find(place);
    if (issue === undefined) throw new Error(`Add Issue or pull request ${JSON.stringify(place)} first.`);
    return issue;
  }

  private blankIssue(on: Thread["on"]): StoredIssue {
    const number = Math.max(0, ...this.numberedWith(on).map((issue) => issue.number)) + 1;
    return {
      number,
      title: "A change",
      body: null,
      author: this.viewer,
      state: "open",
      labels: [],
      assignees: [],
    };
  }

  private tick(): string {
    this.minutes += 1;
    return inSeconds(this.clockRuns ? this.now : new Date(Date.UTC(2024, 0, 1, 0, this.minutes)));
  }
}
