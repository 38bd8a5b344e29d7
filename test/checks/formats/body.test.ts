import fc from "fast-check";
import { Lexer } from "marked";
import { describe, expect, test } from "vitest";
import {
  anchored,
  closingReferences,
  DASH,
  fields,
  headings,
  parseBody,
  parseObjectives,
  premiseBullets,
  proseLines,
  taggedItems,
  testPlan,
} from "../../../checks/formats/body/index.js";
import { parsePin } from "../../../checks/formats/pin.js";
import { taskOf } from "../../../checks/formats/task-branch.js";
import { CannotJudge } from "../../../checks/kit/index.js";
import { markdown, SEEDED } from "../../support/bodies.js";

const closes = (text) => closingReferences(parseBody(text));
const titles = (text) => headings(parseBody(text).lines).map(({ level, title }) => `${level} ${title}`);

describe("what counts as code", () => {
  test.each([
    ["a fence", "```\nFixes #1\n```"],
    ["a fence of tildes", "~~~ text\nFixes #1\n~~~"],
    ["a fence that holds a shorter one", "````\n```\nFixes #1\n```\n````"],
    ["a fence that never ends", "```\n\nFixes #1"],
    ["a fence in a list", "1. Run:\n\n    ```\n    Fixes #1\n    ```"],
    ["a fence in a quote", "> ```\n> Fixes #1\n> ```"],
    ["indented code", "Text\n\n    Fixes #1"],
    ["code indented by a tab", "\tFixes #1"],
    ["a span", "`Fixes #1`"],
    ["a span that holds a backtick", "`` ` Fixes #1 ``"],
    ["a span over two lines", "`git commit\nFixes #1`"],
    ["a comment", "<!--\n\nFixes #1\n\n-->"],
    ["a comment in a sentence", "Text <!-- Fixes #1 --> text"],
    ["a comment that never ends", "<!-- note\n\nFixes #1"],
    ["words that a span keeps apart", "Fixes `it` #1"],
  ])("%s is inert", (_, text) => {
    expect(closes(text)).toEqual([]);
  });

  test.each([
    ["an indented line of a paragraph", "Text\n    Fixes #1"],
    ["a nested item", "- Text\n    - Fixes #1"],
    ["an item's second paragraph", "- Text\n\n    Fixes #1"],
    ["text after a fence whose quote has ended", "> ```\nFixes #1"],
    ["text after an unmatched backtick", "A ` here\n\nFixes #1 and ` there"],
    ["text between escaped backticks", "\\`Fixes #1\\`"],
    ["text after a one-line run of backticks", "```code```\nFixes #1"],
    ["text after a comment that holds a fence", "<!--\n```\n-->\nFixes #1"],
    ["text after a span that holds a comment's start", "`<!--` Fixes #1 `-->`"],
  ])("%s is read", (_, text) => {
    expect(closes(text)).toEqual([1]);
  });

  test("proseLines blanks code blocks and comments, and keeps spans", async () => {
    const body = "Use `a`\n```\nb\n```\n<!-- c\nd -->\n\n    e\nf\n";
    expect(await proseLines(body)).toEqual(["Use `a`", "", "", "", "", "", "", "", "f", ""]);
  });

  test("a Markdown lexer finds the same words in code blocks", () => {
    const block = fc.constantFrom(
      "word",
      "# word",
      "```\nword\n\n## word\n```",
      "    word",
      "~~~\n```\nword\n~~~",
    );
    const wrappers = fc.array(fc.constantFrom(["> ", "> "], ["- ", "  "], ["1. ", "   "]), { maxLength: 3 });
    const nested = fc
      .tuple(block, wrappers)
      .map(([text, marks]) =>
        marks.reduce((inner, [first, rest]) => `${first}lead\n${rest}\n${inner.replace(/^/gm, rest)}`, text),
      );
    const codeIn = (tokens) =>
      tokens.flatMap((token) =>
        token.type === "code" ? token.text : codeIn(token.items ?? token.tokens ?? []),
      );
    const wordsIn = (texts) => texts.join(" ").match(/word\d+/g);
    fc.assert(
      fc.property(fc.array(nested, { maxLength: 6 }), (blocks) => {
        let count = 0;
        const text = blocks.join("\n\n").replaceAll("word", () => `word${count++}`);
        const hidden = parseBody(text).lines.filter((line) => line.prose !== line.text);
        expect(wordsIn(hidden.map((line) => line.text))).toEqual(wordsIn(codeIn(Lexer.lex(text))));
      }),
      SEEDED,
    );
  });
});

