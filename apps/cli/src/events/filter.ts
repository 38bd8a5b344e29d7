import { fieldsOf, stringsOf } from "../../../../checks/formats/json.js";
import { type CheckEntry, checksOf, isSummary, type LoggedEvent } from "./event.js";

/** An event must meet each part that is given, and a list is met by any of its members. */
export interface EventFilter {
  checks?: readonly string[];
  outcomes?: readonly string[];
  stages?: readonly string[];
  branches?: readonly string[];
  /** In milliseconds. `since` is the first moment that counts, and `until` the first that does not. */
  since?: number;
  until?: number;
}

/** All but the times, which the reader applies before it parses a line. */
export function matches(event: LoggedEvent, filter: EventFilter): boolean {
  const { checks, outcomes, stages, branches } = filter;
  if (!allows(stages, event.meta.stage) || !allows(branches, event.subject.branch)) return false;
  if (checks !== undefined) {
    if (isSummary(event)) return checksOf(event).some((entry) => matchesEntry(entry, filter));
    const named = [event.check, event.audit, ...(stringsOf(fieldsOf(event.payload).checks) ?? [])];
    if (!named.some((name) => allows(checks, name))) return false;
  }
  return outcomes === undefined || outcomesOf(event).some((word) => allows(outcomes, word));
}

/** A summary is let through whole when one of its checks matches. This tells which. */
export function matchesEntry(entry: CheckEntry, { checks, outcomes }: EventFilter): boolean {
  if (!allows(checks, entry.name)) return false;
  if (allows(outcomes, entry.status) || allows(outcomes, entry.outcome)) return true;
  return entry.refused === true && allows(outcomes, "refused");
}

function allows(wanted: readonly unknown[] | undefined, value: unknown): boolean {
  return wanted === undefined || wanted.includes(value);
}

/** The kinds of event have their own words for passing and failing, which `pass` and `fail` also find. */
const PLAIN_WORDS = new Map<unknown, string>([
  ["passed", "pass"],
  ["clean", "pass"],
  ["failed", "fail"],
  ["found", "fail"],
  ["denied", "refused"],
  ["blocked", "refused"],
  ["invalid_input", "error"],
  ["unavailable_dependency", "error"],
]);

function outcomesOf(event: LoggedEvent): unknown[] {
  if (isSummary(event)) return fieldsOf(event.payload).refused === true ? ["refused", "fail"] : ["pass"];
  const own = [event.outcome, event.result, event.event];
  return [...own, ...own.map((word) => PLAIN_WORDS.get(word))];
}
