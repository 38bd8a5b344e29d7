// What the pack does around a git hook's checks. It is a bundle of its own.
import { type Finding, type Outcome, ok, type SessionView } from "../../../../../checks/kit/index.js";
import { leaveReceipt } from "../../discipline/receipt.js";
import type { PackWork } from "../../gate/pack-work.js";
import type { Prepared } from "../../gate/plan/prepare.js";
import type { GateRequest } from "../../gate/request.js";
import { refusalBy } from "../../gate/results.js";
import { expectsReceipts } from "../../policy/hooks.js";
import { loadPolicy } from "../../policy/load.js";
import { hasSessions } from "../../policy/sessions.js";
import type { Policy } from "../../policy/types.js";
import type { Scope } from "../scope.js";
import { readSession, updateSession } from "../store.js";
import { isLocked } from "../violations.js";
import { escalate } from "./escalate.js";
import { pickUp } from "./pick-up.js";
import { stampPush } from "./push-stamps.js";
import { bypassFindings, readStanding } from "./standing.js";

const LOCKABLE = ["pre-commit", "pre-merge-commit", "commit-msg", "pre-push"];

export async function sessionWork(request: GateRequest, planned: readonly Prepared[]): Promise<PackWork[]> {
  const { repo, env, forge, stage } = request;
  const policy = planned.map((run) => run.policy).find(hasSessions) ?? (await policyOnDisk(request));
  if (policy === undefined) return [];
  const scope: Scope = { repo, env, forge, policy };
  const work: PackWork = {
    async before() {
      const refusals = LOCKABLE.includes(stage) ? await whyShut(scope) : [];
      return refusals.length === 0 ? undefined : refusalBy("no-bypass", refusals, repo.branch);
    },
    async after(judged) {
      const recorded = await escalate(scope, judged.results);
      if (recorded.ok) return judged;
      return {
        ...judged,
        notes: [...judged.notes, `The session has no record of this run. ${recorded.problem.message}`],
      };
    },
    async passed(runs) {
      for (const run of runs) {
        if (run.subject.push) await stampPush(repo, run.subject.push);
        if (stage === "commit-msg") await stampCommit(run);
      }
    },
  };
  return [work];
}

/** What is judged may have a config without the pack. Its commit is still the session's, and needs its stamp. */
async function policyOnDisk({ repo, env }: GateRequest): Promise<Policy | undefined> {
  const loaded = await loadPolicy(repo.root, { env });
  return loaded.ok && hasSessions(loaded.policy) ? loaded.policy : undefined;
}

/** A session that cannot be read may be locked, so that refuses too. */
async function whyShut(scope: Scope): Promise<Finding[]> {
  const standing = await pickUp(scope);
  if (!standing.ok) return [standing.problem];
  const session = standing.value?.session;
  if (session === undefined || !isLocked(session)) return [];
  // A locked session runs no commit hooks, which would post its report.
  if (session.queue.some(({ tried }) => !tried)) await (await import("../send.js")).sendQueue(scope);
  return bypassFindings(session);
}

async function stampCommit({ request: { repo }, snapshot, policy }: Prepared): Promise<void> {
  if (!expectsReceipts(policy)) leaveReceipt(repo, snapshot);
  const open = readSession(repo);
  if (!open.ok || open.value === undefined) return;
  // Every earlier commit has just been picked up, so an older stamp is that of one which was never made.
  await updateSession(repo, ({ stamps }) => {
    stamps.trees = [snapshot.tree];
  });
}

/** The answer of the checks' `session` port. */
export async function sessionView({
  request: { repo, env },
  policy,
}: Prepared): Promise<Outcome<SessionView | undefined>> {
  const standing = await readStanding({ repo, env, policy });
  if (!standing.ok) return standing;
  if (standing.value === undefined) return ok(undefined);
  const { session, waiting } = standing.value;
  return ok({
    phase: session.phase === "active" ? "active" : "start",
    issues: session.issues.map(({ number }) => number),
    unpushed: waiting,
    bypasses: session.violations
      .filter(({ open, level }) => open && level === 4)
      .map(({ message, hint, commit }) => ({ message, hint, commit })),
  });
}
