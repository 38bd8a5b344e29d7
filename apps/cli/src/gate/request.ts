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
export interface GateRequest extends Matter, Narrowing, Pace, Past {
  repo: Repo;
  /** Where the run reads `PR_BODY`, `BRANCH` and the like, and what checks' variables are drawn from. */
  env: Env;
  forge: ForgeClient;
  select: Selection;
  /** A git hook's name, `ci`, `write` or `manual`. */
  stage: string;
  /** The stage in the event log, where that is another. */
  loggedAs?: string;
  /** Keep and stage what fixers change. It has no effect on a candidate that is already a commit. */
  fix?: boolean;
  /** `false` neither reads nor writes the result cache. */
  cache?: boolean;
  /** How to run a check again, where `vinaya check` cannot be given what was judged. */
  repeat?: string;
  /** Stops the run as an interrupt does. */
  signal?: AbortSignal;
}

/** What is judged. What is left out follows from the stage and the environment. */
interface Matter {
  candidate?: CandidateChoice;
  base?: string;
  /** The pull request as it will be once written. Without it, `PR_NUMBER` is looked up when needed. */
  pr?: Partial<PullRequest>;
  /** The number of the Issue that `PR_BODY` is about to be frozen on, as its brief. */
  briefFor?: number;
  messageFile?: string;
  /** In place of the file, for a commit that has not been started yet. */
  message?: Writing & { text: string; amending: boolean };
  /** The escapes that a shell comment asks for, such as `allow-wip-push`. */
  escapes?: readonly string[];
  /** The arguments that git gave the hook. */
  hookArgs?: readonly string[];
}

/** Which of the selected checks run, and on which files. Each is the flag of `vinaya check` with that name. */
export interface Narrowing {
  local?: boolean;
  diffOnly?: boolean;
  skipFull?: boolean;
  allFiles?: boolean;
  shard?: Shard;
}

export interface Pace {
  failFast?: boolean;
  parallel?: number;
  onProgress?: (progress: Progress) => void;
}

/** For runs that hold past commits to a given policy. None of them is logged, and no hook makes one. */
interface Past {
  /** Judges the messages of these commits, given as arguments for `git log`. */
  history?: { range: readonly string[]; policy: Policy };
  /**
   * Keeps every command out of the work tree.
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
}