describe("formats", () => {
  test.each(["Tier: 1", "**Tier:** 1", "**TIER**: 1", "- tier: **1**", "For: Ines · __Tier:__ 1 · Size: S"])(
    "%s is a field",
    (text) => {
      expect(fields(parseBody(text).lines, "tier").map(({ value }) => value)).toEqual(["1"]);
    },
  );

  test("closing references come in order, in every spelling", () => {
    expect(closes("close #1, CLOSED: #2\n**Fixes:** #3 fixed #4\n_Resolves_ #5")).toEqual([1, 2, 3, 4, 5]);
    expect(closes("prefixes #1, see #2, closes #3a, closing #4")).toEqual([]);
  });

  test("an anchored field is read only in the first pair, and a lone START holds nothing", () => {
    const pair = (prefix, n) => `<!-- ${prefix}:CLOSES:START -->Fixes #${n}<!-- ${prefix}:CLOSES:END -->`;
    expect(closes(`Fixes #1 ${pair("AEG", 2)} Fixes #3\n${pair("VINAYA", 4)}`)).toEqual([2]);
    expect(closes("Fixes #1\n<!-- VINAYA:CLOSES:START -->\nFixes #2")).toEqual([1, 2]);
    expect(anchored(parseBody(`\`${pair("AEG", 2)}\``), "CLOSES")).toBeUndefined();
  });

  test("headings are compared without their decoration", () => {
    const text = "# **Big**  Title #\n#tag\n> ## Quoted\n\nScope\n---\nTier: 1\n---\n  ### Last";
    expect(titles(text)).toEqual(["1 big title", "2 scope", "3 last"]);
  });

  test("a hyphen is a dash only between spaces", () => {
    const isDash = (text) => new RegExp(DASH).test(text);
    expect(["a—b", "a – b", "a - b", "a-b", "a -b"].map(isDash)).toEqual([true, true, true, false, false]);
  });

  test("the test plan ends at the next heading of its level", () => {
    const plan = testPlan(parseBody("# Mend the test plan\n## 9. Test Plan\na\n### By hand\nb\n## Next\nc"));
    expect(plan.map(({ text }) => text)).toEqual(["## 9. Test Plan", "a", "### By hand", "b"]);
  });

  test("task branches have two forms", () => {
    expect(taskOf("task/issue-7")).toEqual({ kind: "issue", issue: 7 });
    expect(taskOf("task/spring/02")).toEqual({ kind: "tranche", tranche: "spring", id: "02" });
    expect(["task/x", "task/a/b/c", "my/task/issue-7", undefined].filter(taskOf)).toEqual([]);
  });
});

