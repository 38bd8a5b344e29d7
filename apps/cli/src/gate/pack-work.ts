import type { Bypass } from "../events/bypass.js";
import type { Prepared } from "./plan/prepare.js";
import type { CheckResult, GateRun } from "./results.js";

export interface Executed {
  /** The run as it stood at the end, after the fixers. */
  run: Prepared;
  results: CheckResult[];
  notes: string[];
}

/** A run's results on their way to the log, with the bypasses to log beside them. */
export interface Judged extends Executed {
  escapes: Bypass[];
}

/** What a pack does around the checks of one request. */
export interface PackWork {
  /** May give a refusal, which takes the place of all checks. */
  before(): Promise<GateRun | undefined>;
  /** Follows the checks of each run, and may change what they found. */
  after(judged: Judged): Promise<Judged>;
  /** Every run has passed. Each is given as its fixers left it. */
  passed(runs: readonly Prepared[]): Promise<void>;
}
