import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import { pickUp } from "./gates/pick-up.js";
import { confirmTrusted } from "./issues/confirm.js";
import { removedWorktrees } from "./places.js";
import { asWarnings } from "./result.js";
import type { Scope } from "./scope.js";
import { sendQueue } from "./send.js";
import type { Session } from "./state.js";
import { noSession, readLatest } from "./store.js";

/** The open session, with the commits and pushes that no hook has told it of. */
export async function currentSession(scope: Scope): Promise<Outcome<Session>> {
  const standing = await pickUp(scope);
  if (!standing.ok) return standing;
  return standing.value === undefined ? noSession() : ok(standing.value.session);
}

/** Does what had to wait for the forge. A failure is remembered for the run, so a dead forge is asked once. */
export async function catchUp(scope: Scope): Promise<Finding[]> {
  const latest = readLatest(scope.repo);
  const findings: Finding[] = [];
  if (latest.ok && latest.value) await confirmTrusted(scope, latest.value.issues, findings);
  // Nobody else is left to send what the session of a removed worktree still owes.
  for (const worktree of [scope.repo, ...removedWorktrees(scope.repo)])
    findings.push(...asWarnings(await sendQueue({ ...scope, repo: { ...scope.repo, ...worktree } })));
  return findings;
}
