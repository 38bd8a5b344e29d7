import { countLeading } from "../../kit/index.js";
import type { Body, Line } from "./parse.js";

export interface Heading {
  line: Line;
  level: number;
  /** In lower case, with single spaces and without emphasis, so that it can be compared. */
  title: string;
}

/** The headings that divide the text, which leaves out those that are quoted. */
export function headings(lines: readonly Line[]): Heading[] {
  return lines.flatMap((line) => {
    if (line.kind !== "heading" || line.level === undefined || line.quoted) return [];
    const title = wording(line.plain.slice(line.contentAt)).replace(/^#+(?: |$)| #+$/g, "");
    return [{ line, level: line.level, title }];
  });
}

/** Text as it reads, whatever its letter case, emphasis and wrapping. */
export function wording(text: string): string {
  return text.replace(/[*_]/g, "").replace(/\s+/g, " ").trim().toLowerCase();
}

/** The title less a leading number, such as `9.`, and a final colon. */
export function bareTitle({ title }: Heading): string {
  return title.replace(/^\d+[.)] ?|:$/g, "");
}

/** The lines below `start`, up to the next heading of that level or a higher one. */
export function linesUnder(lines: readonly Line[], start: { line: Line; level: number }): Line[] {
  const section: Line[] = [];
  for (let index = indexAfter(lines, start.line); index < lines.length; index++) {
    const line = lines[index];
    if (line === undefined || (line.kind === "heading" && !line.quoted && (line.level ?? 0) <= start.level))
      break;
    if (section.length > 0 || line.kind !== "underline") section.push(line);
  }
  return section;
}

/** A binary search, so that a body made of many sections is not walked once for each. */
function indexAfter(lines: readonly Line[], { number }: Line): number {
  return countLeading(lines, (line) => line.number <= number);
}

/** The lines that no `<details>` element folds away. */
function outsideDetails(lines: readonly Line[]): Line[] {
  let depth = 0;
  return lines.filter(({ plain }) => {
    let folded = depth > 0;
    for (const [, closing] of plain.matchAll(/<(\/?)details(?=[\s>]|$)/gi)) {
      depth = Math.max(depth + (closing ? -1 : 1), 0);
      folded = true;
    }
    return !folded;
  });
}

/** The lines under the level 2 heading of that title, in lower case. A copy inside `<details>` is ignored. */
export function issueSection(body: Body, title: string): Line[] | undefined {
  const lines = outsideDetails(body.lines);
  const heading = headings(lines).find((found) => found.level === 2 && bareTitle(found) === title);
  return heading && linesUnder(lines, heading);
}

export interface Fence {
  line: Line;
  /** Without indentation. */
  content: string[];
}

export function fences(lines: readonly Line[]): Fence[] {
  const found: Fence[] = [];
  for (const line of lines) {
    if (line.kind === "fence-open") found.push({ line, content: [] });
    else if (line.kind === "fenced") found.at(-1)?.content.push(line.text.slice(line.contentAt));
  }
  return found;
}
