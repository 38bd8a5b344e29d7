// From events to the JSON of an OTLP logs request.
import { type Fields, fieldsOf, isFields } from "../../../../../checks/formats/json.js";
import { VERSION } from "../../system/self.js";
import { isSummary, type LoggedEvent, numberOf, textOf } from "../event.js";
import type { Entry } from "../reader.js";

interface Attribute {
  key: string;
  value: Fields;
}

const SEVERITIES = { INFO: 9, WARN: 13, ERROR: 17 };
const ERROR_WORDS = new Set<unknown>(
  "fail failed timeout invalid_input unavailable_dependency not-started refused denied blocked violation".split(
    " ",
  ),
);
const WARN_WORDS = new Set<unknown>(
  "bypass wait cancelled found incomplete unproven asked disabled".split(" "),
);

/** Fields for which OpenTelemetry has a name, or whose own would say too little. All are sent as text. */
const RENAMED = new Map([
  ["meta.vinaya", "vinaya.version"],
  ["subject.branch", "vcs.ref.head.name"],
  ["subject.sha", "vcs.ref.head.revision"],
  ["subject.pr", "vcs.change.id"],
  ["subject.issue", "vinaya.issue"],
]);

export function requestText(records: readonly string[], resource: Record<string, string>): string {
  const attributes = JSON.stringify(
    Object.entries(resource).map(([key, value]) => ({ key, value: text(value) })),
  );
  const scope = JSON.stringify({ name: "vinaya", version: VERSION });
  return `{"resourceLogs":[{"resource":{"attributes":${attributes}},"scopeLogs":[{"scope":${scope},"logRecords":[${records.join(",")}]}]}]}`;
}

export function recordText({ event, time }: Entry, uid: string): string {
  const severity = severityOf(event);
  return JSON.stringify({
    timeUnixNano: nanoseconds(time),
    observedTimeUnixNano: nanoseconds(Date.now()),
    severityNumber: SEVERITIES[severity],
    severityText: severity,
    eventName: wellFormed(`vinaya.${event.kind}.${event.event}`),
    body: text(headline(event)),
    attributes: [{ key: "log.record.uid", value: text(uid) }, ...attributesOf(event)],
  });
}

/** Such as `gate.checked exec-bits fail`. */
export function headline(event: LoggedEvent): string {
  const verdict = fieldsOf(event.payload).refused === true ? "refused" : "pass";
  const words = isSummary(event)
    ? [event.meta.stage, verdict]
    : [event.check ?? event.audit ?? event.name, event.outcome ?? event.result ?? event.reason];
  return [`${event.kind}.${event.event}`, ...words.flatMap((word) => textOf(word) ?? [])].join(" ");
}

function severityOf(event: LoggedEvent): keyof typeof SEVERITIES {
  const { refused, advisory } = fieldsOf(event.payload);
  if (isSummary(event)) {
    if (refused === true) return "ERROR";
    return (numberOf(event.failed) ?? 0) > 0 ? "WARN" : "INFO";
  }
  const words = [event.outcome, event.result, event.event];
  if (words.some((word) => ERROR_WORDS.has(word))) return advisory === true ? "WARN" : "ERROR";
  return words.some((word) => WARN_WORDS.has(word)) ? "WARN" : "INFO";
}

/** Zero is OTLP's "unknown", for a time that 64 unsigned bits cannot hold. */
function nanoseconds(ms: number): string {
  return ms > 0 && ms < 2 ** 64 / 1e6 ? `${Math.floor(ms)}000000` : "0";
}

function attributesOf({ meta, subject, ...own }: LoggedEvent): Attribute[] {
  const found = new Map<string, Fields>();
  const add = (group: string, fields: Fields, prefix = "vinaya."): void => {
    for (const [name, field] of Object.entries(fields)) {
      if (field === null || field === undefined || (group === "meta." && name === "ts")) continue;
      const renamed = RENAMED.get(group + name);
      const flat =
        renamed !== undefined && typeof field === "number" ? text(String(field)) : flatValue(field);
      const suffix = flat === undefined ? "_json" : "";
      const short = (renamed ?? prefix + name) + suffix;
      const key = found.has(short) ? `vinaya.${group}${name}${suffix}` : short;
      found.set(key, flat ?? text(nestedText(field)));
    }
  };
  const { payload, ...rest } = own as Fields;
  add("", isFields(payload) ? rest : own);
  add("meta.", meta);
  add("subject.", subject);
  add("payload.", fieldsOf(payload), "vinaya.payload.");
  return Array.from(found, ([key, value]) => ({ key: wellFormed(key), value }));
}

function flatValue(field: unknown): Fields | undefined {
  if (typeof field === "string") return text(field);
  if (typeof field === "boolean") return { boolValue: field };
  if (Number.isSafeInteger(field)) return { intValue: String(field) };
  if (typeof field === "number") return { doubleValue: Number.isFinite(field) ? field : String(field) };
  if (!Array.isArray(field) || !field.every((item) => typeof item === "string")) return undefined;
  return { arrayValue: { values: field.map(text) } };
}

function nestedText(field: unknown): string {
  try {
    return JSON.stringify(field);
  } catch {
    return '"nested too deeply"';
  }
}

function text(value: string): Fields {
  return { stringValue: wellFormed(value) };
}

/** Half a surrogate pair is no UTF-8, and a strict collector would refuse the whole batch for it. */
function wellFormed(value: string): string {
  return /[\ud800-\udfff]/.test(value) ? Buffer.from(value).toString() : value;
}
