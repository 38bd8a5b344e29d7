import {
  BODY_LIMIT_CODES,
  headings,
  isBlank,
  type Line,
  linesUnder,
  parseBody,
  proseOutsideAnchors,
} from "../../formats/body/index.js";
import { type BuiltinCheck, defineCheck } from "../../kit/index.js";

const SECTIONS = new Map([
  ["decisions", "Decisions"],
  ["scope", "Scope"],
]);

export const prReportDensity: BuiltinCheck = defineCheck({
  name: "pr-report-density",
  summary:
    "Refuses a pull request body whose Decisions or Scope section runs to more than one block of text.",
  why: "Reviewers go to these two sections first. A single paragraph or list gets read, while an essay buries the choice that needed a second opinion.",
  details: [
    "The check reads the sections titled exactly `## Decisions` and `## Scope`, in any letter case. Each reaches to the next heading of level 1 or 2. A body that has neither passes.",
    "A block is a run of lines with no blank line in it, so a list with no gaps is one block. Code blocks, HTML comments and whatever lies between a pair of `VINAYA:` anchors are left out of the count.",
  ].join("\n\n"),
  codes: {
    "section-too-long": {
      meaning: "Decisions or Scope holds two or more blocks of text.",
      cure: "Condense the section to one paragraph or one list, and give the rest a heading of its own.",
    },
    ...BODY_LIMIT_CODES,
  },
  env: ["PR_BODY"],
  validates: "body",

  async run(context) {
    const body = parseBody((await context.body()) ?? "");
    const outsideAnchors = proseOutsideAnchors(body);
    return headings(body.lines).flatMap((heading) => {
      const name = SECTIONS.get(heading.title);
      if (name === undefined || heading.level !== 2) return [];
      const count = countBlocks(linesUnder(body.lines, heading), outsideAnchors);
      if (count < 2) return [];
      return [
        {
          code: "section-too-long" as const,
          message: `The ${name} section, at line ${heading.line.number} of the body, has ${count} blocks of text; it may have one.`,
          hint: `Make ${name} one paragraph, or one list with no blank lines, and move the rest under another \`##\` heading.`,
        },
      ];
    });
  },
});

function countBlocks(section: readonly Line[], outsideAnchors: readonly (string | undefined)[]): number {
  let count = 0;
  let inBlock = false;
  for (const line of section) {
    const text = outsideAnchors[line.number - 1];
    if (text === undefined) continue;
    // A line of code or comment is taken out, so it neither starts a block nor ends one.
    if (!isBlank(text)) {
      if (!inBlock) count++;
      inBlock = true;
    } else if (line.kind === "blank" && isBlank(line.text)) inBlock = false;
  }
  return count;
}
