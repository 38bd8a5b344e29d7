import { posix } from "node:path";
import type { CheckFields, Config } from "./schema.js";
import { GATE_STAGES, MESSAGE_STAGES } from "./stages.js";
import {
  type EnvRule,
  type Fault,
  isCommand,
  type ResolvedCheck,
  type SkipWhen,
  type Work,
} from "./types.js";
import { adjustmentFaults, declaredWork } from "./work.js";

/** A check, and what is wrong with the fields that it was made from. Fault paths start at the check. */
interface Made {
  check: ResolvedCheck;
  faults: Fault[];
}

const COMMAND_TIMEOUT_MS = 600_000;
const COMMAND_ONLY = [
  "args",
  "shell",
  "cwd",
  "inheritEnv",
  "failCodes",
  "fix",
  "outputs",
  "inputs",
  "perFile",
  "inPlace",
] as const;

export function listOf<T>(value: T | T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

export function startingPoint(
  name: string,
  work: Work,
  validates: ResolvedCheck["validates"],
): ResolvedCheck {
  return {
    name,
    state: "default",
    work,
    scope: "diff",
    include: [],
    exclude: [],
    timeoutMs: COMMAND_TIMEOUT_MS,
    env: {},
    inheritEnv: false,
    cwd: "",
    requiresOpenPr: false,
    // Hooks and CI have no Issue to give it.
    ownWorkflow: validates === "issue",
    validates,
    stages: [...(validates === "message" ? MESSAGE_STAGES : GATE_STAGES)],
    skipWhen: skipRules([]),
    principalOwed: false,
    advisory: false,
    failCodes: [1],
    fix: false,
    outputs: [],
    after: [],
    perFile: false,
    inPlace: false,
  };
}

export function commandCheck(
  name: string,
  fields: CheckFields,
  defaults: NonNullable<Config["defaults"]>,
  folder = "",
): Made {
  const work = declaredWork(fields);
  const start = startingPoint(name, work.ok ? work.value : { kind: "command", words: [] }, fields.validates);
  const made = applyFields(applyFields({ ...start, cwd: folder }, defaults).check, fields, folder);
  if (!work.ok)
    made.faults.push({ ...work.problem, path: ["run", "forbid"].filter((key) => key in fields).slice(-1) });
  return made;
}

/** Lays the fields over a check. `env` and `exclude` add to what it has; the others replace. `cwd` starts at `folder`. */
export function applyFields(base: ResolvedCheck, fields: CheckFields, folder = ""): Made {
  const faults: Fault[] = [];
  const refuse = (path: string[], message: string, hint: string): void => {
    faults.push({ code: "config-wrong-value", message, hint, path });
  };

  for (const key of isCommand(base.work) ? [] : COMMAND_ONLY) {
    if (fields[key] === undefined) continue;
    refuse(
      [key],
      `${key} has no meaning for ${base.name}, which runs no command.`,
      base.work.kind === "builtin" ? "Remove it, or add run to replace the check." : "Remove it.",
    );
  }
  if (fields.run === undefined && fields.forbid === undefined)
    faults.push(...adjustmentFaults(base.work, fields));
  const cwd = fields.cwd === undefined ? base.cwd : posix.join(folder, fields.cwd, ".").replace(/^\.$/, "");
  if (/^\.\.(\/|$)/.test(cwd) || /^(\/|[A-Za-z]:)/.test(fields.cwd ?? "")) {
    refuse(
      ["cwd"],
      `cwd "${fields.cwd}" is outside the repository.`,
      `Give a folder relative to ${folder || "the root"}.`,
    );
  }
  const env = { ...base.env };
  for (const [name, rule] of Object.entries(fields.env ?? {})) {
    env[name] = envRule(rule);
    if (!/^[^=\s\0]+$/.test(name)) {
      refuse(["env", name], `"${name}" cannot be a variable's name.`, "Write each entry as NAME: value.");
    }
  }

  const advisory = fields.advisory ?? base.advisory;
  const check: ResolvedCheck = {
    ...base,
    scope: fields.scope ?? base.scope,
    include: listOf(fields.include ?? base.include),
    exclude: [...base.exclude, ...listOf(fields.exclude)],
    timeoutMs: fields.timeoutMs ?? base.timeoutMs,
    env,
    inheritEnv: fields.inheritEnv ?? base.inheritEnv,
    cwd,
    requiresOpenPr: fields.requiresOpenPr ?? base.requiresOpenPr,
    ownWorkflow: fields.ownWorkflow ?? base.ownWorkflow,
    validates: fields.validates ?? base.validates,
    stages: listOf(fields.stages ?? base.stages),
    skipWhen: fields.skipWhen === undefined ? base.skipWhen : skipRules(fields.skipWhen),
    principalOwed: fields.principalOwed ?? base.principalOwed,
    advisory: typeof advisory === "boolean" ? advisory : listOf(advisory),
    failCodes: listOf(fields.failCodes ?? base.failCodes),
    hint: fields.hint ?? base.hint,
    fix: fields.fix ?? base.fix,
    outputs: listOf(fields.outputs ?? base.outputs),
    after: listOf(fields.after ?? base.after),
    inputs: fields.inputs === undefined ? base.inputs : listOf(fields.inputs),
    perFile: fields.perFile ?? base.perFile,
    inPlace: fields.inPlace ?? base.inPlace,
  };
  if (isCommand(check.work) && fields.outputs !== undefined && !check.fix) {
    refuse(
      ["outputs"],
      "outputs names what a fixer writes, and this check is none.",
      "Add fix: true to the check.",
    );
  }
  return { check, faults };
}

function envRule(rule: NonNullable<CheckFields["env"]>[string]): EnvRule {
  if (rule === true) return { kind: "required" };
  if (typeof rule !== "object") return { kind: "literal", value: String(rule) };
  if (rule.anyOf !== undefined) return { kind: "anyOf", names: listOf(rule.anyOf) };
  return { kind: rule.optional ? "optional" : "required" };
}

function skipRules(given: NonNullable<CheckFields["skipWhen"]>): SkipWhen {
  const named = typeof given === "string" || Array.isArray(given);
  const states = named ? listOf(given) : [];
  const rules = named ? {} : given;
  return {
    branch: listOf(rules.branch),
    base: listOf(rules.base),
    author: listOf(rules.author),
    label: listOf(rules.label),
    merging: rules.merging ?? states.includes("merging"),
    rebasing: rules.rebasing ?? states.includes("rebasing"),
  };
}
