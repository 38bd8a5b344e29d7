import fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { quoted } from "../../apps/cli/src/audit/markdown.js";

const piece = fc.constantFrom(
  "\n",
  "\r",
  "\u2028",
  "```",
  "````",
  "/close",
  "@all",
  " ",
  "\u001b",
  "<!--",
  "\u{1f680}".repeat(251),
);

test("any text stays in one code block, within the limit, and starts no line", () => {
  const line = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const holds = (lines) => {
    const block = quoted(lines);
    expect(Lexer.lex(`${block}\n\nAfter`).map(({ type }) => type)).toEqual(["code", "space", "paragraph"]);
    expect(
      block
        .split(/[\n\r\u2028]/)
        .slice(1, -1)
        .every((inner) => /^[-…] /.test(inner)),
    ).toBe(true);
    expect(block.length).toBeLessThan(32_000);
    expect(block).not.toMatch(/\p{Surrogate}/u);
  };
  fc.assert(fc.property(fc.array(line, { minLength: 1, maxLength: 300, size: "max" }), holds), {
    seed: 7,
    numRuns: 40,
  });
});
