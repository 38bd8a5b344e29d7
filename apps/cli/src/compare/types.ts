import type { CheckResult, WireFinding } from "../gate/results.js";

export const CLASSES = ["introduced", "inconclusive", "inherited", "fixed"] as const;
export type FindingClass = (typeof CLASSES)[number];

/** Why the two sides of a check cannot be held against each other. */
export type Doubt =
  | `${"branch" | "target"}-${"timed-out" | "could-not-run"}`
  | "check-removed"
  | "lockfiles-differ"
  | "output-cut"
  | "count-rose";

export interface ComparedFinding extends WireFinding {
  class: FindingClass;
  /** Whose file and line it gives. A finding that both have is given as the branch has it. */
  side: "branch" | "target";
  reason?: Doubt;
}

/** A result is absent where that side does not have the check, or had no need to run it. */
export interface ComparedCheck {
  name: string;
  command?: string;
  branch?: CheckResult;
  target?: CheckResult;
  /** The branch's definition on the target's files. */
  control?: CheckResult;
  /** What the branch is held against comes from an earlier comparison. */
  reused: boolean;
  findings: ComparedFinding[];
}

export interface Side {
  name: string;
  commit: string;
}

export interface Comparison {
  branch: Side;
  target: Side;
  /** The command that installed packages for the branch, under `--setup`. */
  setup?: string;
  /** The lockfiles that differ. */
  lockfiles: string[];
  onlyNew: boolean;
  checks: ComparedCheck[];
  notes: string[];
}
