/** What one run of a test command left behind. */
export interface TestReceipt {
  tree: string;
  argv: string[];
  /** The folder that it ran in, relative to the root, which is the empty string. */
  cwd: string;
  /** Set when a check of `test.checks` left it, and not `vinaya test`. */
  check?: string;
  /** `stale` is a run that exited with 0 but changed a file of the tree. */
  result: "passed" | "failed" | "timeout" | "stale";
  exitCode: number;
  durationMs: number;
  /** ISO 8601. */
  endedAt: string;
}

/** All that is known of one tree. */
export interface TreeRuns {
  /** The latest run of each command, oldest first. */
  latest: TestReceipt[];
  /** The absolute paths of receipts that cannot be read. Any of them may have recorded a failure. */
  damaged: string[];
}

/** Only this machine has receipts, so no verdict in CI may rest on them. */
export interface Tests {
  /** The test runs on the candidate. What it changes in the folder `ignoring` makes no difference. */
  testRuns(ignoring?: string): Promise<TreeRuns>;
}
