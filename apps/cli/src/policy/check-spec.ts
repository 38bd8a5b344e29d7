import { posix } from "node:path";
import { failure, type Outcome, ok, shellWord } from "../../../../checks/kit/index.js";
import type { CheckFields, Config } from "./schema.js";
import { GATE_STAGES, MESSAGE_STAGES } from "./stages.js";
import type { EnvRule, Fault, ResolvedCheck, SkipWhen, Work } from "./types.js";
import { isPlaceholder, placeholdersOf, splitWords, strayPlaceholder } from "./words.js";

/** A check, and what is wrong with the fields that it was made from. Fault paths start at the check. */
interface Made {
  check: ResolvedCheck;
  faults: Fault[];
}

const COMMAND_TIMEOUT_MS = 600_000;
const COMMAND_ONLY = ["args", "shell", "cwd", "inheritEnv", "failCodes"] as const;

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
    ownWorkflow: false,
    validates,
    stages: [...(validates === "message" ? MESSAGE_STAGES : GATE_STAGES)],
    skipWhen: skipRules([]),
    principalOwed: false,
    advisory: false,
    failCodes: [1],
  };
}

export function commandCheck(
  name: string,
  fields: CheckFields,
  defaults: NonNullable<Config["defaults"]>,
): Made {
  const work = commandWork(fields);
  const start = startingPoint(name, work.ok ? work.value : { kind: "command", words: [] }, fields.validates);
  const made = applyFields(applyFields(start, defaults).check, fields);
  if (!work.ok) made.faults.push({ ...work.problem, path: fields.run === undefined ? [] : ["run"] });
  return made;
}

/** Lays the fields over a check. `env` and `exclude` add to what it has; the others replace. */
export function applyFields(base: ResolvedCheck, fields: CheckFields): Made {
  const faults: Fault[] = [];
  const refuse = (path: string[], message: string, hint: string): void => {
    faults.push({ code: "config-wrong-value", message, hint, path });
  };

  for (const key of base.work.kind === "builtin" ? COMMAND_ONLY : []) {
    if (fields[key] === undefined) continue;
    refuse(
      [key],
      `${key} has no meaning for the built-in ${base.name}.`,
      "Remove it, or add run to replace the check.",
    );
  }
  const cwd = posix.normalize(`${fields.cwd ?? (base.cwd || ".")}/`).replace(/^\.\/$|\/$/, "");
  if (/^(\.\.(\/|$)|[A-Za-z]:)/.test(cwd) || fields.cwd?.startsWith("/")) {
    refuse(["cwd"], `cwd "${fields.cwd}" is outside the repository.`, "Give a folder relative to the root.");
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
  };
  return { check, faults };
}

function commandWork({ run, args, shell, validates }: CheckFields): Outcome<Work> {
  const refuse = (message: string, hint: string): Outcome<Work> => failure("config-command", message, hint);
  if (run === undefined || run.trim() === "") {
    return refuse("This check has no command.", "Give it one, such as run: npm test");
  }
  const extra = listOf(args).map(String);
  let work: Work;
  if (shell) {
    const words = extra.map((word) => (isPlaceholder(word) ? word : shellWord(word)));
    work = { kind: "shell", script: [run.trimEnd(), ...words].join(" ") };
  } else {
    const words = args === undefined ? splitWords(run) : ok([run, ...extra]);
    if (!words.ok) return words;
    if (!words.value[0] || isPlaceholder(words.value[0])) {
      return refuse("The command does not start with a program.", "Put the program's name first.");
    }
    work = { kind: "command", words: words.value };
  }

  // With `args` the words are passed as they stand, and may be a script that has braces of its own.
  const stray = args === undefined ? strayPlaceholder(work) : undefined;
  if (stray !== undefined) {
    return refuse(`${stray} is only part of a word, so it would not be filled in.`, "Put spaces around it.");
  }
  if (validates !== "message" && placeholdersOf(work).includes("{message}")) {
    return refuse(
      "{message} is given only to a check that judges messages.",
      "Add validates: message to the check.",
    );
  }
  return ok(work);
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
