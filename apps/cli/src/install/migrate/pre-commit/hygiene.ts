// Hooks of pre-commit's own collection that a check of the pack hygiene can stand for.
import type { Fields } from "../../../../../../checks/formats/json.js";
import type { CheckFields } from "../../../policy/schema.js";
import { textsOf } from "../documents.js";
import { selectionOf } from "./native.js";

export interface Counterpart {
  check: string;
  difference: string;
  fields: CheckFields;
  options: Record<string, number>;
}

const COLLECTION = /github\.com[/:]pre-commit\/pre-commit-hooks(?:\.git)?\/?$/i;
/** With one of these, the hook is no longer the one that its id names. */
const REDEFINING = ["entry", "language", "types", "types_or", "always_run", "pass_filenames", "log_file"];
const DEFAULT_MAX_KB = 500;

/** `takes` matches the arguments, joined by spaces, that the check can honour. */
const HOOKS = new Map<string, { check: string; takes?: RegExp; difference: string }>(
  Object.entries({
    "check-json": {
      check: "json-syntax",
      difference: "Comments pass where the file's own tool allows them.",
    },
    "check-yaml": {
      check: "yaml-syntax",
      takes: /^(?:(?:-m|--multi|--allow-multiple-documents|--unsafe)(?: |$))+$/,
      difference: "Several documents, any tag and Helm templates pass, and a repeated key never does.",
    },
    "check-merge-conflict": {
      check: "conflict-markers",
      takes: /^--assume-in-merge$/,
      difference: "Only added lines count, and also outside a merge.",
    },
    "check-added-large-files": {
      check: "large-files",
      takes: /^--maxkb[= ](?<maxKb>\d{1,9})$/,
      difference: "Lockfiles pass, and a file that grows past the limit is refused too.",
    },
    "check-case-conflict": {
      check: "case-collisions",
      difference: "Only new collisions count, those of accents too.",
    },
    "check-symlinks": {
      check: "broken-symlinks",
      difference: "Targets are looked for in git, and not on the disk.",
    },
    "detect-private-key": {
      check: "secrets",
      difference:
        "Only added lines count. Tokens are refused too, and a key's first line with no key below it passes.",
    },
  }),
);

export function counterpartOf(source: Fields, hook: Fields, config: Fields): Counterpart | undefined {
  const known = COLLECTION.test(String(source.repo)) ? HOOKS.get(String(hook.id)) : undefined;
  if (known === undefined || REDEFINING.some((key) => key in hook)) return undefined;
  const { check, takes, difference } = known;
  const args = textsOf(hook.args).join(" ");
  const taken = takes?.exec(args);
  const selection = selectionOf(hook, config);
  if (selection === undefined || (args !== "" && !taken)) return undefined;

  const include = selection.include?.toString() === "*" ? undefined : selection.include;
  const maxFileKb = Number(taken?.groups?.maxKb ?? DEFAULT_MAX_KB);
  return {
    check,
    difference,
    fields: { ...selection, include },
    options: check === "large-files" ? { maxFileKb } : {},
  };
}
