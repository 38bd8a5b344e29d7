export interface RecallQuery {
  /** The source of a regular expression. Letter case is ignored. */
  match?: string;
  /** Git pathspecs. */
  paths?: readonly string[];
  /** The folder that `paths` start at: the root unless set. */
  cwd?: string;
  top?: number;
  history?: boolean;
  since?: string;
  /** How many merged pull requests to fetch: 50 unless set. */
  limit?: number;
  ref?: string;
  /** Each source is read unless it is `false`. */
  store?: boolean;
  commit?: boolean;
  pr?: boolean;
}

export interface RecalledEntry {
  name: string;
  type: string;
  description: string;
  file: string;
  body: string;
}

export interface RecalledCommit {
  sha: string;
  /** The author's, in ISO 8601. */
  date: string | null;
  subject: string;
  pr: number | null;
  decision: string[];
  learning: string[];
  gotcha: string[];
  related: string[];
  supersedes: string[];
  superseded: boolean;
  supersededBy: string | null;
}

export interface RecalledPullRequest {
  number: number;
  title: string;
  mergedAt: string | null;
  /** Its Memory section, without the heading. */
  memory: string;
  superseded: boolean;
}

export interface Recalled {
  store: RecalledEntry[];
  commits: RecalledCommit[];
  prs: RecalledPullRequest[];
  /** How many of each `top` cut off. */
  suppressed: { store: number; commits: number; prs: number };
  /** Whether pull requests were wanted and could not be had. */
  prsSkipped: boolean;
}

/** Takes what the user should know beside the result. */
export type Note = (text: string) => void;
