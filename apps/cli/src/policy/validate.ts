import * as v from "valibot";
import { nearest } from "../system/nearest.js";
import { newerFormat } from "./format.js";
import type { Role } from "./layers.js";
import { MOST_PROBLEMS } from "./limits.js";
import { roleFaults } from "./roles.js";
import { type Config, configSchema } from "./schema.js";
import { CHOICES } from "./shapes.js";
import type { Fault } from "./types.js";

type Issue = v.BaseIssue<unknown>;

/** Every way in which the data departs from the schema. With none, the data is a `Config`. */
export function validateConfig(data: unknown, role: Role): { config: Config } | { faults: Fault[] } {
  // The faults of a later format would only send its reader off to undo it.
  const newer = newerFormat(data);
  if (newer !== undefined) return { faults: [newer] };
  const result = v.safeParse(configSchema, data);
  const faults = [...explainSome(result.issues, []), ...roleFaults(data, role)];
  if (faults.length === 0) return { config: data as Config };
  return { faults: [...new Map(faults.map((fault) => [fault.path.join("\0"), fault])).values()] };
}

function explainSome(issues: readonly Issue[] | undefined, above: v.IssuePathItem[]): Fault[] {
  const faults: Fault[] = [];
  for (const issue of issues ?? []) if (faults.length < MOST_PROBLEMS) faults.push(...explain(issue, above));
  return faults;
}

function explain(issue: Issue, above: v.IssuePathItem[]): Fault[] {
  const steps = [...above, ...(issue.path ?? [])];
  // Of a union's forms, the one that got furthest into the value is the one that was meant.
  const inner = explainSome(issue.issues, steps);
  const deeper = inner.filter(({ path }) => path.length > steps.length);
  if (deeper.length > 0) return deeper;

  const path = keysOf(steps);
  return [
    issue.type === "never" ? unknownKey(path, issue.message) : wrongValue(path, issue.input, issue.message),
  ];
}

function keysOf(steps: v.IssuePathItem[]): Fault["path"] {
  return steps.map(({ key }) => (typeof key === "number" ? key : String(key)));
}

function unknownKey(path: Fault["path"], valid: string): Fault {
  const key = String(path.at(-1));
  const place = path.length > 1 ? ` in ${path.slice(0, -1).join(".")}` : "";
  return {
    code: "config-unknown-key",
    message: `Unknown key "${key}"${place}.`,
    hint: suggestion(key, valid) ?? `Remove it, or use ${valid}.`,
    path,
    atKey: true,
  };
}

function wrongValue(path: Fault["path"], value: unknown, expected: string): Fault {
  const name = path.filter((key) => typeof key === "string").join(".") || "The config";
  const quote = expected.startsWith("text") && typeof value !== "string" && value !== null;
  const listed = expected.startsWith(CHOICES);
  return {
    code: "config-wrong-value",
    message: `${name} ${listed ? "cannot be" : `must be ${expected}, but is`} ${describe(value)}.`,
    hint:
      (typeof value === "string" ? suggestion(value, expected) : undefined) ??
      `Change it to ${expected}${quote ? "; quotes make any value text" : ""}.`,
    path,
  };
}

function suggestion(word: string, expected: string): string | undefined {
  if (!expected.startsWith(CHOICES)) return undefined;
  const meant = nearest(word, expected.slice(CHOICES.length).split(", "));
  return meant && `Did you mean "${meant}"?`;
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}
