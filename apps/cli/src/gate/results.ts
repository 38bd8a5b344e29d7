import type { Finding, Problem } from "../../../../checks/kit/index.js";
import type { Base } from "../git/base.js";
import type { Frozen } from "../git/snapshot.js";
import type { Policy } from "../policy/types.js";
import { digest } from "../system/digest.js";
import type { StopSignal } from "../system/interrupt.js";

/** A finding as checks print it and as `--json` gives it. */
export interface WireFinding {
  schema: 1;
  check: string;
  severity: "error" | "warning";
  message: string;
  agent_recovery_prompt: string;
  code?: string;
  file?: string;
  line?: number;
  column?: number;
  commit?: string;
  pending?: boolean;
  bypass?: Finding["bypass"];
}

export function toWire(check: string, { severity = "error", message, hint, ...rest }: Finding): WireFinding {
  return { schema: 1, check, severity, message, agent_recovery_prompt: hint, ...rest };
}

export type Ending =
  | { kind: "exited"; code: number }
  | { kind: "killed"; signal: string }
  | { kind: "timeout" }
  | { kind: "cancelled" }
  | { kind: "missing-env"; names: string[] }
  | { kind: "not-started"; errno: string; problem: Problem }
  | { kind: "cannot-judge"; problem: Problem };

/** What happened when a check was tried, before any meaning is given to it. */
export interface Attempt {
  ending: Ending;
  findings: WireFinding[];
  /** Why a line that claimed to be a finding was not one. */
  malformed?: string;
  output: string;
  durationMs: number;
  /** Nothing ran, because the same content passed before. */
  cached?: true;
  /** The cache's key, where the check has one. */
  fingerprint?: string;
  /** The files that a fixer changed for good. */
  fixed?: string[];
  /** The files that it changed in a checkout away from the work tree. They were put back. */
  modified?: string[];
  /** Some of its output or findings were too much to keep. */
  cut?: true;
}

export function endedAs(ending: Ending, durationMs = 0): Attempt {
  return { ending, findings: [], output: "", durationMs };
}

export function passes({ ending, findings, malformed }: Attempt): boolean {
  const clean = malformed === undefined && findings.every(({ severity }) => severity === "warning");
  return clean && ending.kind === "exited" && ending.code === 0;
}

export type SkipReason =
  | "other-shard"
  | "excluded-by-caller"
  | "requires-open-pr, local-only"
  | "full-scope, pre-commit"
  | "not-in-stage"
  | "skip-when"
  | "judged-on-pr"
  | "no-matching-include-glob"
  | "no-files"
  | "earlier-check-failed";

/** How the event log classes a check that did not pass. */
export interface Trouble {
  outcome: "fail" | "wait" | "timeout" | "cancelled" | "invalid_input" | "unavailable_dependency";
  reason: string;
}

export interface CheckResult {
  name: string;
  status: "pass" | "fail" | "error" | "timeout" | "skipped";
  exitCode: number | null;
  /** Every finding, warnings too. */
  errors: WireFinding[];
  durationMs: number;
  skipReason?: SkipReason;
  output?: string;
  advisory?: true;
  cached?: true;
  fixed?: string[];
  modified?: string[];
  cut?: true;
  /** The principal whose label made it advisory. */
  waivedBy?: string;
  /** Whether this result refuses the change. */
  refuses: boolean;
  trouble?: Trouble;
  /** Digests of the check's definition and of what it judged. A skipped check has neither. */
  version?: string;
  fingerprint?: string;
  /** Two results with the same basis should agree. */
  basis?: string;
}

export function skipped(name: string, skipReason: SkipReason): CheckResult {
  return { name, status: "skipped", exitCode: null, errors: [], durationMs: 0, skipReason, refuses: false };
}

/** The verdicts on one candidate. */
export interface GateRun {
  branch?: string;
  candidate?: Frozen;
  base?: Base;
  results: CheckResult[];
  /** Checks that the config replaces, adjusts or switches off, as lines for CI's output. */
  policyChanges: string[];
  policyVersion?: string;
  /** What the event log says of the policy. */
  policy?: Pick<Policy, "checkVersions" | "localNote">;
  /** In a sharded run, a digest of how the work was divided. Shards fit together only if theirs are equal. */
  split?: string;
  /** The config was refused, so `results` holds only that. */
  configRefused?: true;
  notes: string[];
  durationMs: number;
}

/** A result of the runner's own, which no check gave. It refuses if a finding is an error. */
export function ownResult(name: string, findings: readonly Finding[]): CheckResult {
  const errors = findings.map((finding) => toWire(name, finding));
  const refuses = errors.some(({ severity }) => severity === "error");
  return {
    ...{ name, status: refuses ? "fail" : "pass", exitCode: null, errors, durationMs: 0, refuses },
    trouble: refuses ? { outcome: "fail", reason: `errors:${errors.length}` } : undefined,
    version: digest(name),
    fingerprint: digest(findings),
  };
}

/** A refusal that takes the place of all checks. */
export function refusalBy(name: string, findings: readonly Finding[], branch: string | undefined): GateRun {
  return { branch, results: [ownResult(name, findings)], policyChanges: [], notes: [], durationMs: 0 };
}

export interface GateReport {
  stage: string;
  /** One, except in a push, which has one for each branch and none when it only deletes. */
  runs: GateRun[];
  interruptedBy?: StopSignal;
  exitCode: number;
}
