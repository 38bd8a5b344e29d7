import { type Outcome, ok } from "../../../../checks/kit/index.js";
import type { BreakerState } from "./events.js";
import type { LocalScope } from "./scope.js";
import type { Phase, SessionIssue, Violation } from "./state.js";

export interface OpenStatus {
  id: string;
  phase: Phase;
  locked: boolean;
  branch: string | null;
  startedAt: string;
  issues: SessionIssue[];
  commits: { sha: string; subject: string; tested: boolean; pushed: boolean }[];
  /** The files that were changed in this session and are not committed. */
  dirty: string[];
  violations: Violation[];
  hooks: { name: string; breaker: BreakerState }[];
  /** How many comments and closes the forge is still owed. */
  queued: number;
}

export type Status = OpenStatus | { phase: "none" };

/** Asks no remote and writes nothing. */
export async function sessionStatus(_scope: LocalScope): Promise<Outcome<Status>> {
  return ok({ phase: "none" });
}
