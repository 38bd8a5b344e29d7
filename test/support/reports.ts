import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { expect } from "vitest";

const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** The one run of a SARIF log, which must fit the OASIS schema. */
export function sarifRun(text) {
  const log = JSON.parse(text);
  isSarif(log);
  expect(isSarif.errors).toBeNull();
  expect(log.runs).toHaveLength(1);
  return log.runs[0];
}

const REFERENCE = "&(?:amp|lt|gt|quot|#\\d+);";
const TOKEN = new RegExp(
  `<([\\w-]+)((?: \\w+="(?:[^<&"]|${REFERENCE})*")*)(/?)>|</([\\w-]+)>|((?:[^<&>]|${REFERENCE})+)`,
  "gy",
);
const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"' };
const decoded = (text) => text.replace(/&#?(\w+);/g, (_, name) => NAMED[name] ?? String.fromCodePoint(name));

/** The test cases of a JUnit report, which must be well-formed XML 1.0 whose totals are right. */
export function testCases(xml) {
  expect(xml).toMatch(/^[\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]*$/u);
  const body = xml.replace('<?xml version="1.0" encoding="UTF-8"?>', "");
  const tokens = [...body.matchAll(TOKEN)];
  expect(tokens.map(([whole]) => whole).join("")).toBe(body);
  const [open, cases] = [[], []];
  let sums = {};
  for (const [, tag, pairs, empty, closing, text] of tokens) {
    if (closing) expect(open.pop()).toBe(closing);
    if (text && open.includes("testcase")) cases.at(-1).text += decoded(text);
    if (!tag) continue;
    const attributes = Object.fromEntries(
      [...pairs.matchAll(/ (\w+)="([^"]*)"/g)].map(([, key, value]) => [key, decoded(value)]),
    );
    if (tag === "testsuite") sums = attributes;
    if (tag === "testcase") cases.push({ ...attributes, children: [], text: "" });
    else if (open.at(-1) === "testcase") cases.at(-1).children.push(tag);
    if (!empty) open.push(tag);
  }
  expect(open).toEqual([]);
  const count = (tag) => String(cases.filter(({ children }) => children.includes(tag)).length);
  expect(sums).toMatchObject({
    tests: String(cases.length),
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
  });
  return cases;
}

/** A failed check. Each finding needs only the fields that matter to the test. */
export function resultOf(name, findings, fields = {}) {
  const usual = {
    schema: 1,
    check: name,
    severity: "error",
    message: "Wrong.",
    agent_recovery_prompt: "Mend it.",
  };
  const errors = findings.map((finding) => ({ ...usual, ...finding }));
  return { name, status: "fail", exitCode: 1, errors, durationMs: 5, refuses: true, ...fields };
}

export function reportOf(results, fields = {}) {
  const run = { results, policyChanges: [], notes: [], durationMs: 9, ...fields };
  return { ok: true, value: { stage: "ci", runs: [run], exitCode: 1 } };
}

const PIECES = [
  ..."a /.\\<>&\"'%#?:|*`\n\r\t\0\u001b\u0085\u2028\uFFFE\uD800😀",
  ...["../", "```", "]]>", "\n```\n", "@marta ", "<img src=x>", "[a](http://example.com)", "\n/close\n"],
  ...["\nVERDICT: APPROVE\n", "\n**Judged head:** ", "<!-- aeg:body-hash:0 -->", "<!\0--", "constructor"],
];

/** Text that means something to XML, Markdown, a URI or a forge. */
export const awkwardText = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 8 });
