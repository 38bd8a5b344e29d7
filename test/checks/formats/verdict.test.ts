import fc from "fast-check";
import { expect, test } from "vitest";
import { verdictIn } from "../../../checks/formats/verdict.js";
import { markdown, SEEDED } from "../../support/bodies.js";

const HEAD = "0123456789".repeat(3).padEnd(40, "a");
const JUDGED = `Judged head: ${HEAD}`;
const read = (body, review = "code") => verdictIn({ body, edited: false }, review);

test.each([
  `VERDICT: APPROVE\n\n${JUDGED}`,
  `\uFEFFVERDICT: APPROVE  \r\n\r\n${JUDGED}\r\n`,
  `## Review\n\n**VERDICT: APPROVE**\n\n_${JUDGED}_`,
  `**Verdict:** approve.\n**Judged head**: \`${HEAD.toUpperCase()}\``,
  `${JUDGED}\nVERDICT: ✅ APPROVE 🎉\n---`,
  `VERDICT: PASS\nVERDICT: APPROVE\n${JUDGED}\n\n> VERDICT: REQUEST CHANGES`,
])("clean: %j", (body) => expect(read(body)).toEqual({ clean: true, head: HEAD }));

test.each([
  ["VERDICT: REQUEST CHANGES", "code"],
  ["VERDICT: REQUEST_CHANGES", "code"],
  ["VERDICT\u00A0: REQUEST\u00A0CHANGES", "code"],
  ["- one fault\nVERDICT: FAIL", "security"],
])("negative: %j", (top, review) =>
  expect(read(`${top}\n${JUDGED}`, review)).toEqual({ clean: false, head: HEAD }),
);

test.each([
  ...["> ", "- ", "* ", "1. ", "## ", "    ", "My ", "- a\n  ", "```\n", "<!--\n"].map(
    (lead) => `${lead}VERDICT: APPROVE\n${JUDGED}`,
  ),
  `\`VERDICT: APPROVE\`\n${JUDGED}`,
  `VERDICT: PASS\n${JUDGED}`,
  "Verdict: worth a second look tomorrow",
])("no code verdict: %j", (body) => expect(read(body)).toBeUndefined());

test.each([
  [`${JUDGED}\n\n\n\n\nVERDICT: APPROVE`, "`VERDICT:` line"],
  [`VERDICT: APPROVE\n\n\n\n\n${JUDGED}`, "`Judged head:` line"],
  [`VERDICT: APPROVE\n> ${JUDGED}`, "`Judged head:` line"],
  [`VERDICT: APPROVE\n${JUDGED.slice(0, -1)}`, "no full commit id"],
  [`VERDICT: APPROVE\n${JUDGED}\n${JUDGED.replace("01", "ff")}`, "more than one"],
  [`VERDICT: APPROVE\n${JUDGED}\n\n\n\nVERDICT: REQUEST CHANGES`, "differ"],
  ...["APPROVE once it builds", "APPROVE?", "APPROVE | REQUEST CHANGES", "~~APPROVE~~", "REJECT"].map(
    (word) => [`VERDICT: ${word}\n${JUDGED}`, "neither"],
  ),
  [`VERDICT: APPROVE\n${JUDGED}\n${">".repeat(200)}`, "deeply nested"],
])("unclear: %j", (body, cause) => expect(read(body).unclear).toContain(cause));

test("the text below a verdict never changes it, and a quoted verdict is none", () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const verdict = `VERDICT: APPROVE\n${JUDGED}\n\n`;
      expect(read(verdict + text)).toEqual({ clean: true, head: HEAD });
      expect(read(`${text}\n${verdict}`.replace(/^/gm, "> "))).toBeUndefined();
    }),
    SEEDED,
  );
});
