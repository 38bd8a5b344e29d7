import { isInnerFolder, plainFolder } from "../../formats/folder.js";
import type { Fields } from "../../formats/json.js";
import { globFault } from "../../kit/glob.js";
import type { Option, OptionValues } from "../../kit/index.js";
import { type HookEntry, hooksOption } from "./hook-entries.js";

type Of<Type extends Option["type"], Default> = Option & { type: Type; default: Default };
type Choice<Names extends string> = Of<"choice", Names> & { choices: readonly Names[] };
type Texts = Of<"strings", readonly string[]>;

const KEY = "packs.work-session";

/** Each goes by its key below the pack. */
export const options: {
  "issues.required": Of<"boolean", boolean>;
  "issues.label": Of<"string", string>;
  "issues.comment": Of<"boolean", boolean>;
  "push.mode": Choice<"auto" | "manual">;
  "push.remote": Of<"string", string>;
  "push.lateAfterSeconds": Of<"integer", number>;
  "test.required": Of<"boolean", boolean>;
  "test.commands": Of<"commands", readonly []>;
  "test.checks": Texts;
  "test.exempt": Texts;
  "atomic.maxDomains": Of<"integer", number>;
  "atomic.domains": Of<"mapping", Record<string, string[]>>;
  "atomic.tests": Choice<"related" | "fix-only" | "any">;
  "context.dir": Of<"string", string>;
  hooks: Of<"records", readonly []>;
  "breaker.failures": Of<"integer", number>;
  "breaker.resetSeconds": Of<"integer", number>;
} = {
  "issues.required": {
    key: `${KEY}.issues.required`,
    type: "boolean",
    default: true,
    description: "Whether commits and an agent's edits need a session with an Issue.",
    stricter: "higher",
  },
  "issues.label": {
    key: `${KEY}.issues.label`,
    type: "string",
    default: "session",
    description: "The label of an Issue that a session creates.",
    stricter: "any",
  },
  "issues.comment": {
    key: `${KEY}.issues.comment`,
    type: "boolean",
    default: true,
    description: "Whether each pushed commit is posted on the session's Issues.",
    stricter: "higher",
  },
  "push.mode": {
    key: `${KEY}.push.mode`,
    type: "choice",
    choices: ["auto", "manual"],
    default: "auto",
    description: "`auto` pushes after each commit of a session, and `manual` only checks that you did.",
    stricter: "any",
  },
  "push.remote": {
    key: `${KEY}.push.remote`,
    type: "string",
    default: "origin",
    description: "The remote that a session's commits must reach.",
    fault: (text) => (/^-|\s/.test(text) ? "the name of a remote, such as origin" : undefined),
  },
  "push.lateAfterSeconds": {
    key: `${KEY}.push.lateAfterSeconds`,
    type: "integer",
    default: 300,
    description: "How long a commit may stay unpushed without a warning.",
    stricter: "lower",
  },
  "test.required": {
    key: `${KEY}.test.required`,
    type: "boolean",
    default: true,
    description: "Whether only a tested tree may be committed.",
    stricter: "higher",
  },
  "test.commands": {
    key: `${KEY}.test.commands`,
    type: "commands",
    default: [],
    description:
      "The commands that count as tests under `vinaya test`, each as `npm test` or `[npm, test]`. A run may add arguments.",
    stricter: acceptsLess,
  },
  "test.checks": {
    key: `${KEY}.test.checks`,
    type: "strings",
    default: [],
    description: "The checks that count as tests when they run on the staged tree.",
    stricter: acceptsLess,
  },
  "test.exempt": {
    key: `${KEY}.test.exempt`,
    type: "strings",
    default: [],
    description: "Globs of the files that a commit may consist of without a test run.",
    fault: globFault,
    stricter: "fewer",
  },
  "atomic.maxDomains": {
    key: `${KEY}.atomic.maxDomains`,
    type: "integer",
    least: 1,
    default: 2,
    description: "How many domains one commit may touch.",
    stricter: "lower",
  },
  "atomic.domains": {
    key: `${KEY}.atomic.domains`,
    type: "mapping",
    default: {},
    description: "Domains by name, each with its globs. The first that matches a file has it.",
    fault: globFault,
  },
  "atomic.tests": {
    key: `${KEY}.atomic.tests`,
    type: "choice",
    choices: ["fix-only", "related", "any"],
    default: "related",
    description:
      "Which tests may share a commit with other files, unless it is a `fix`: none with `fix-only`, those named after one of the files with `related`, or `any`.",
    stricter: "earlier",
  },
  "context.dir": {
    key: `${KEY}.context.dir`,
    type: "string",
    default: ".claude/session-context",
    description: "The folder of the context files. No rule of this pack looks at what is in it.",
    fault: (text) =>
      isInnerFolder(text) ? undefined : "a folder inside the repository, such as .claude/session-context",
  },
  hooks: hooksOption,
  "breaker.failures": {
    key: `${KEY}.breaker.failures`,
    type: "integer",
    least: 1,
    default: 3,
    description: "After how many failures in a row a session hook is no longer run.",
    stricter: "any",
  },
  "breaker.resetSeconds": {
    key: `${KEY}.breaker.resetSeconds`,
    type: "integer",
    default: 60,
    description: "How long it is until such a hook is tried again.",
    stricter: "lower",
  },
};

export type Settings = Omit<OptionValues<typeof options>, "hooks"> & { readonly hooks: readonly HookEntry[] };

/** The options that one check reads. */
export function optionsNamed<const Name extends keyof typeof options>(
  ...names: Name[]
): Pick<typeof options, Name> {
  return Object.fromEntries(names.map((name) => [name, options[name]])) as Pick<typeof options, Name>;
}

export function isContextFile(path: string, configured: string): boolean {
  return path.startsWith(`${plainFolder(configured)}/`);
}

/** With both lists empty every run is accepted, so the first entry narrows that and a later one widens it. */
function acceptsLess(was: Fields, is: Fields): boolean {
  const entries = (values: Fields): string[] =>
    [values["test.commands"], values["test.checks"]].flat().map((entry) => JSON.stringify(entry));
  const [before, after] = [entries(was), entries(is)];
  return before.length === 0 || (after.length > 0 && after.every((entry) => before.includes(entry)));
}
