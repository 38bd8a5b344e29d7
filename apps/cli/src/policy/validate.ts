import * as v from "valibot";
import { nearest } from "../system/nearest.js";
import { CHOICES, type Config, configSchema } from "./schema.js";
import type { Fault } from "./types.js";

type Issue = v.BaseIssue<unknown>;

/** Every way in which the data departs from the schema. With none, the data is a `Config`. */
export function validateConfig(data: unknown): { config: Config } | { faults: Fault[] } {
  const result = v.safeParse(configSchema, data);
  if (result.success) return { config: data as Config };
  const faults = result.issues.flatMap((issue) => explain(issue, []));
  return { faults: [...new Map(faults.map((fault) => [fault.path.join("\0"), fault])).values()] };
}

function explain(issue: Issue, above: v.IssuePathItem[]): Fault[] {
  const steps = [...above, ...(issue.path ?? [])];
  // Valibot takes a list for a mapping with the keys 0, 1 and so on.
  const misread = steps.findIndex((step) => step.type === "object" && Array.isArray(step.input));
  if (misread !== -1)
    return [wrongValue(keysOf(steps.slice(0, misread)), steps[misread]?.input, "a mapping")];

  // Of a union's forms, the one that got furthest into the value is the one that was meant.
  const inner = (issue.issues ?? []).flatMap((form) => explain(form, steps));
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
  const name = path.length === 0 ? "The config" : path.join(".");
  const quote = expected.startsWith("text") && typeof value !== "string" && value !== null;
  return {
    code: "config-wrong-value",
    message: `${name} must be ${expected}, but is ${describe(value)}.`,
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
