// The part of the config's schema that follows from the definitions of the built-in checks and packs.
import * as v from "valibot";
import type { Option } from "../../../../checks/kit/index.js";
import { builtinOptions, packs } from "../../../../checks/registry.js";
import { CHOICES, choice, field, flag, mapping, noList, oneOrMany, section, text, whole } from "./shapes.js";

function namedLists({ names, example, slip }: Option & { type: "lists" }): v.GenericSchema {
  const listFor = (name: string): v.GenericSchema =>
    v.pipe(
      v.array(v.unknown(), `a list such as ${example}`),
      v.rawCheck(({ dataset, addIssue }) => {
        const found = dataset.typed ? slip(name, dataset.value) : undefined;
        if (found === undefined) return;
        const { at, value, expected } = found;
        const [first, ...rest] = at.map(
          (key) => ({ type: "unknown", origin: "value", input: dataset.value, key, value }) as const,
        );
        const message = typeof expected === "string" ? expected : CHOICES + expected.join(", ");
        addIssue({ message, input: value, path: first && [first, ...rest] });
      }),
    );
  return mapping(Object.fromEntries(names.map((name) => [name, v.optional(listFor(name))])));
}

function optionField(option: Option): v.GenericSchema {
  if (option.type === "lists") return field(namedLists(option), option.description);
  const { fault } = option;
  const usable = fault
    ? v.pipe(
        text,
        v.check(
          (given) => fault(given) === undefined,
          ({ input }) => fault(input) ?? "",
        ),
      )
    : text;
  const several = oneOrMany(usable, "text or a list of texts");
  const schema =
    option.type === "choice"
      ? choice(option.choices)
      : {
          string: usable,
          strings: several,
          integer: whole(0, 2 ** 31 - 1),
          boolean: flag,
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
