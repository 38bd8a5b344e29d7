import { anchored } from "./anchors.js";
import { fields } from "./fields.js";
import { type Body, isBlank, type Line } from "./parse.js";
import { bareTitle, headings, linesUnder } from "./sections.js";

interface TaggedItem {
  line: Line;
  tag: "principal" | "agent";
  /** Absent when the item has no checkbox. */
  box?: "ticked" | "unticked";
  text: string;
}

const LABEL = "test[ -]plan";
const TITLE = new RegExp(LABEL);
const EXACT_TITLE = new RegExp(`^${LABEL}$`);
/** A box that is typed a little wrongly still stands for a step that is owed. */
const BOXED = /^\s*(?:[-+*]\s+)?\[(?<tick>x|\s*)\]\s*[*_]{0,3}\[(?<tag>principal|agent)\](?!\()[:*_]*/i;
const TAGGED = /^(?:\*\*|__)\[(?<tag>principal|agent)\]:?(?:\*\*|__)/i;

/** The `TEST-PLAN` anchor, or else each Test Plan heading, or else such a field, with the lines under it. */
export function testPlan(body: Body): Line[] | undefined {
  const region = anchored(body, "TEST-PLAN");
  if (region !== undefined) return region;
  const titled = headings(body.lines).filter(({ level, title }) => level <= 4 && TITLE.test(title));
  const exact = titled.filter((heading) => EXACT_TITLE.test(bareTitle(heading)));
  if (exact.length > 0)
    return [...new Set(exact.flatMap((start) => [start.line, ...linesUnder(body.lines, start)]))];
  const field = fields(body.lines, LABEL).find(({ line }) => line.kind !== "heading");
  // A heading that only mentions a test plan, as the title of the change may, is the last resort.
  const start =
    (field && { line: field.line, level: 6 }) ?? titled.find(({ level }) => level > 1) ?? titled[0];
  return start && [start.line, ...linesUnder(body.lines, start)];
}

/** Whether a plan is only its title, as a template leaves it. */
export function isEmptyPlan(plan: readonly Line[]): boolean {
  const titles = new Map(fields(plan, LABEL).map(({ line, value }) => [line, value]));
  return plan.every((line) => {
    if (line.kind === "fenced" || line.kind === "indented") return isBlank(line.text);
    return isBlank(titles.get(line) ?? (line.kind === "text" || line.kind === "comment" ? line.prose : ""));
  });
}

export function saysUnitTestsOnly(plan: readonly Line[]): boolean {
  return fields(plan, LABEL).some(({ value }) => /^`?unit-tests-only(?![\w-])/i.test(value));
}

/** The lines that open with `**[principal]**` or `**[agent]**`, after any list mark. Behind a checkbox the bold is optional. */
export function taggedItems(lines: readonly Line[]): TaggedItem[] {
  return lines.flatMap((line): TaggedItem[] => {
    const content = line.plain.slice(line.contentAt);
    const match = BOXED.exec(content) ?? TAGGED.exec(content);
    if (match === null) return [];
    const { tick, tag } = match.groups ?? {};
    const box = isBlank(tick ?? "") ? "unticked" : "ticked";
    return [
      {
        line,
        tag: tag?.toLowerCase() === "agent" ? "agent" : "principal",
        box: tick === undefined ? undefined : box,
        text: line.prose.slice(line.contentAt + match[0].length).trim(),
      },
    ];
  });
}
