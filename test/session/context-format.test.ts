import fc from "fast-check";
import { expect, test } from "vitest";
import { contextName } from "../../apps/cli/src/session/context/files.js";
import { eachSection, oneLine } from "../../apps/cli/src/session/context/format.js";
import { parseContext } from "../../apps/cli/src/session/context/parse.js";
import { renderContext } from "../../apps/cli/src/session/context/render.js";

const MARKER = "<!-- vinaya-session v1 id=3fa9c1d2 started=2027-03-04T09:12:00Z -->";
const FILE = `# Session Context: 2027-03-04 Retry webhooks
${MARKER}

## Objectives
- Retry five times

## Actions Taken
1. feat: add a queue (commit 4be81c0)
2. Read the logs

## Files Modified
- None

## Quality State
- Tests: passed (\`npm test\`)

## Issues
- #41: Retry webhooks (closed)

## Next Steps
- Show retries
`;
const SECTIONS = {
  objectives: ["Retry five times"],
  actions: ["feat: add a queue (commit 4be81c0)", "Read the logs"],
  files: [],
  quality: ["Tests: passed (`npm test`)"],
  issues: ["#41: Retry webhooks (closed)"],
  nextSteps: ["Show retries"],
};
const CONTEXT = {
  id: "3fa9c1d2",
  startedAt: "2027-03-04T09:12:00.123Z",
  title: "Retry webhooks",
  sections: SECTIONS,
};
const read = (text) => eachSection((name) => parseContext(text).items[name].map((item) => item.text));
const rewrite = (text, context = CONTEXT) => renderContext(context, parseContext(text));

test("a context is written in the fixed layout, and read back however it was saved", () => {
  expect(renderContext(CONTEXT)).toBe(FILE);
  for (const text of [
    FILE,
    `\uFEFF${FILE.replaceAll("\n", "\r\n")}`,
    FILE.replaceAll("\n", "\r"),
    FILE.replaceAll("\n", " \n\n"),
    FILE.replace(/^## .*/gm, (heading) => `${heading.toUpperCase()}:`),
    FILE.replace(/^## (.*)/gm, "$1\n---"),
    FILE.replace(/^## (.*)/gm, "### **$1**"),
    FILE.replace(/^- /gm, "*\u00a0"),
    FILE.replace("## Issues", "## GitLab Issues"),
    FILE.replace("Show retries", "Show\n  retries"),
    `---\ntags: [work]\n---\n# Thursday\n\n${FILE}`,
  ]) {
    expect(read(text), text).toEqual(SECTIONS);
    expect(parseContext(text).marker).toEqual({
      version: 1,
      id: "3fa9c1d2",
      started: Date.parse("2027-03-04T09:12:00Z"),
    });
  }
});

test("a rewrite keeps what was added by hand, where it was", () => {
  const edited = `# Thursday\n\n${FILE}- [ ] Ask *ops*\n  - by mail\n\n## Ideas\n### Issues\n- a queue\n`
    .replace("## Objectives", "Read this first.\n\n## Objectives")
    .replace(
      "## Issues",
      `### Slow tests\n\`\`\`\n## Issues\n${MARKER.replace("v1", "v9")}\n\`\`\`\n\n## Issues`,
    );
  expect(rewrite(edited)).toBe(edited);
  const later = {
    ...CONTEXT,
    sections: { ...SECTIONS, files: ["a.ts"], nextSteps: ["Show retries", "Ship"] },
  };
  expect(rewrite(edited, later)).toBe(
    edited.replace("- None", "- a.ts").replace("  - by mail\n", "  - by mail\n- Ship\n"),
  );
  expect(rewrite(FILE.replace("- Show", "- [x] Show"))).toBe(FILE.replace("- Show", "- [x] Show"));
});

const text = fc
  .array(
    fc.constantFrom(
      ...[
        "\n",
        "\r",
        "\u2028",
        " ",
        "    ",
        "\u001b[1m",
        "a",
        "é",
        "1.",
        "1) ",
        "#",
        "## Issues",
        "-",
        "*",
        "_",
      ],
      ...[
        "---",
        "===",
        "```",
        "~~~",
        "`",
        ">",
        "\\",
        "[a]: b",
        "[a](b)",
        "[x] ",
        "<!--",
        "-->",
        "<h2>",
        MARKER,
      ],
    ),
    { maxLength: 6 },
  )
  .map((pieces) => pieces.join(""));

test("whatever a note or a title holds, it stays text", () => {
  fc.assert(
    fc.property(text, fc.array(text, { maxLength: 3 }), (title, notes) => {
      const context = { ...CONTEXT, title, sections: eachSection(() => notes) };
      const written = renderContext(context);
      expect(read(written)).toEqual(eachSection(() => notes.map(oneLine).filter(Boolean)));
      expect(parseContext(written)).toMatchObject({ additions: [], marker: { id: CONTEXT.id } });
      expect(rewrite(written, context)).toBe(written);
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test("whatever is typed into a file, rewriting it loses no added section and comes to rest", () => {
  const lines = FILE.split("\n");
  fc.assert(
    fc.property(text, fc.nat(lines.length - 1), (typed, at) => {
      const once = rewrite(lines.toSpliced(at, 0, "", "## Mine", "kept", "", typed, "").join("\n"));
      expect(once).toContain("## Mine\nkept");
      expect(read(once).nextSteps).toContain("Show retries");
      expect(rewrite(rewrite(once))).toBe(rewrite(once));
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test("a file's name is safe whatever the title", () => {
  const slug = (title) => contextName(CONTEXT.startedAt, title, "id").slice(11, -6);
  expect(["../Café: Über/All!", "決済の再試行", "🎉", "a ".repeat(99)].map(slug)).toEqual([
    "cafe-uber-all",
    "決済の再試行",
    "session",
    "a-".repeat(24).slice(0, -1),
  ]);
});
