// Commitlint's notation for a rule. It would crash on some of these slips, and pass everything on others.
import { isFields } from "../../formats/json.js";
import type { Slip } from "../../kit/index.js";
import { type Entry, RULES, type Takes } from "./rules.js";

type Test = (value: unknown) => Slip | undefined;

const CASES = [
  ...["lower-case", "upper-case", "camel-case", "kebab-case", "pascal-case", "sentence-case", "snake-case"],
  ...["start-case", "lowercase", "lowerCase", "uppercase", "sentencecase"],
];

const is =
  (holds: (value: unknown) => boolean, expected: Slip["expected"]): Test =>
  (value) =>
    holds(value) ? undefined : { at: [], value, expected };
const oneOf = (choices: readonly string[]): Test =>
  is((value) => choices.some((one) => one === value), choices);
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined ? undefined : test(value);

function within(
  outer: unknown,
  tests: readonly (readonly [key: string | number, test: Test])[],
): Slip | undefined {
  for (const [key, test] of tests) {
    const slip = test(Object(outer)[key]);
    if (slip) return { ...slip, at: [key, ...slip.at] };
  }
  return undefined;
}

const listOf =
  (item: Test, expected: string): Test =>
  (value) =>
    Array.isArray(value)
      ? within(
          value,
          value.map((_, at) => [at, item]),
        )
      : { at: [], value, expected };

const mappingOr =
  (otherwise: Test, fields: Readonly<Record<string, Test>>): Test =>
  (value) => {
    if (!isFields(value)) return otherwise(value);
    const known = Object.keys(fields);
    const stray = Object.keys(value).find((key) => !known.includes(key));
    return stray === undefined
      ? within(value, Object.entries(fields))
      : { at: [stray], value: stray, expected: known };
  };

const condition = oneOf(["always", "never"]);
const text = is((value) => typeof value === "string", "text");
const texts = listOf(text, "a list of texts");
const oneCase = mappingOr(oneOf(CASES), { case: oneOf(CASES), when: optional(condition) });
const caseList = listOf(oneCase, "a list of cases");
const cases: Test = (value) => (Array.isArray(value) ? caseList(value) : oneCase(value));

const VALUES: Readonly<Record<Takes, Test>> = {
  nothing: () => undefined,
  length: is(
    (value) => Number.isInteger(value) && Number(value) >= 0,
    "a rule with a length, such as [2, always, 72]",
  ),
  text: optional(text),
  texts: optional(texts),
  cases,
  scopes: optional(mappingOr(texts, { scopes: texts, delimiters: optional(texts) })),
  "scope-cases": mappingOr(cases, { cases: caseList, delimiters: optional(texts) }),
};

export function entrySlip(name: string, entry: Entry): Slip | undefined {
  const [level] = entry;
  if (level === 0) return undefined;
  if (entry.length > 3)
    return { at: [], value: entry, expected: "a list of at most three: level, condition, value" };
  return within(entry, [
    [0, is((value) => value === 1 || value === 2, "a rule with the level 0 (off), 1 (warning) or 2 (error)")],
    [1, condition],
    [2, VALUES[RULES[name]?.takes ?? "nothing"]],
  ]);
}
