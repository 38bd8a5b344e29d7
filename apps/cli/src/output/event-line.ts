// One line for each event: when, at which stage, on which branch, how it ended, and of what.
import { fieldsOf, stringsOf } from "../../../../checks/formats/json.js";
import { counted, shortList } from "../../../../checks/kit/index.js";
import { checksOf, isNewer, isSummary, type LoggedEvent, numberOf, textOf } from "../events/event.js";
import { type EventFilter, matchesEntry } from "../events/filter.js";
import type { Entry } from "../events/reader.js";
import type { Colors } from "./print.js";
import { duration } from "./terminal.js";

interface Telling {
  outcome: string;
  what: (string | false | undefined)[];
  ms?: unknown;
}

const TONES: readonly [RegExp, keyof Colors][] = [
  [/^(pass|passed|clean|committed|pushed)$/, "green"],
  [/^(fail|failed|refused|denied|blocked|found|timeout|violation)$/, "red"],
  [/^(bypass|error|wait|asked|incomplete|cancelled)$/, "yellow"],
];

export function eventLine({ event, time }: Entry, filter: EventFilter, colors: Colors): string {
  const { outcome, what, ms } = tell(event, filter);
  const tone = TONES.find(([words]) => words.test(outcome))?.[1];
  const word = visible(outcome).padEnd(9);
  const taken = numberOf(ms);
  const columns = [
    colors.dim(localTime(time)),
    visible(textOf(event.meta.stage) ?? "-").padEnd(11),
    visible(textOf(event.subject.branch) ?? "-").padEnd(14),
    tone ? colors[tone](word) : word,
    visible(what.filter(Boolean).join(" ")) +
      (taken === undefined ? "" : colors.dim(` (${duration(taken)})`)),
  ];
  return columns.join("  ").trimEnd();
}

export function localTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", " ");
}

/** Spells out what could act on a terminal or break the line, so that two names never look alike. */
function visible(text: string): string {
  const cut = text.length > 300 ? `${text.slice(0, 300)}…` : text;
  return cut.replace(
    /[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function tell(event: LoggedEvent, filter: EventFilter): Telling {
  if (isNewer(event))
    return { outcome: "-", what: [event.kind, event.event, `[schema ${event.meta.schema}]`] };
  if (isSummary(event)) return tellRun(event, filter);
  const payload = fieldsOf(event.payload);
  const codes = shortList(stringsOf(payload.codes) ?? []);
  const ms = event.duration_ms;
  const ended = textOf(event.outcome) ?? textOf(event.result);
  if (event.kind === "gate" && event.event === "checked") {
    const isError = ended === "invalid_input" || ended === "unavailable_dependency";
    const what = [
      `${textOf(event.check) ?? "-"}:`,
      codes || textOf(event.reason),
      payload.advisory === true && "[advisory]",
    ];
    return { outcome: isError ? "error" : (ended ?? "-"), what, ms };
  }
  if (event.kind === "gate" && event.event === "bypass") {
    const shas = shortList((stringsOf(event.shas) ?? []).map((sha) => sha.slice(0, 7)));
    const what = [
      textOf(event.reason),
      after("of", event.check),
      after("by", event.actor),
      after("for", shas),
    ];
    return { outcome: "bypass", what };
  }
  const details = [
    ...DETAILS.map((field) => textOf(event[field])),
    numberOf(event.number) !== undefined && `#${event.number}`,
    textOf(event.commit)?.slice(0, 7),
    shortList(stringsOf(payload.checks) ?? []),
    codes,
  ].filter(Boolean);
  const name =
    ended === undefined || ONLY_EVENTS.includes(event.event) ? event.kind : `${event.kind} ${event.event}`;
  return { outcome: ended ?? event.event, what: [details.length > 0 ? `${name}:` : name, ...details], ms };
}

const DETAILS = [
  "audit",
  "program",
  "agent",
  "action",
  "name",
  "state",
  "phase",
  "note_kind",
  "code",
  "scope",
];
/** The one event of its kind, whose name adds nothing. */
const ONLY_EVENTS = ["run", "audited", "considered"];

function after(word: string, value: unknown): string | undefined {
  return textOf(value) ? `${word} ${value}` : undefined;
}

/** A check that passed has no event of its own, so the summary speaks for it when it is asked for. */
function tellRun(summary: LoggedEvent, filter: EventFilter): Telling {
  const checks = checksOf(summary);
  const asked = filter.checks ? checks.filter((entry) => matchesEntry(entry, filter)) : [];
  if (asked.length > 0 && asked.every(({ status }) => status === "pass")) {
    const names = asked.map(({ name, cached }) => (cached === true ? `${name} [cached]` : name));
    const ms = asked.reduce((sum, entry) => sum + (numberOf(entry.duration_ms) ?? 0), 0);
    return { outcome: "pass", what: [names.join(", ")], ms };
  }
  const failed = stringsOf(summary.failed_checks) ?? [];
  const ran = counted(numberOf(summary.ran) ?? checks.length, "check");
  return {
    outcome: fieldsOf(summary.payload).refused === true ? "refused" : "pass",
    what: [`run of ${ran}${failed.length > 0 ? `; failed: ${shortList(failed)}` : ""}`],
    ms: summary.duration_ms,
  };
}
