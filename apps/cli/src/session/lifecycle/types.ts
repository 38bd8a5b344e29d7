import type { Finding, Problem } from "../../../../../checks/kit/index.js";
import type { PreviousContext } from "../context/previous.js";
import type { Scope } from "../scope.js";
import type { Session } from "../state.js";

export type Moment = "start" | "commit" | "end";

export interface StartRequest {
  issues?: readonly number[];
  title?: string;
  doneWhen?: string;
  objectives?: readonly string[];
}

export interface EndRequest {
  next?: readonly string[];
  close?: readonly number[];
  keepOpen?: boolean;
}

export interface HookCall {
  scope: Scope;
  /** As it was when this hook's turn came. */
  session: Session;
  /** The flags of the command that runs it. */
  request: StartRequest & EndRequest;
  /** Aborts at the hook's timeout, and at Ctrl-C. */
  signal: AbortSignal;
}

export interface HookAnswer {
  /** What the policy has to say. An error from a required hook keeps the phase, and the breaker ignores it. */
  findings?: Finding[];
  /** The hook could not do its work. This counts toward its breaker. */
  failed?: Problem;
  /** What `load-context` found. */
  previous?: PreviousContext;
  /** The file that `save-context` wrote. */
  saved?: string;
}

/** The code of a hook in the pack's `BUILT_IN_HOOKS`, which has its moment and priority. */
export interface BuiltinHook {
  name: string;
  run(call: HookCall): Promise<HookAnswer>;
}

export interface PlannedHook {
  name: string;
  on: Moment;
  required: boolean;
  timeoutSeconds: number;
  /** A built-in hook has no command. */
  run?: readonly string[];
}

export interface LifecycleRun {
  /** False when a required hook did not pass. */
  passed: boolean;
  previous?: PreviousContext;
  saved?: string;
  findings: Finding[];
}
