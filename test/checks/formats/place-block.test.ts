import fc from "fast-check";
import { expect, test } from "vitest";
import { anchored, parseBody, placeBlock } from "../../../checks/formats/body/index.js";
import { markdown, SEEDED } from "../../support/bodies.js";

const START = "<!-- VINAYA:EVIDENCE:START -->";
const END = "<!-- VINAYA:EVIDENCE:END -->";
const BLOCK = `${START}\nHead: new\n\n\`\`\`\n1\t0\ta.ts\n\`\`\`\n${END}`;
const OLD = `${START}\nHead: old\n${END}`;

const place = (body) => placeBlock(body, "EVIDENCE", `${BLOCK}\n`);

test.each([
  ["is alone in an empty body", "", `${BLOCK}\n`],
  ["follows a blank line at the end", "Text", `Text\n\n${BLOCK}\n`],
  ["replaces the first pair only", `a\n${OLD}  \nb\n${OLD}`, `a\n${BLOCK}  \nb\n${OLD}`],
  ["replaces a pair with the older prefix", OLD.replaceAll("VINAYA", "AEG"), BLOCK],
  ["leaves a pair in a fence alone", `~~~\n${OLD}\n~~~\n`, `~~~\n${OLD}\n~~~\n\n${BLOCK}\n`],
  ["keeps the text after a lone START", `${START}\nkeep\n${OLD}`, `${START}\nkeep\n${BLOCK}`],
  ["goes above Memory", "a\n## Memory\nb\n\nGotcha: c\n", `a\n\n${BLOCK}\n\n## Memory\nb\n\nGotcha: c\n`],
  [
    "goes above a footer",
    "a\n\nDecision: b\n  c\nAcked-by: d\n",
    `a\n\n${BLOCK}\n\nDecision: b\n  c\nAcked-by: d\n`,
  ],
  ["takes no last field for a footer", "a\n\nTier: 1\n", `a\n\nTier: 1\n\n${BLOCK}\n`],
  ["stays out of a fence that never ends", "a\n\n```\nlog", `a\n\n${BLOCK}\n\n\`\`\`\nlog`],
  ["stays behind the BOM", "\uFEFF## Memory", `\uFEFF${BLOCK}\n\n## Memory`],
])("the block %s", async (_, body, expected) => {
  expect(await place(body)).toBe(expected);
});

test("the block takes the body's line ends, and mixed ones stay as they are", async () => {
  expect(await place(`\uFEFFa\r\nb\n${OLD}\r\nc`)).toBe(
    `\uFEFFa\r\nb\n${BLOCK.replaceAll("\n", "\r\n")}\r\nc`,
  );
});

test("a placed block is found again, and placing it twice changes nothing", async () => {
  await fc.assert(
    fc.asyncProperty(markdown, fc.constantFrom("\n", "\r\n"), async (text, eol) => {
      const once = await place(text.replaceAll("\n", eol));
      expect(anchored(parseBody(once), "EVIDENCE").map(({ prose }) => prose)).toContain("Head: new");
      expect(await place(once)).toBe(once);
    }),
    SEEDED,
  );
});
