import type { CheckContext } from "./context.js";
import type { Problem } from "./outcome.js";

export interface Finding<Code extends string = string> {
  /** Stable, in kebab case. `vinaya explain` takes it. */
  code: Code;
  /** An error unless it says otherwise. */
  severity?: "error" | "warning";
  /** States the fault. */
  message: string;
  /** States the action that clears it. A command in it works as typed. */
  hint: string;
  /** Relative to the repository root. */
  file?: string;
  /** Counts from 1. */
  line?: number;
  /** The full id of the commit that it is about, where a run judges several. */
  commit?: string;
  /** Marks a step that someone else has yet to take. */
  pending?: boolean;
  /** Marks a warning that would have been an error but for an escape. The run logs it as a bypass. */
  bypass?: { kind: string; mechanism: string };
}

type Values = Readonly<Record<string, unknown>>;

interface OptionBase {
  /** Where the config sets it, such as `paths.tranches` or `packs.hygiene.maxFileKb`. */
  key: string;
  description: string;
  /**
   * The kind of change that cannot weaken the check. Any other counts as weakening the policy. `earlier` goes
   * by the order of `choices`. A function judges a change by all of its owner's options, before and after.
   */
  stricter?:
    | "lower"
    | "higher"
    | "more"
    | "fewer"
    | "earlier"
    | "any"
    | ((was: Values, is: Values) => boolean);
  /** Finishes the sentence "<key> must be …" for a text that the type allows and the check cannot use. */
  fault?(text: string): string | undefined;
}

/** A config key that a built-in check reads. An option with no default may be unset. */
export type Option =
  | (OptionBase & { type: "string"; default?: string })
  | (OptionBase & { type: "strings"; default?: readonly string[] })
  | (OptionBase & { type: "integer"; least?: number; default?: number })
  | (OptionBase & { type: "boolean"; default?: boolean })
  /** Each of the user's own keys has a text or a list of texts. */
  | (OptionBase & { type: "mapping"; default?: TextsByKey })
  /** Each of the `names` may have a list, in a notation that `slip` knows. */
  | (OptionBase & {
      type: "lists";
      names: readonly string[];
      example: string;
      slip(name: string, list: readonly unknown[]): Slip | undefined;
      default?: never;
    })
  /** A program and its arguments: a list of words, or a text that is split as a check's `run` is. */
  | (OptionBase & { type: "command"; default?: never })
  | (OptionBase & { type: "commands"; default?: readonly [] })
  /** A list of mappings. The `key` of a field is its name, and `slip` judges what no field can alone. */
  | (OptionBase & {
      type: "records";
      fields: readonly Option[];
      example: string;
      slip(list: readonly unknown[]): Slip | undefined;
      default?: readonly [];
    })
  | (OptionBase & { type: "choice"; choices: readonly string[]; default?: string });

/** A wrong value, at a path within a list. `expected` finishes "… must be", or holds the valid spellings. */
export interface Slip {
  at: readonly (string | number)[];
  value: unknown;
  expected: string | readonly string[];
}

type TextsByKey = Readonly<Record<string, readonly string[]>>;

export type Options = Readonly<Record<string, Option>>;

type ValueOf<O extends Option> = O extends { choices: readonly (infer Choice)[] }
  ? Choice
  : {
      string: string;
      choice: string;
      strings: readonly string[];
      integer: number;
      boolean: boolean;
      mapping: TextsByKey;
      command: readonly string[];
      commands: readonly (readonly string[])[];
      records: readonly Readonly<Record<string, unknown>>[];
      lists: Readonly<Record<string, readonly unknown[]>>;
    }[O["type"]];

export type OptionValues<O extends Options> = {
  readonly [Name in keyof O]: ValueOf<O[Name]> | (O[Name] extends { default: unknown } ? never : undefined);
};

export interface CodeHelp {
  /** When the code is reported, as one sentence. */
  meaning: string;
  /** How to recover, as one sentence. */
  cure: string;
}

