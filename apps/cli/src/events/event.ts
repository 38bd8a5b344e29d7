// An event as it is read back. A file may hold anything, so only what places an event is trusted to have its type.
import { type Fields, fieldsOf, isFields } from "../../../../checks/formats/json.js";

export const EVENT_SCHEMA = 1;

/** Read the other fields through `textOf`, `numberOf`, `fieldsOf` and `checksOf`. */
export interface LoggedEvent extends Fields {
  readonly meta: Fields & { readonly schema: number; readonly ts: string };
  readonly subject: Fields;
  readonly kind: string;
  readonly event: string;
}

/** A member of a gate summary's `payload.checks`. */
export type CheckEntry = Fields & { readonly name: string };

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function isSummary({ kind, event }: LoggedEvent): boolean {
  return kind === "gate" && event === "summary";
}

/** The checks that ran, in a gate summary. */
export function checksOf(summary: LoggedEvent): readonly CheckEntry[] {
  const { checks } = fieldsOf(summary.payload);
  if (!Array.isArray(checks)) return [];
  return checks.every(isCheckEntry) ? checks : checks.filter(isCheckEntry);
}

function isCheckEntry(value: unknown): value is CheckEntry {
  return isFields(value) && typeof value.name === "string";
}

/** A later version of Vinaya wrote it, so its fields may mean something else. */
export function isNewer({ meta }: LoggedEvent): boolean {
  return meta.schema > EVENT_SCHEMA;
}

/** Gives `undefined` for a torn or foreign line. What a newer event lacks of today's envelope is filled in. */
export function parseEvent(line: string): LoggedEvent | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (!isFields(value) || !isFields(value.meta)) return undefined;
  const { meta, kind, event, subject } = value;
  if (typeof meta.schema !== "number" || !Number.isInteger(meta.schema) || meta.schema < 1) return undefined;
  const placed = typeof meta.ts === "string" && typeof kind === "string" && typeof event === "string";
  if (placed && isFields(subject)) return value as LoggedEvent;
  if (!placed && meta.schema === EVENT_SCHEMA) return undefined;
  return {
    ...value,
    meta: { ...meta, schema: meta.schema, ts: textOf(meta.ts) ?? "" },
    subject: fieldsOf(subject),
    kind: textOf(kind) ?? "unknown",
    event: textOf(event) ?? "unknown",
  };
}

/** In milliseconds, or `NaN`. `Date.parse` alone would find a date in nearly any text. */
export function timeOfEvent({ meta }: LoggedEvent): number {
  return /^\d{4}-\d\d-\d\dT/.test(meta.ts) ? Date.parse(meta.ts) : Number.NaN;
}