describe("properties", () => {
  test("every line keeps its place and its length in all three readings", () => {
    fc.assert(
      fc.property(markdown, (text) => {
        const { lines } = parseBody(text);
        expect(lines.map((line) => line.text).join("\n")).toBe(text);
        for (const line of lines) {
          expect(text.startsWith(line.text, line.offset)).toBe(true);
          expect([line.prose.length, line.plain.length]).toEqual([line.text.length, line.text.length]);
        }
      }),
      SEEDED,
    );
  });

  test("a BOM and CRLF change no reading", () => {
    const read = (text) => parseBody(text).lines.map(({ offset: _, ...line }) => line);
    fc.assert(
      fc.property(markdown, (text) => {
        expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(read(text));
      }),
      SEEDED,
    );
  });

  test("nothing in a fence is read", () => {
    fc.assert(
      fc.property(markdown, (text) => {
        const fence = "~".repeat(text.length + 3);
        const body = parseBody(`${fence}\n${text}\n${fence}\nFixes #99`);
        expect(closingReferences(body)).toEqual([99]);
        expect([...headings(body.lines), ...premiseBullets(body), ...body.comments]).toEqual([]);
      }),
      SEEDED,
    );
  });

  test("objectives read back the same however they are spaced", () => {
    const sentence = fc.array(fc.stringMatching(/^[a-z]{1,6}$/), { minLength: 1, maxLength: 5 });
    const spacing = fc.constantFrom(" ", "  ", "\t");
    fc.assert(
      fc.property(fc.array(sentence, { minLength: 1 }), spacing, (sentences, space) => {
        const lines = sentences.map((words, index) => [`O${index + 1}.`, ...words, "\n"].join(space));
        const { value } = parseObjectives(parseBody(`## objectives\n${lines.join("\n")}## Next\ntext`));
        expect(value).toEqual(
          sentences.map((words, index) => ({ id: `O${index + 1}`, text: words.join(" ") })),
        );
      }),
      SEEDED,
    );
  });

  test("a pin's value is taken literally, whatever Markdown it looks like", () => {
    const values = markdown.map((text) => text.replaceAll("\n", " ").trim()).filter(Boolean);
    fc.assert(
      fc.property(values, (value) => {
        const pins = premiseBullets(parseBody(`Premise:\n- a.ts contains: ${value}`)).map(({ text }) =>
          parsePin(text),
        );
        expect(pins).toEqual([{ ok: true, value: { path: "a.ts", kind: "contains", value } }]);
      }),
      SEEDED,
    );
  });
});

describe("limits", () => {
  test("1 MiB is read, and one byte more is not", () => {
    const full = `${"é".repeat(512 * 1024 - 5)}\n\nFixes #1`;
    expect(closes(full)).toEqual([1]);
    expect(() => parseBody(`${full} `)).toThrow(CannotJudge);
  });

  test.each(["> ", "- ", "1. "])("%j may nest 100 deep and no deeper", (mark) => {
    expect(closes(`${mark.repeat(100)}Fixes #1`)).toEqual([1]);
    expect(() => parseBody(`${mark.repeat(100_000)}x`)).toThrow(/Line 1 .* more than 100 deep/);
  });
});

test("a lone CR ends a line, as it does for the forge", () => {
  expect(titles("Intro\r\r## Objectives\rO1. One.\r\n## Parts")).toEqual(["2 objectives", "2 parts"]);
});

test.each(["\u00A0", "\u202F", "\u3000"])("%j reads as a space, but indents no code", (space) => {
  const text = "## 9. Test Plan\n1. **Tier:** 1\n    Fixes #1".replaceAll(" ", space);
  expect(titles(text)).toEqual(["2 9. test plan"]);
  expect(fields(parseBody(text).lines, "tier")).toMatchObject([{ value: "1", line: { opensItem: true } }]);
  expect(closes(`${space.repeat(4)}Fixes #1`)).toEqual([1]);
});

test.each([
  ["- [ ] [principal] Pay", "unticked"],
  ["- [] **[principal]** Pay", "unticked"],
  ["- [ ]**[Principal]:** Pay", "unticked"],
  ["\u00A0\u00A0- [\u00A0] _[principal]_ Pay", "unticked"],
  ["- [X] [principal] Pay", "ticked"],
  ["- [ ] [principal](https://example.com) Pay", undefined],
])("the principal's box in %j is %s", (text, box) => {
  expect(taggedItems(parseBody(text).lines)).toMatchObject(
    box ? [{ tag: "principal", box, text: "Pay" }] : [],
  );
});
