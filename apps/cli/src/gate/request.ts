import type { Commit, PullRequest } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import type { Writing } from "../git/message.js";
import type { Repo } from "../git/repo.js";
import type { CandidateChoice } from "../git/snapshot.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";
import type { Slot } from "./cache/slot.js";
import type { Shelf } from "./cache/store.js";

export type Selection =
  | { kind: "names"; names: readonly string[] }
  | { kind: "all"; without?: readonly string[] }
  /** Those of the named checks that the stage has, and with `messages` its message checks too. */
  | { kind: "among"; names: readonly string[]; messages: boolean }
  | { kind: "validates"; subject: "body" | "issue" };

/** One machine's share of a run. The index counts from 1. */
export interface Shard {
  index: number;
  total: number;
}

export interface Progress {
  running: readonly string[];
  done: number;
  total: number;
}

/** One asking of "may this change go on?". Every entry point makes one of these. */
export interface GateRequest {
  repo: Repo;
  /** Where the run reads `PR_BODY`, `BRANCH` and the like, and what checks' variables are drawn from. */
  env: Env;
  forge: ForgeClient;
  select: Selection;
  /** A git hook's name, `ci`, `write` or `manual`. */
  stage: string;
  /** The stage in the event log, where that is another. */
  loggedAs?: string;
  /** By default it follows from the stage. */
  candidate?: CandidateChoice;
  base?: string;
  /** The pull request as it will be once written. Without it, `PR_NUMBER` is looked up when needed. */
  pr?: Partial<PullRequest>;
  /** The number of the Issue that `PR_BODY` is about to be frozen on, as its brief. */
  briefFor?: number;
  messageFile?: string;
  /** In place of the file, for a commit that has not been started yet. */
  message?: Writing & { text: string; amending: boolean };
  /** How to run a check again, where `vinaya check` cannot be given what was judged. */
  repeat?: string;
  /** The escapes that a shell comment asks for, such as `allow-wip-push`. */
  escapes?: readonly string[];
  /** A look back, which is not logged: the commits to judge, as arguments for `git log`, and the policy to hold them to. */
  history?: { range: readonly string[]; policy: Policy };
  /**
   * Holds the candidate to this policy, keeps every command out of the work tree, and logs nothing.
   * `setup` is shell text that installs packages in the checkout, in place of the user's.
   * `repeatWith` are the flags that ask the same question of one check.
   */
  away?: { policy: Policy; setup?: string; repeatWith?: readonly string[] };
  /**
   * With `away`, one of many runs on past commits. The change is this commit alone, on no branch, and built-in
   * checks keep their passes and notes apart from those of the hooks.
   */
  replay?: {
    commit: Commit;
    shelf?: Shelf;
    slotFor(subject: unknown): Slot;
    /** Holds work back until the earlier work on that subject has ended, so that it can build on it. */
    inOrder<T>(subject: unknown, work: () => Promise<T>): Promise<T>;
  };
  /** The arguments that git gave the hook. */
  hookArgs?: readonly string[];
  local?: boolean;
  diffOnly?: boolean;
  skipFull?: boolean;
  allFiles?: boolean;
  /** Keep and stage what fixers change. It has no effect on a candidate that is already a commit. */
  fix?: boolean;
  /** `false` neither reads nor writes the result cache. */
  cache?: boolean;
  failFast?: boolean;
  parallel?: number;
  shard?: Shard;
  /** Stops the run as an interrupt does. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
