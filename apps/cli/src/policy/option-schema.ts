// The part of the config's schema that follows from the definitions of the built-in checks and packs.
import * as v from "valibot";
import type { Option, Slip } from "../../../../checks/kit/index.js";
import { builtinOptions, packs } from "../../../../checks/registry.js";
import {
  CHOICES,
  choice,
  field,
  flag,
  mapping,
  noList,
  oneOrMany,
  section,
  text,
  textWithout,
  whole,
} from "./shapes.js";
import { splitWords } from "./words.js";

function listOf(
  item: v.GenericSchema,
  example: string,
  slip: (list: readonly unknown[]) => Slip | undefined,
): v.GenericSchema {
  return v.pipe(
    v.array(item, `a list such as ${example}`),
    v.rawCheck(({ dataset, addIssue }) => {
      const found = dataset.typed && !dataset.issues ? slip(dataset.value) : undefined;
      if (found === undefined) return;
      const { at, value, expected } = found;
      const [first, ...rest] = at.map(
        (key) => ({ type: "unknown", origin: "value", input: dataset.value, key, value }) as const,
      );
      const message = typeof expected === "string" ? expected : CHOICES + expected.join(", ");
      addIssue({ message, input: value, path: first && [first, ...rest] });
    }),
  );
}

function namedLists({ names, example, slip }: Option & { type: "lists" }): v.GenericSchema {
  const listFor = (name: string): v.GenericSchema => listOf(v.unknown(), example, (list) => slip(name, list));
  return mapping(Object.fromEntries(names.map((name) => [name, v.optional(listFor(name))])));
}

function records({ fields, example, slip }: Option & { type: "records" }): v.GenericSchema {
  return listOf(mapping(Object.fromEntries(fields.map((one) => [one.key, optionField(one)]))), example, slip);
}

const commandText = v.pipe(
  text,
  v.check((given) => {
    const words = splitWords(given);
    return words.ok && Boolean(words.value[0]);
  }, "one command, with its quotes closed and no &&, ||, | or ;"),
);
const commandWords = v.pipe(
  v.array(v.string("text, so put it in quotes")),
  v.check(([program]) => Boolean(program), "a list that starts with a program"),
);
const command = v.union([commandText, commandWords], "a command, such as npm test or [npm, test]");

function optionField(option: Option): v.GenericSchema {
  if (option.type === "lists") return field(namedLists(option), option.description);
  if (option.type === "records") return field(records(option), option.description);
  const { fault } = option;
  const usable = fault ? textWithout(fault) : text;
  const several = oneOrMany(usable, "text or a list of texts");
  const schema =
    option.type === "choice"
      ? choice(option.choices)
      : {
          string: usable,
          strings: several,
          integer: whole(("least" in option && option.least) || 0, 2 ** 31 - 1),
          boolean: flag,
          command,
          commands: v.union([commandText, v.array(command)], "a list of commands, such as [npm test]"),
          mapping: noList(v.record(v.string(), several, "a mapping")),
        }[option.type];
  return field(schema, describeOption(option));
}

export function describeOption(option: Option): string {
  const given = option.type === "mapping" ? Object.keys(option.default ?? {}) : [option.default ?? []].flat();
  const values = given.map((value) => `\`${value}\``);
  return option.description + (values.length > 0 ? ` Default: ${values.join(", ")}.` : "");
}

/** The keys directly below `prefix` that built-in checks define, such as `releaseBranch` and `paths`. */
function optionKeys(prefix: string): v.ObjectEntries {
  const entries: v.ObjectEntries = {};
  for (const option of builtinOptions) {
    const [name = "", inner] = option.key.slice(prefix.length).split(".");
    if (!option.key.startsWith(prefix) || name === "packs") continue;
    entries[name] ??=
      inner === undefined ? optionField(option) : v.nullish(mapping(optionKeys(`${prefix}${name}.`)));
  }
  return entries;
}

const packKeys = packs.map(({ name, summary }) => [
  name,
  field(
    v.union([flag, mapping(optionKeys(`packs.${name}.`))], "true, false or a mapping of its options"),
    summary,
  ),
]);

export const builtinKeys: v.ObjectEntries = {
  packs: section(
    mapping(Object.fromEntries(packKeys)),
    "Sets of checks to switch on, each with `true` or its options.",
  ),
  ...optionKeys(""),
};
