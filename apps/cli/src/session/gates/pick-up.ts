// Git has no hook that follows a push, and runs none that is switched off. So whoever comes next looks for both.
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import { bypassEvent } from "../../events/bypass.js";
import { eventsFolder, openEventLog } from "../../events/log.js";
import { loggedBypasses } from "../../events/read.js";
import { isOn, settingsOf } from "../../policy/sessions.js";
import { logSession, type SessionEvent } from "../events.js";
import { enqueue, literal } from "../queue.js";
import type { LocalScope } from "../scope.js";
import type { Session } from "../state.js";
import { readSession, updateSession } from "../store.js";
import { addViolation } from "../violations.js";
import { type HookBypass, mergeSurvey } from "./merge.js";
import { closeCured, type Standing, standingOf } from "./standing.js";
import { type News, survey } from "./survey.js";
import { wasTidied } from "./uncommitted.js";

/**
 * Records the open session's new commits, pushes and bypasses, and queues their comments for `sendQueue`.
 * It asks no remote. Call it with no lock held. Without an open session it gives `undefined`.
 */
export async function pickUp(scope: LocalScope, news: News = {}): Promise<Outcome<Standing | undefined>> {
  const found = readSession(scope.repo);
  if (!found.ok) return found;
  if (found.value === undefined) return ok(undefined);
  const { id } = found.value;
  const surveyed = await survey(scope, found.value, news);
  const tidied = await wasTidied(scope, found.value);
  const updated = await updateSession(scope.repo, (session) => {
    if (session.id !== id) return undefined;
    const { made, pushed, bypasses } = mergeSurvey(session, surveyed, news);
    const events = made.map((commit): SessionEvent => ({ event: "commit", commit }));
    if (pushed.length > 0) events.push({ event: "push", result: "pushed", commits: pushed.length });
    logSession(scope, session, ...events);
    if (isOn(scope, "no-bypass")) for (const bypass of bypasses) recordBypass(scope, session, bypass);
    queueComments(scope, session);
    const standing = standingOf(scope, session, surveyed);
    closeCured(standing, tidied);
    return standing;
  });
  return !updated.ok && updated.problem.code === "no-session" ? ok(undefined) : updated;
}

function recordBypass(scope: LocalScope, session: Session, bypass: HookBypass): void {
  const { repo, env, policy } = scope;
  const { hook, commit, shas, command, message } = bypass;
  const reason = hook === "pre-push" ? "unchecked-push" : "unchecked-commit";
  addViolation(scope, session, { code: "hook-bypass", message, hint: "", commit, command, reason });
  if (policy.logs === false || (hook === "commit-msg" && isLogged(scope, policy.logs.folder, commit))) return;
  const event = bypassEvent({ kind: "no-verify", mechanism: "flag", shas });
  const stage = hook === "pre-push" ? hook : "post-commit";
  openEventLog(repo, env, stage).append([event], { sha: commit, branch: repo.branch }, policy.logs);
}

/** Post-commit logs the bypasses that it sees itself. */
function isLogged({ repo }: LocalScope, folder: string | undefined, commit: string): boolean {
  try {
    return loggedBypasses(eventsFolder(repo, folder)).some(
      ({ kind, shas }) => kind === "no-verify" && shas?.includes(commit),
    );
  } catch {
    return false;
  }
}

function queueComments({ policy }: LocalScope, session: Session): void {
  const settings = settingsOf(policy);
  const isOff = settings.hooks.some(({ name, enabled }) => name === "issue-comment" && enabled === false);
  if (isOff || !settings["issues.comment"] || session.issues.length === 0) return;
  for (const commit of session.commits.filter(({ pushed, commented }) => pushed && !commented)) {
    enqueue(session, `commit-${commit.sha}`, `Pushed ${commit.sha}: ${literal(commit.subject)}`);
    commit.commented = true;
  }
}
