// What the session commands say to a person.
import { counted, shortList } from "../../../../checks/kit/index.js";
import { asTyped, indent } from "../output/text.js";
import { HEADINGS, SECTION_NAMES } from "../session/context/format.js";
import type { PreviousContext } from "../session/context/previous.js";
import type { Ended } from "../session/end.js";
import type { SessionResult } from "../session/result.js";
import type { Started } from "../session/start.js";
import type { SessionIssue } from "../session/state.js";
import type { Status } from "../session/status.js";
import { isLocked } from "../session/violations.js";

const MOST_ITEMS = 10;

export function startedLines({ session, resumed, previous }: Started): string[] {
  if (session === undefined) return ["No session was started."];
  const { id, phase, issues, baseline } = session;
  const state = phase !== "active" ? "is not active yet" : resumed ? "goes on" : "has started";
  return [
    `Session ${id} ${state}.`,
    ...issues.map(issueLine),
    ...(baseline?.total
      ? [`  Baseline: ${baseline.passed} of ${counted(baseline.total, "check")} passed`]
      : []),
    ...(previous ? previousLines(previous) : []),
  ];
}

function previousLines(previous: PreviousContext): string[] {
  const sections = SECTION_NAMES.filter((name) => previous[name].length > 0).flatMap((name) => {
    const items = previous[name];
    const more = items.length > MOST_ITEMS ? [`and ${items.length - MOST_ITEMS} more`] : [];
    return [
      `  ${HEADINGS[name]}`,
      ...[...items.slice(0, MOST_ITEMS), ...more].map((item) => `    - ${item}`),
    ];
  });
  return ["", `The previous session, from ${previous.path}:`, ...sections];
}

export function endedLines({ done, session, saved }: Ended): string[] {
  if (!done || session === undefined) return ["The session stays open."];
  const { id, commits, issues } = session;
  return [
    `Session ${id} has ended, with ${counted(commits.length, "commit")}.`,
    ...issues.map(issueLine),
    ...(saved ? [`  Context: ${saved} (commit it, or have git ignore the folder)`] : []),
  ];
}

export function reviewedLines({ done, session }: SessionResult): string[] {
  if (!done || session === undefined) return ["The violation was not reviewed."];
  return [
    `Reviewed. The session is ${isLocked(session) ? "still locked, by another violation" : "not locked"}.`,
  ];
}

export function statusLines(status: Status): string[] {
  if (status.phase === "none") return [asTyped("No session is open. To open one: vinaya session start")];
  const { id, phase, locked, branch, startedAt, issues, commits, dirty, violations, hooks, queued } = status;
  const state = `${phase === "active" ? "active" : "not active yet"}${locked ? ", and locked" : ""}`;
  return [
    `Session ${id} is ${state}, on ${branch ?? "a detached HEAD"}, since ${startedAt.replace(/\.\d+/, "")}.`,
    ...issues.map(issueLine),
    ...commits.map(
      ({ sha, subject, tested, pushed }) =>
        `  ${sha.slice(0, 7)} ${subject} (${tested ? "tested" : "not tested"}, ${pushed ? "pushed" : "not pushed"})`,
    ),
    ...(dirty.length > 0 ? [`  Not committed: ${shortList(dirty)}`] : []),
    ...(queued > 0 ? [`  Queued for the forge: ${queued}`] : []),
    ...hooks
      .filter(({ breaker }) => breaker !== "closed")
      .map(({ name, breaker }) => `  The breaker of the hook ${name} is ${breaker}.`),
    ...violations
      .filter(({ open }) => open)
      .map(
        ({ level, message, code, hint }) =>
          `[L${level}] ${message} [${code}]\n  fix: ${indent(asTyped(hint), "       ").trimStart()}`,
      ),
  ];
}

function issueLine({ number, title, url, state, verified }: SessionIssue): string {
  if (!verified) return `  #${number} (not verified)`;
  return `  #${number} ${title}${state === "closed" ? " (closed)" : ""}  ${url}`;
}
