import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import { workingBranch } from "../git/drafts.js";
import { SCRIPTS_FOLDER, scriptPath } from "../install/hook-scripts.js";
import { installedHooks } from "../install/installed-hooks.js";
import { neededHooks } from "../policy/hooks.js";
import { catchUp } from "./catch-up.js";
import type { PreviousContext } from "./context/previous.js";
import { logSession } from "./events.js";
import { pickUp } from "./gates/pick-up.js";
import { startingPoint } from "./gates/uncommitted.js";
import { calledByHook, runLifecycle } from "./lifecycle/run.js";
import type { StartRequest } from "./lifecycle/types.js";
import { branchWarnings } from "./measure.js";
import { addNote } from "./note.js";
import { openSession } from "./open.js";
import { resultOf, type SessionResult, warning } from "./result.js";
import type { Scope } from "./scope.js";
import { screenInput } from "./screen.js";
import { newSession, type Session } from "./state.js";
import { updateSession } from "./store.js";
import { lockFindings } from "./violations.js";

export interface Started extends SessionResult {
  resumed: boolean;
  previous?: PreviousContext;
}

/** The git hooks that hold a session to its rules. */
const GIT_HOOKS = ["pre-commit", "commit-msg", "post-commit", "pre-push"];
/** After one of these the forge is not asked again, which would double the wait. */
const FORGE_DOWN = ["forge-unavailable", "issue-unverified"];

/** Opens the worktree's session, or resumes it. Without an Issue that it needs, it stays open in phase `start`. */
export async function startSession(scope: Scope, request: StartRequest = {}): Promise<Outcome<Started>> {
  const { repo } = scope;
  const nested = calledByHook(scope.env);
  if (nested !== undefined) return nested;
  const { title, doneWhen, objectives } = request;
  const texts = { "The title": title, "The done-when line": doneWhen, "An objective": objectives };
  const refusals = [...(await missingHooks(scope)), ...(await screenInput(scope, texts))];
  if (refusals.length > 0) return ok({ done: false, resumed: false, findings: refusals });

  const branch = workingBranch(repo);
  const opened = await openSession(repo, newSession(await startingPoint(repo)));
  if (!opened.ok) return opened;
  const { resumed } = opened.value;
  if (!resumed) logSession(scope, opened.value.session, { event: "started" });
  const taken = await updateSession(repo, (session) => takeRequest(session, request, branch));
  if (!taken.ok) return taken;
  const current = resumed ? await pickUp(scope) : taken;
  if (!current.ok) return current;

  const ran = await runLifecycle(scope, "start", request);
  if (!ran.ok) return ran;
  const { passed, previous } = ran.value;
  const locks = await updateSession(repo, (session) => {
    if (passed && session.phase === "start") {
      session.phase = "active";
      logSession(scope, session, { event: "phase", phase: "active" });
    }
    return lockFindings(session).map(warning);
  });
  if (!locks.ok) return locks;

  const findings = [...opened.value.findings, ...ran.value.findings, ...locks.value];
  if (!findings.some(({ code }) => FORGE_DOWN.includes(code))) findings.push(...(await catchUp(scope)));
  const result = resultOf(repo, [...findings, ...(await branchWarnings(scope))]);
  return result.ok ? ok({ ...result.value, resumed, previous }) : result;
}

/** Until the session has an Issue, a second try may correct the first. */
function takeRequest(
  session: Session,
  { title, doneWhen, objectives = [] }: StartRequest,
  branch?: string,
): void {
  const isSettled = session.phase === "active" && session.issues.length > 0;
  session.title = isSettled ? (session.title ?? title) : (title ?? session.title);
  session.doneWhen = doneWhen ?? session.doneWhen;
  if (session.phase === "start") session.branch = branch;
  for (const text of objectives) addNote(session, "objective", text);
}

async function missingHooks({ repo, policy }: Scope): Promise<Finding[]> {
  const needed = neededHooks(policy).filter((hook) => GIT_HOOKS.includes(hook));
  const installed = await installedHooks(repo, needed);
  const missing = needed.filter((hook) => !installed[hook]);
  if (missing.length === 0) return [];
  const has = (path: string): boolean => existsSync(join(repo.root, path));
  const command = !has(SCRIPTS_FOLDER) ? "init" : missing.map(scriptPath).every(has) ? "install" : "upgrade";
  const message = `A session needs Vinaya's git hooks, and this clone lacks ${missing.join(", ")}.`;
  return [{ code: "hooks-missing", message, hint: `Run: vinaya ${command}` }];
}
