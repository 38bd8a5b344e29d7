// A commitlint config, as the options of the pack conventional-commit.
import { type Fields, fieldsOf, isFields } from "../../../../../../checks/formats/json.js";
import { entrySlip } from "../../../../../../checks/packs/conventional-commit/entries.js";
import { type Entry, RULES, rulesInForce } from "../../../../../../checks/packs/conventional-commit/rules.js";
import { patternFault } from "../../../../../../checks/packs/pull-request/shared.js";
import { itemsOf, textOf, textsOf } from "../documents.js";
import type { Origin, Translation } from "../source.js";

const PRESET = "@commitlint/config-conventional";
const PRESET_PARSER = "conventional-changelog-conventionalcommits";
const KEYS = [
  "$schema",
  "extends",
  "rules",
  "plugins",
  "ignores",
  "defaultIgnores",
  "parserPreset",
  "helpUrl",
];
const PARSER_LISTS = ["headerCorrespondence", "issuePrefixes", "noteKeywords"];

/** `undefined` when no rule would be in force. */
export function optionsFrom(config: Fields, origin: Origin, into: Translation): Fields | undefined {
  into.leaveUnknownKeys(origin, config, KEYS);
  const bases = textsOf(config.extends);
  for (const base of bases.filter((name) => name !== PRESET)) {
    into.leave(
      origin.at("extends"),
      `The rules of ${base} are not read. "commitlint --print-config" shows them, to copy into rules.`,
    );
  }
  for (const at of itemsOf(config.plugins).keys()) {
    into.leave(
      origin.at("plugins").at(at),
      "Plugins do not run. A check with validates: message can do their work.",
    );
  }
  for (const at of itemsOf(config.ignores).keys()) {
    into.leave(
      origin.at("ignores").at(at),
      "This is a function. Write it as a regular expression in the pack's ignores.",
    );
  }

  const hasPreset = bases.includes(PRESET);
  const rules = rulesFrom(fieldsOf(config.rules), hasPreset, origin.at("rules"), into);
  const helpUrl = textOf(config.helpUrl);
  const options = {
    ...(!hasPreset && { preset: "none" }),
    ...(Object.keys(rules).length > 0 && { rules }),
    ...(config.defaultIgnores === false && { defaultIgnores: false }),
    ...parserFrom(config.parserPreset, hasPreset, origin.at("parserPreset"), into),
    ...(helpUrl && { helpUrl }),
  };
  return Object.values(rulesInForce(options)).some(([level]) => level !== 0) ? options : undefined;
}

function rulesFrom(
  given: Fields,
  hasPreset: boolean,
  origin: Origin,
  into: Translation,
): Record<string, Entry> {
  const inherited = hasPreset ? rulesInForce({}) : {};
  const rules: Record<string, Entry> = {};
  for (const [name, written] of Object.entries(given)) {
    const entry = Array.isArray(written) ? tidied(name, written) : undefined;
    const why = entry?.[0] === 0 ? undefined : obstacle(name, written, entry);
    // The preset's entry did not hold for this rule, and must not come back.
    const off = Object.hasOwn(inherited, name);
    if (why !== undefined) into.leave(origin.at(name), `${why}${off ? " The rule is off for now." : ""}`);
    if (why === undefined && entry !== undefined && entry[0] !== 0) rules[name] = entry;
    else if (off) rules[name] = [0];
  }
  return rules;
}

function tidied(name: string, entry: Entry): Entry {
  const [level, when, value] = entry;
  if (RULES[name]?.takes !== "length" || value === undefined || value === null) return entry;
  return name.includes("-max-") && Number(value) === Infinity ? [0] : [level, when, Number(value)];
}

function obstacle(name: string, written: unknown, entry: Entry | undefined): string | undefined {
  if (!Object.hasOwn(RULES, name)) return "This is none of commitlint's own rules.";
  if (written === null) return "This is a function. Write its result in the pack's rules.";
  return entry === undefined || entrySlip(name, entry)
    ? "This is no [level, condition, value] that the rule can use."
    : undefined;
}

function parserFrom(given: unknown, hasPreset: boolean, origin: Origin, into: Translation): Fields {
  const options: Record<string, unknown> = {};
  const { parserOpts } = fieldsOf(given);
  if (given === PRESET_PARSER) {
    if (!hasPreset) options.parser = "conventional";
  } else if (isFields(parserOpts)) {
    // Commitlint lets these replace the preset's parser whole.
    if (hasPreset) options.parser = "angular";
  } else if (given !== undefined) {
    into.leave(origin, "Another parser is not loaded. Set the pack's headerPattern to the one that it has.");
  }

  const place = origin.at("parserOpts");
  const fields = fieldsOf(parserOpts);
  into.leaveUnknownKeys(place, fields, ["headerPattern", ...PARSER_LISTS]);
  if (fields.headerPattern !== undefined) {
    const { source, flags = "" } = isFields(fields.headerPattern)
      ? fields.headerPattern
      : { source: fields.headerPattern, flags: "" };
    if (typeof source === "string" && source !== "" && isPortable(source, String(flags)))
      options.headerPattern = source;
    else
      into.leave(
        place.at("headerPattern"),
        "Write this as a regular expression with no flags, in the pack's headerPattern.",
      );
  }
  for (const key of PARSER_LISTS.filter((one) => fields[one] !== undefined)) {
    const items = [fields[key]].flat();
    if (items.every((item) => typeof item === "string" && item !== "")) options[key] = items;
    else into.leave(place.at(key), "Only a list of texts can be carried over.");
  }
  return options;
}

/** `m` and `s` change nothing on one line. */
function isPortable(source: string, flags: string): boolean {
  return /^[ms]*$/.test(flags) && patternFault(source) === undefined;
}