/** The least that a check needs: a name and a verdict. */
export interface Check<O extends Options = Options, Code extends string = string> {
  name: string;
  /** An empty list passes. So does one that holds only warnings. */
  run(context: CheckContext<OptionValues<O>>): Promise<Finding<NoInfer<Code>>[]> | Finding<NoInfer<Code>>[];
}

/** A check that ships with Vinaya. `explain`, the JSON Schema and the catalogue are made from this. */
export interface BuiltinCheck<O extends Options = Options, Code extends string = string>
  extends Check<O, Code> {
  /** What it refuses, as one sentence. */
  summary: string;
  /** Why a team would want that, as one or two sentences. */
  why: string;
  /** The rules and formats that a user needs, in Markdown with no headings. */
  details: string;
  codes: Readonly<Record<Code, CodeHelp>>;
  options?: O;
  /** The variables that it reads from `context.env`. All are optional. */
  env?: readonly string[];
  /**
   * Without this the check is given no forge. It never sees a token either way. `optional` is for a check
   * that can give its verdict when the forge fails: a commit or a push does not wait long on its behalf.
   */
  usesForge?: boolean | "optional";
  /** `diff` unless set. */
  scope?: "diff" | "full";
  /** 15 seconds unless set. */
  timeoutMs?: number;
  validates?: "body" | "issue" | "message";
  advisory?: boolean;
  requiresOpenPr?: boolean;
  ownWorkflow?: boolean;
  principalOwed?: boolean;
  /** Where it runs unless the config says otherwise. By default that follows from `validates`. */
  stages?: readonly string[];
  /** For a check that several packs share: where each of them runs it. */
  stagesByPack?: Readonly<Record<string, readonly string[]>>;
  /** The name of one of its options. The check exists only where that is set, and is not `false`. */
  onlyWith?: string;
  /**
   * What it cannot judge without, beyond a commit and its parent. `vinaya replay` leaves such a check out. Unless
   * set, that follows from `validates`, `requiresOpenPr` and `usesForge`.
   */
  needs?: Need | "nothing";
}

/** What a commit does not record about the moment at which it was made. */
export type Need = "pull-request" | "issue" | "forge" | "branch" | "push" | "session" | "test-receipts";

/** Checks that join the core ones when the config names the pack under `packs`. */
export interface Pack {
  name: string;
  /** What it is for, as one sentence. */
  summary: string;
  /** The top of its page, with an example config, in Markdown. Headings start at level 2. */
  details: string;
  checks: readonly BuiltinCheck[];
  /** Options that belong to none of its checks. */
  options?: Options;
  guards?: readonly AgentGuard[];
  /** Git hooks that it has work for, beyond the stages of its checks. */
  hooks?: readonly string[];
  /** Why it cannot be on beside the rest of a policy. Each names the other pack, the option and the cure. */
  conflicts?(policy: PolicyView): { message: string; hint: string }[];
  /** What is allowed but may not be meant. `vinaya doctor` and `vinaya check --all` show it, and no hook does. */
  warnings?(policy: PolicyView): Problem[];
}

/** What a pack may know of the policy that it is part of. */
export interface PolicyView {
  /** By their keys in the config. `undefined` when that pack is off. */
  optionsOf(pack: string): Readonly<Record<string, unknown>> | undefined;
  /** Whether the built-in check of that name is on. */
  isOn(check: string): boolean;
  /** Whether any check of that name is. */
  has(check: string): boolean;
}

/** The manual of a rule that `vinaya agent hook` holds an agent to. `false` under `checks` switches it off. */
export type AgentGuard = Pick<BuiltinCheck, "name" | "summary" | "why" | "details" | "codes" | "options">;

/** Types a check's options and codes from its definition. */
export function defineCheck<const O extends Options = Record<string, never>, Code extends string = string>(
  check: BuiltinCheck<O, Code>,
): BuiltinCheck<O, Code> {
  return check;
}
