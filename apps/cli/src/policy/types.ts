import type { Problem } from "../../../../checks/kit/index.js";

export type EnvRule =
  { kind: "required" | "optional" } | { kind: "anyOf"; names: string[] } | { kind: "literal"; value: string };

export interface SkipWhen {
  branch: string[];
  base: string[];
  author: string[];
  label: string[];
  merging: boolean;
  rebasing: boolean;
}

export type Work =
  | {
      kind: "builtin";
      options: Record<string, unknown>;
      configured: string[];
      packs?: string[];
      usesForge: boolean | "optional";
    }
  | { kind: "forbid"; pattern: string }
  /** The program and its arguments. A placeholder is a word of its own. */
  | { kind: "command"; words: string[] }
  | { kind: "shell"; script: string };

/** A check with every default filled in. It is plain data, and its digest is the check's version. */
export interface ResolvedCheck {
  name: string;
  state: "default" | "adjusted" | "overridden" | "additive";
  /** The config file that declared it or last changed it. */
  source?: string;
  work: Work;
  scope: "diff" | "full";
  include: string[];
  exclude: string[];
  timeoutMs: number;
  env: Record<string, EnvRule>;
  inheritEnv: boolean;
  /** Relative to the root, which is the empty string. */
  cwd: string;
  requiresOpenPr: boolean;
  ownWorkflow: boolean;
  validates?: "body" | "issue" | "message";
  stages: string[];
  skipWhen: SkipWhen;
  principalOwed: boolean;
  advisory: boolean | string[];
  failCodes: number[];
  hint?: string;
  fix: boolean;
  outputs: string[];
  after: string[];
  /** Absent when the check does not say what it reads, and so is never cached. */
  inputs?: string[];
  perFile: boolean;
  inPlace: boolean;
}

/** What a check does, without where it was declared. */
export function definitionOf({
  state: _state,
  source: _source,
  ...definition
}: ResolvedCheck): Omit<ResolvedCheck, "state" | "source"> {
  return definition;
}

/** Work that is a program of its own. The rest runs in the worker. */
export type CommandWork = Extract<Work, { kind: "command" | "shell" }>;

export function isCommand(work: Work): work is CommandWork {
  return work.kind === "command" || work.kind === "shell";
}

/** GitLab runs no more copies of a job, and GitHub hardly more. */
export const MOST_SHARDS = 200;

export interface Policy {
  /** A digest of all the rest, which a policy has once it is loaded. */
  version?: string;
  /** A short digest of each check. They are kept here so that a run with nothing to do hashes nothing. */
  checkVersions?: Record<string, string>;
  /** The files that it was loaded from, relative to the root. They are no part of the version. */
  sources?: string[];
  /** The root config's name, when there is one. */
  file?: string;
  /** In the order in which runs report them. */
  checks: ResolvedCheck[];
  /** The checks that the config switches off. */
  off: { name: string; source: string }[];
  /** Each time that a file adjusted or replaced a check that is still on, lowest layer first. */
  changes: { name: string; source: string; verb: "adjusts" | "replaces" }[];
  /** What the local file changed, when it changed anything. */
  localNote?: string;
  /** What its packs allow but doubt is meant. */
  warnings?: Problem[];
  /** Absent means the default branch. */
  baseBranches?: string[];
  /** As this checkout lists them, for `doctor`. Checks trust only the forge's copy. */
  principals: string[];
  interceptWrites: boolean;
  alwaysRunTests: string[];
  /** The names of the packs that are on. */
  packs: string[];
  /** For each of them, its options by their keys below it. */
  packOptions: Record<string, Record<string, unknown>>;
  /** The git hooks that they have work for, and the agent guards that are on. */
  packHooks: string[];
  guards: string[];
  ci: {
    workflows: string[];
    /** Whether the config lists them. If not, the repository decides which forge they are for. */
    workflowsSet: boolean;
    setup?: string;
    runOnPush: boolean;
    shards: number;
    comment: boolean;
  };
  asyncAudits: boolean;
  audits: { directPush: boolean; docDriftDays: number };
  scratch: { link: string[]; skip: string[]; setup?: string };
  logs: false | { folder?: string };
}

export interface ConfigProblem extends Problem {
  file: string;
  line: number;
  column: number;
}

/** `shared` is the policy without the local file, where that differs. */
export type LoadedPolicy =
  { ok: true; policy: Policy; shared?: Policy } | { ok: false; problems: ConfigProblem[] };

/** A fault in a config's content, with the keys that lead to it. */
export interface Fault extends Problem {
  path: (string | number)[];
  /** Which of several layers it lies in. */
  file?: string;
  /** Point at the key itself, not at its value. */
  atKey?: boolean;
}
