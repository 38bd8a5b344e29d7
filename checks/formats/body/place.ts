import { cleanText } from "../../kit/index.js";
import { endOf, firstAnchor, offsetOf } from "./anchors.js";
import { type Body, isBlank, type Line, parseBody } from "./parse.js";
import { headings } from "./sections.js";

const TRAILER = /^[A-Za-z][\w-]*:\s*\S/;
/** A last paragraph such as `Tier: 1` has the form of trailers too, so a footer needs one of these keys. */
const FOOTER_KEY = /^(?:decision|learning|gotcha|related|supersedes|[a-z-]+-by):/i;

/**
 * Puts a block, given with its markers, in place of the first pair of that name. A body with no pair gets
 * it above the Memory section and the footer, or else at the end. Every other byte stays as it was.
 */
export async function placeBlock(body: string, name: "EVIDENCE", block: string): Promise<string> {
  const parsed = parseBody(body);
  const eol = /\r?\n/.exec(body)?.[0] ?? "\n";
  const text = cleanText(block).trim().replaceAll("\n", eol);
  const anchor = firstAnchor(parsed, name);
  if (anchor !== undefined) {
    return body.slice(0, offsetOf(anchor.open.start)) + text + body.slice(offsetOf(endOf(anchor.close)));
  }
  // Below a fence or comment that never ends, the block would be part of it and never be found again.
  const below = memoryHeading(parsed) ?? footerStart(parsed) ?? parsed.unclosed;
  const above = body.slice(0, below?.offset);
  const rest = below === undefined ? "" : eol + body.slice(below.offset);
  return above + eol.repeat(lineEndsToAdd(above)) + text + eol + rest;
}

function memoryHeading({ lines }: Body): Line | undefined {
  return headings(lines).find(
    ({ line, level, title }) => level === 2 && title === "memory" && line.depth === 0,
  )?.line;
}

function footerStart({ lines }: Body): Line | undefined {
  const written = lines.slice(0, lines.findLastIndex(({ text }) => !isBlank(text)) + 1);
  const paragraph = written.slice(written.findLastIndex(({ text }) => isBlank(text)) + 1);
  const isFooter =
    paragraph.every(({ prose, continues }) => TRAILER.test(prose) || (continues && /^\s+\S/.test(prose))) &&
    paragraph.some(({ prose }) => FOOTER_KEY.test(prose));
  return isFooter ? paragraph[0] : undefined;
}

/** How many it takes to leave a blank line between the text and what follows it. */
function lineEndsToAdd(text: string): number {
  if (text === "" || text === "\uFEFF") return 0;
  if (!text.endsWith("\n")) return 2;
  return /\n\r?\n$/.test(text) ? 0 : 1;
}
