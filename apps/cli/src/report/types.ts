/**
 * What `vinaya report` shows, in the terminal, as JSON and as a page. It is plain data, and its size does not
 * grow with the log. Times are ISO 8601 in UTC. Any string may hold text that a user chose.
 */
export interface Report {
  /** The first and the last event, or `null` when there is none. */
  span: { from: string; to: string } | null;
  /** The `owner/name` of the repositories that the events name, the busiest first. At most ten. */
  repos: string[];
  /** The `events` that were read, and what the figures leave out: those of them that are `newer`, and two kinds of line. */
  read: { events: number; repeated: number; unreadable: number; newer: number };
  totals: Totals;
  /** At most five, the most pressing first. */
  actions: Action[];
  /** False when there are too few runs to advise on, and `actions` is then empty. */
  enoughData: boolean;
  timeline: Timeline;
  /** All four, in the order of `RINGS`. */
  rings: RingFigures[];
  /** Each check that ran or is in today's policy, those that refused most first. */
  checks: CheckFigures[];
  cache: CacheFigures;
  /** Over all checks. */
  recovery: Recovery;
  /** The worst first. */
  flaky: Flaky[];
  bypasses: Bypasses;
  /** The checks of today's policy that refused nothing, or `null` when that policy could not be loaded. */
  neverFired: NeverFired[] | null;
  /** Oldest first. When there are too many, the latest are kept. */
  policyChanges: Some<PolicyChange>;
  /** Each list has those who were refused or went round most first. */
  who: Record<"branches" | "roles" | "actors" | "hosts", Some<Party>>;
}

/** A list that is cut short, and the number of entries that it lacks. */
export interface Some<T> {
  items: T[];
  more: number;
}

/** Rings 0, 1 and 2, and the runs that were started by hand. */
export const RINGS = ["hooks", "pull-request", "audits", "manual"] as const;
export type Ring = (typeof RINGS)[number];

export const RING_TITLES: Record<Ring, string> = {
  hooks: "Ring 0: hooks",
  "pull-request": "Ring 1: pull request",
  audits: "Ring 2: audits",
  manual: "By hand",
};

export interface Totals {
  runs: number;
  /** Runs with at least one refusal. */
  refusedRuns: number;
  /** One for each check that refused in a run. */
  refusals: number;
  bypasses: number;
  /** The time that the runs took. */
  durationMs: number;
}

export interface RingFigures extends Totals {
  ring: Ring;
}

export interface Action {
  kind: "flaky" | "bypassed" | "broken" | "late" | "slow" | "stuck" | "never-ran" | "never-refused";
  check?: string;
  /** One short sentence. */
  title: string;
  /** The figures behind it, as a sentence or two. */
  evidence: string;
  /** What to do about it, as a sentence that leads to `command`. */
  advice: string;
  /** It works as typed. */
  command: string;
}

export interface Timeline {
  unit: "minute" | "hour" | "day" | "week";
  /** Oldest first, in UTC; a week starts on Monday. Quiet ones are included, unless the span is over ten years. */
  buckets: Bucket[];
}

export interface Bucket {
  start: string;
  /** A ring with none is left out. */
  runs: Partial<Record<Ring, number>>;
  bypasses: number;
  /** One for each pair of check and ring that has any. */
  refusals: { check: string; ring: Ring; count: number }[];
}

export interface CheckFigures {
  name: string;
  /** Whether today's policy has it. It is `null` for what no policy lists, such as an audit, and when unknown. */
  inPolicy: boolean | null;
  /** Its results, cached ones included. */
  runs: number;
  refusals: number;
  refusalsByRing: Record<Ring, number>;
  /** Those of its refusals in which it gave no verdict: it crashed, timed out or lacked something. */
  errors: number;
  /** Failures that stopped nothing, because the check was advisory or waived. */
  advisory: number;
  /** Passes with a warning. */
  warned: number;
  bypasses: number;
  /** The results that the times rest on: all but the cached and the cancelled. */
  timed: number;
  medianMs: number | null;
  p95Ms: number | null;
  totalMs: number;
  cached: number;
  /** An estimate: `cached` times `medianMs`. */
  savedMs: number;
  recovery: Recovery;
}

export interface CacheFigures {
  /** Results that came from the cache, out of all results. */
  hits: number;
  results: number;
  /** An estimate, and in the checks' own time: those that run side by side overlap. */
  savedMs: number;
}

/** From the first refusal of a streak to the check's next pass on that branch. */
export interface Recovery {
  recovered: number;
  /** Streaks with no pass yet. They are not in the times. */
  open: number;
  medianMs: number | null;
  p95Ms: number | null;
}

export interface Flaky {
  check: string;
  /** How many inputs it both passed and failed. */
  inputs: number;
  /** Its latest failure on one of them. */
  latest: { at: string; branch: string | null };
}

export interface Bypasses {
  /** Whether today's policy logs a commit that is made with `--no-verify`, or `null` without that policy. */
  seesNoVerify: boolean | null;
  /** The most frequent first. `check` is `null` where all hooks were skipped. */
  kinds: Some<{
    reason: string;
    mechanism: string | null;
    check: string | null;
    count: number;
    last: string;
  }>;
  /** Newest first. */
  latest: Some<BypassSeen>;
}

export interface BypassSeen {
  at: string;
  reason: string;
  check: string | null;
  branch: string | null;
  role: string;
  actor: string | null;
  /** The first commit that it let through, where one is known. */
  sha: string | null;
}

export interface NeverFired {
  check: string;
  /** The results that this rests on. With 0 it never ran. */
  runs: number;
  /** Results in which it warned, waited or failed without refusing. */
  remarks: number;
}

/** The first run under a version of the policy that the log had not seen, or that a branch went back to. */
export interface PolicyChange {
  at: string;
  repo: string | null;
  branch: string | null;
  sha: string | null;
  from: string;
  to: string;
  /** Whether someone's local file was part of it. */
  local: boolean;
  /** Whether the log tells the checks of both versions. If not, the three lists are empty. */
  detailed: boolean;
  added: string[];
  removed: string[];
  changed: string[];
}

/** A branch, a role, a host, or the principal behind a waiver. Only bypasses name an actor. */
export interface Party extends Totals {
  name: string;
}
