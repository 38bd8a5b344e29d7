import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { HookAnswer } from "./lifecycle/types.js";
import type { Worktree } from "./places.js";
import type { Session } from "./state.js";
import { readLatest } from "./store.js";

/** What a session command did. One that could not be tried at all is a failed `Outcome`. */
export interface SessionResult {
  /** False when it was blocked, and the errors among the findings say by what. */
  done: boolean;
  /** As it is afterwards. A refused start may have opened none. */
  session?: Session;
  findings: Finding[];
}

export function isError({ severity }: Finding): boolean {
  return severity !== "warning";
}

export function warning(finding: Finding): Finding {
  return { ...finding, severity: "warning" };
}

/** For a command that goes on whatever came of this step. */
export function asWarnings({ findings = [], failed }: HookAnswer): Finding[] {
  return [...findings, ...(failed ? [failed] : [])].map(warning);
}

/** Reads the session as the command leaves it. */
export function resultOf(worktree: Worktree, findings: Finding[]): Outcome<SessionResult> {
  const latest = readLatest(worktree);
  return latest.ok ? ok({ done: !findings.some(isError), session: latest.value, findings }) : latest;
}
