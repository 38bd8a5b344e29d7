import { cleanText } from "../../kit/index.js";
import { endOf, firstAnchor, offsetOf } from "./anchors.js";
import { finalFooter, memoryHeading } from "./footer.js";
import { lineEndOf } from "./line-ends.js";
import { parseBody } from "./parse.js";

/**
 * Puts a block, given with its markers, in place of the first pair of that name. A body with no pair gets
 * it above the Memory section and the footer, or else at the end. Every other byte stays as it was.
 */
export async function placeBlock(body: string, name: "EVIDENCE", block: string): Promise<string> {
  const parsed = parseBody(body);
  const eol = lineEndOf(body);
  const text = cleanText(block).trim().replaceAll("\n", eol);
  const anchor = firstAnchor(parsed, name);
  if (anchor !== undefined) {
    return body.slice(0, offsetOf(anchor.open.start)) + text + body.slice(offsetOf(endOf(anchor.close)));
  }
  // Below a fence or comment that never ends, the block would be part of it and never be found again.
  const below = memoryHeading(parsed) ?? finalFooter(parsed)?.[0] ?? parsed.unclosed;
  const above = body.slice(0, below?.offset);
  const rest = below === undefined ? "" : eol + body.slice(below.offset);
  return above + eol.repeat(lineEndsToAdd(above)) + text + eol + rest;
}

/** How many it takes to leave a blank line between the text and what follows it. */
export function lineEndsToAdd(text: string): number {
  if (text === "" || text === "\uFEFF") return 0;
  if (!text.endsWith("\n")) return 2;
  return /\n\r?\n$/.test(text) ? 0 : 1;
}
