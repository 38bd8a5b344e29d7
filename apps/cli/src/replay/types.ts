import type { Need, Problem } from "../../../../checks/kit/index.js";
import type { WireFinding } from "../gate/results.js";
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";

export interface ReplayRequest {
  repo: Repo;
  env: Env;
  policy: Policy;
  /** Arguments for `git log`, such as `["main~50..main"]` or `["--max-count=50", "HEAD"]`. */
  range: readonly string[];
  /** The names of the checks to replay. By default, all. */
  checks?: readonly string[];
  /** `false` neither reads nor writes the result cache. */
  cache?: boolean;
  /** Only this many of the newest results of each check and verdict keep their findings. By default, all do. */
  detailed?: number;
  /** The flags that a hint gives for replaying one commit again. */
  repeatWith?: readonly string[];
  /** Stops the replay, which then gives what it has. For a deadline, pass `AbortSignal.timeout(ms)`. */
  signal?: AbortSignal;
  onProgress?(progress: { done: number; total: number }): void;
}

/** What one check made of one commit. `advisory` is a failure that refuses nothing. */
export type Verdict = "refused" | "advisory" | "unjudged" | "warned" | "passed" | "skipped";

export interface ReplayedResult {
  check: string;
  verdict: Exclude<Verdict, "passed" | "skipped">;
  /** Errors first. */
  findings: WireFinding[];
  /** How many more findings there were. */
  omitted?: number;
  /** The end of what a command printed. */
  output?: string;
}

export interface ReplayedCommit {
  sha: string;
  subject: string;
  merge: boolean;
  results: ReplayedResult[];
  /** Why no check could judge it. */
  problem?: Problem;
}

/** In how many commits the check came to each verdict. `cached` counts passes that did not have to run. */
export type CheckTotals = { name: string; cached: number } & Record<Verdict, number>;

export interface NotReplayed {
  name: string;
  reason: Need | "in-place" | "stage" | "after";
  /** Finishes a sentence that starts with the check's name. */
  why: string;
}

export interface Replay {
  /** Each commit that was reached counts once, under the first of `refused` to `passed` that holds for it. */
  totals: {
    commits: number;
    replayed: number;
    refused: number;
    unjudged: number;
    advisory: number;
    passed: number;
  };
  /** The checks that were replayed, in the policy's order. */
  checks: CheckTotals[];
  /** Only those with something to report, newest first. */
  commits: ReplayedCommit[];
  notReplayed: NotReplayed[];
  notes: string[];
  /** The signal stopped it before the end of the range. */
  stopped: boolean;
}
