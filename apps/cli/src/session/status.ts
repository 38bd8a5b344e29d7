import { isTested } from "../../../../checks/formats/test-receipts.js";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { workingBranch } from "../git/drafts.js";
import { acceptedBy, settingsOf } from "../policy/sessions.js";
import { runsOfCommit } from "../testing/context-files.js";
import type { BreakerState } from "./events.js";
import { readStanding } from "./gates/standing.js";
import { uncommittedPaths } from "./gates/uncommitted.js";
import { breakerState } from "./lifecycle/breaker.js";
import { plannedHooks } from "./lifecycle/plan.js";
import type { LocalScope } from "./scope.js";
import type { Phase, SessionIssue, Violation } from "./state.js";
import { isLocked } from "./violations.js";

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
export async function sessionStatus(scope: LocalScope): Promise<Outcome<Status>> {
  const found = await readStanding(scope);
  if (!found.ok) return found;
  const session = found.value?.session;
  if (session === undefined) return ok({ phase: "none" });
  const { id, phase, startedAt, issues, violations } = session;
  const settings = settingsOf(scope.policy);
  const commits: OpenStatus["commits"] = [];
  for (const { sha, subject, pushed } of session.commits) {
    const runs = await runsOfCommit(scope.repo, sha, settings["context.dir"]);
    commits.push({ sha, subject, tested: isTested(runs, acceptedBy(settings)), pushed });
  }
  return ok({
    id,
    phase,
    locked: isLocked(session),
    branch: workingBranch(scope.repo) ?? null,
    startedAt,
    issues,
    commits,
    dirty: await uncommittedPaths(scope, session),
    violations,
    hooks: plannedHooks(settings).map(({ name }) => ({
      name,
      breaker: breakerState(session, name, settings),
    })),
    queued: session.queue.length,
  });
}
