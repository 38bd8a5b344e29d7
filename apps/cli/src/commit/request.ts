import type { TestReceipt, TreeRuns } from "../../../../checks/formats/test-receipts.js";
import type { ForgeClient } from "../forge/port.js";
import type { WireFinding } from "../gate/results.js";
import type { Repo } from "../git/repo.js";
import type { ConfigProblem, Policy } from "../policy/types.js";
import type { Consent } from "./consent.js";
import type { Draft } from "./message.js";
import type { Stored } from "./record.js";
import type { Review } from "./review.js";

export interface CommitRequest {
  /** Only `resume` may leave it out. */
  draft?: Draft;
  paths: readonly string[];
  merge: boolean;
  resume: boolean;
  acceptHookChanges: boolean;
  dryRun: boolean;
  expect?: string;
  snapshot: boolean;
  yes: boolean;
}

/** What the steps have found out so far, for the report and the log. */
export interface Known {
  branch?: string | null;
  paths?: string[];
  reviewId?: string;
  /** Set only once the message may be shown. */
  shown?: { review: Review; message: string };
  consent?: Consent;
  excused?: TestReceipt[];
}

export interface Screen {
  review(review: Review, message: string, id: string): Promise<void>;
  /** Findings that do not end the command. */
  warn(findings: readonly WireFinding[]): void;
  gitOutput(lines: string): void;
}

export interface Sitting {
  repo: Repo;
  forge: ForgeClient;
  screen: Screen;
  known: Known;
}

/** The config was refused, so nothing was judged. */
export interface BadConfig {
  problems: ConfigProblem[];
}

export interface Subject {
  review: Review;
  policy: Policy;
  runs: TreeRuns;
  stored: Stored;
}
