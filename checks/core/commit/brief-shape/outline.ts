import { type Body, type Heading, headings, type Line, linesUnder } from "../../../formats/body/index.js";

export function briefHeadings(brief: Body): Heading[] {
  return headings(brief.lines).filter(({ level }) => level <= 4);
}

/** The lines under the heading that starts with `<number>.`; none when there is no such heading. */
export function section(brief: Body, number: number): Line[] {
  const start = new RegExp(`^${number}\\.(?!\\d)`);
  // Steps inside an earlier section may be numbered too, so the outermost heading wins.
  const [heading] = briefHeadings(brief)
    .filter(({ title }) => start.test(title))
    .sort((a, b) => a.level - b.level);
  return heading === undefined ? [] : linesUnder(brief.lines, heading);
}
