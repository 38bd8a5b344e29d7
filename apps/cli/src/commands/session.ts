import { failure, type Outcome } from "../../../../checks/kit/index.js";
import { toWire } from "../gate/results.js";
import { colorsFor, printJson, printProblem, say } from "../output/print.js";
import { errorsFirst, renderFindings } from "../output/terminal.js";
import { asTyped, plain } from "../output/text.js";
import { loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";
import { hasSessions, PACK } from "../policy/sessions.js";
import { endSession } from "../session/end.js";
import { noteSession } from "../session/note.js";
import type { SessionResult } from "../session/result.js";
import { reviewViolation } from "../session/review.js";
import type { Scope } from "../session/scope.js";
import { startSession } from "../session/start.js";
import type { Note } from "../session/state.js";
import { sessionStatus } from "../session/status.js";
import { isLocked } from "../session/violations.js";
import { inRepo } from "./in-repo.js";
import { endedLines, reviewedLines, startedLines, statusLines } from "./session-text.js";

interface Flags {
  json?: boolean;
}

export function start(
  flags: Flags & { issue?: number[]; title?: string; doneWhen?: string; objective?: string[] },
): Promise<number> {
  const { issue: issues, title, doneWhen, objective: objectives } = flags;
  return carryOut(
    flags,
    (scope) => startSession(scope, { issues, title, doneWhen, objectives }),
    startedLines,
  );
}

export function note(text: string, flags: Flags & { kind: Note["kind"]; post?: boolean }): Promise<number> {
  const lines = ({ done }: SessionResult): string[] => [done ? "Noted." : "The note was not kept."];
  return carryOut(flags, (scope) => noteSession(scope, text, flags.kind, flags.post === true), lines);
}

export function end(
  flags: Flags & { next?: string[]; close?: number[]; keepOpen?: boolean },
): Promise<number> {
  return carryOut(flags, (scope) => endSession(scope, flags), endedLines);
}

export function review(id: string, flags: Flags & { reason: string }): Promise<number> {
  return carryOut(
    flags,
    (scope) => reviewViolation(scope, id.trim().toLowerCase(), flags.reason),
    reviewedLines,
  );
}

export function status({ json = false }: Flags): Promise<number> {
  return inScope(json, async (scope) => {
    const found = await sessionStatus(scope);
    if (!found.ok) return printProblem(found.problem, { json });
    if (json) printJson(found.value);
    else say("stdout", plain(statusLines(found.value).join("\n")));
    const violations = found.value.phase === "none" ? [] : found.value.violations;
    return violations.some(({ open, level }) => open && level > 1) ? 1 : 0;
  });
}

function inScope(json: boolean, command: (scope: Scope) => Promise<number>): Promise<number> {
  return inRepo(json, async (repo, forge) => {
    const { env } = process;
    const loaded = await loadPolicy(repo.root, { env });
    if (!loaded.ok) return printProblem(firstProblem(loaded.problems), { json });
    return command({ repo, env, forge, policy: loaded.policy });
  });
}

function carryOut<Result extends SessionResult>(
  { json = false }: Flags,
  command: (scope: Scope) => Promise<Outcome<Result>>,
  linesOf: (result: Result) => string[],
): Promise<number> {
  return inScope(json, async (scope) => {
    const result = hasSessions(scope.policy) ? await command(scope) : PACK_OFF;
    if (!result.ok)
      return printProblem(result.problem, {
        json,
        exitCode: result.problem.code === "interrupted" ? 130 : 2,
      });
    const { done, session, findings: found, ...more } = result.value;
    const findings = errorsFirst(
      found.map((finding) => toWire(PACK, { ...finding, hint: asTyped(finding.hint) })),
    );
    const colors = colorsFor("stderr");
    if (json) {
      const { id = null, phase = "none", issues = [], queue = [] } = session ?? {};
      const locked = session !== undefined && isLocked(session);
      printJson({ done, id, phase, locked, issues, queued: queue.length, findings, ...more });
    } else {
      say("stdout", plain(linesOf(result.value).join("\n")));
      for (const text of renderFindings(findings, colors)) say("stderr", text);
    }
    return done ? 0 : 1;
  });
}

const PACK_OFF = failure(
  "sessions-off",
  `Sessions need the pack ${PACK}, which is not switched on.`,
  `Set packs.${PACK} to true in the config, and then run: vinaya upgrade`,
);
