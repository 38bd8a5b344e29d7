// A work session follows the agent's own: it starts with it, is saved as it goes, and ends with it.
import { type Finding, ok } from "../../../../../checks/kit/index.js";
import { settingsOf } from "../../policy/sessions.js";
import { saveContext } from "../../session/context/save.js";
import { endSession } from "../../session/end.js";
import { pickUp } from "../../session/gates/pick-up.js";
import type { Standing } from "../../session/gates/standing.js";
import { lockFolder } from "../../session/places.js";
import type { Scope } from "../../session/scope.js";
import { startSession } from "../../session/start.js";
import { holding, readSession } from "../../session/store.js";
import { findingOf, lockFindings, recordViolation } from "../../session/violations.js";
import { readRecord, textsIn, writeRecord } from "../../system/stored.js";
import { sessionFile } from "../session-files.js";
import type { Guard, Ruling } from "../types.js";
import { briefing } from "./briefing.js";
import { endApart } from "./end-apart.js";
import { notes, scopeOf, sendBriefly } from "./scope.js";

const END_WAIT_MS = 120_000;
const PUSHES = "push-after-commit";

export const atMoment: Guard = async (scene) => {
  const { action } = scene;
  const scope = scopeOf(scene);
  // An agent that one of the session's own hooks started is a part of that hook.
  if (scope.env.VINAYA_SESSION_HOOK) return [];
  if (action.kind === "start") return start(scope);
  if (action.kind === "end") return scene.agent === "codex" ? endApart(scope) : end(scope);

  const before = readSession(scope.repo);
  const picked = await pickUp(scope);
  if (!picked.ok) return notes([picked.problem]);
  const standing = picked.value;
  if (standing === undefined) return [];
  const isOwed = before.ok && standing.session.queue.length > (before.value?.queue.length ?? 0);
  const sent = isOwed ? await sendBriefly(scope) : [];
  if (action.kind === "ran") return [...(await warnings(scope, standing)), ...sent];
  const refusals = action.kind === "stop" && !action.resumed ? await unpushed(scope, standing) : [];
  return [...refusals, ...sent, ...notes(await save(scope))];
};

async function start(scope: Scope): Promise<Ruling[]> {
  // An end that is still running would take away the session that this start resumes.
  await holding(lockFolder(scope.repo, "end"), END_WAIT_MS, () => ok(undefined));
  // The violations that it tells of must include what happened while no agent was there.
  await pickUp(scope);
  const started = await startSession(scope);
  if (!started.ok) return notes([started.problem]);
  const told = { code: "session-briefing", message: briefing(started.value), hint: "" };
  return notes([told]).map((ruling) => ({ ...ruling, verbatim: true }));
}

async function end(scope: Scope): Promise<Ruling[]> {
  const ended = await endSession(scope);
  if (ended.ok) return notes(ended.value.findings);
  return ended.problem.code === "no-session" ? [] : notes([ended.problem]);
}

async function unpushed(scope: Scope, { session, unpushed }: Standing): Promise<Ruling[]> {
  const [finding] = unpushed;
  if (finding === undefined) return [];
  await recordViolation(scope, finding);
  const locks = lockFindings(session);
  // Only a person can lift the lock, so the agent would be sent back to a push that is refused.
  return locks.length > 0 ? notes(locks, "no-bypass") : [{ ...finding, check: PUSHES, answer: "deny" }];
}

/** A late push and a lock are told for as long as they last, and any other L1 finding once. */
async function warnings(scope: Scope, { session, late }: Standing): Promise<Ruling[]> {
  for (const finding of late) await recordViolation(scope, finding);
  const file = sessionFile(scope.repo, "warned");
  const told = textsIn(readRecord(file)?.violations);
  const passing = session.violations.filter(({ level, code }) => level === 1 && code !== "late-push");
  const fresh = passing.filter(({ id }) => !told.includes(id));
  if (fresh.length > 0) writeRecord(file, { violations: passing.map(({ id }) => id) });
  return [
    ...notes(late, PUSHES),
    ...notes(fresh.map(findingOf)),
    ...notes(lockFindings(session), "no-bypass"),
  ];
}

async function save(scope: Scope): Promise<Finding[]> {
  const { hooks } = settingsOf(scope.policy);
  if (hooks.some(({ name, enabled }) => name === "save-context" && enabled === false)) return [];
  const saved = await saveContext(scope);
  return saved.ok ? saved.value.warnings : [saved.problem];
}
