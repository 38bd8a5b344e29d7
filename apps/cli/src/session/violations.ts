import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import { LEVELS, type LevelledCode, levelled } from "../../../../checks/packs/work-session/levels.js";
import type { Repo } from "../git/repo.js";
import { hideTokens } from "../system/env.js";
import { logSession } from "./events.js";
import { enqueue, literal } from "./queue.js";
import { reviewHint, saveReport } from "./reports.js";
import type { LocalScope } from "./scope.js";
import { type Session, shortId, type Violation } from "./state.js";
import { readSession, updateSession } from "./store.js";

export interface Breach {
  code: LevelledCode;
  /** With or without its `[L3]`. */
  message: string;
  /** For `hook-bypass`, the command that reviews it takes this one's place. */
  hint: string;
  commit?: string;
  /** For the report of an L4: the command that was tried, or that made the commit. */
  command?: string;
  /** For the log: one word in kebab case, such as `no-verify`. By default it is the code. */
  reason?: string;
}

/** These leave nothing behind to put right. */
const OVER_AT_ONCE: readonly LevelledCode[] = ["vague-issue", "vague-message", "bypass-attempt"];

/**
 * Records and logs a breach, unless one of its code and commit is still open. An L4 also gets its report, saved
 * and queued. A commit that was reviewed is never held against the session again, so look at `open`.
 * Without an open session it records nothing, and gives `undefined`.
 */
export async function recordViolation(
  scope: LocalScope,
  breach: Breach,
): Promise<Outcome<Violation | undefined>> {
  const found = readSession(scope.repo);
  if (!found.ok) return found;
  if (found.value === undefined) return ok(undefined);
  return updateSession(scope.repo, (session) => addViolation(scope, session, breach));
}

/** `recordViolation` for a caller that is inside `updateSession`. */
export function addViolation(scope: LocalScope, session: Session, breach: Breach): Violation {
  const { code, commit, reason = code } = breach;
  const message = hideTokens(breach.message.replace(/^\[L\d\] /, ""), scope.env);
  const known = session.violations.find(
    (old) => old.code === code && old.commit === commit && (old.open || (old.review && commit)),
  );
  if (known !== undefined)
    return known.level === 4 ? known : Object.assign(known, { message, hint: breach.hint });

  const id = code === "hook-bypass" && commit ? bypassId(commit) : shortId();
  const [level, at] = [LEVELS[code], new Date().toISOString()];
  const hint = code === "hook-bypass" ? reviewHint(id) : breach.hint;
  const violation = { id, code, level, open: !OVER_AT_ONCE.includes(code), message, hint, at, commit };
  session.violations.push(violation);
  if (level === 4) report(scope, session, violation, breach.command && hideTokens(breach.command, scope.env));
  logSession(scope, session, { event: "violation", violation: id, level, code, reason });
  return violation;
}

/** It follows from the commit, so that a reader can name a bypass that is not recorded yet. */
export function bypassId(commit: string): string {
  return commit.slice(0, 8);
}

function report({ repo }: LocalScope, session: Session, violation: Violation, command?: string): void {
  const { id, code, message, commit, at } = violation;
  const identity = gitIdentity(repo);
  saveReport(repo, { sessionId: session.id, violation, command, identity });
  const lines = [
    `**Level 4 violation** \`${id}\` (\`${code}\`) in session \`${session.id}\`: ${literal(message)}`,
    "",
    ...(command ? [`- Command: ${literal(command.slice(0, 1000))}`] : []),
    ...(commit ? [`- Commit: ${commit}`] : []),
    `- Time: ${at}`,
    `- Identity: ${literal(identity)}`,
  ];
  enqueue(session, `violation-${id}`, lines.join("\n"));
}

/** As git would sign a commit now. */
export function gitIdentity({ git }: Repo): string {
  const ident = git.atOnce(["var", "GIT_COMMITTER_IDENT"]).stdout.toString();
  return ident.slice(0, ident.lastIndexOf(">") + 1) || "unknown";
}

/** Closes the violations with these codes, whose cause is gone. Only a review closes an L4. */
export function closeViolations(session: Session, codes: readonly string[]): void {
  for (const violation of session.violations)
    if (violation.level < 4 && codes.includes(violation.code)) violation.open = false;
}

export function isLocked(session: Session): boolean {
  return lockFindings(session).length > 0;
}

/** What refuses a commit, a push or the end: one `session-locked` for each violation that awaits its review. */
export function lockFindings({ violations }: Session): Finding[] {
  return violations
    .filter(({ open, level }) => open && level === 4)
    .map(({ id, message }) =>
      levelled("session-locked", `This session is locked. ${message}`, reviewHint(id)),
    );
}

export function findingOf({ code, level, message, hint, commit }: Violation): Finding {
  return {
    code,
    severity: level === 1 ? "warning" : "error",
    message: `[L${level}] ${message}`,
    hint,
    commit,
  };
}
