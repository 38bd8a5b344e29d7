import type { Body, HtmlComment, Line, Position } from "./parse.js";

const NAMES = ["CLOSES", "PROJECT", "TIER", "PREMISE", "TEST-PLAN", "EVIDENCE", "BEYOND-SURFACE"] as const;
const MARKER = /^<!--\s*(?:VINAYA|AEG):([A-Z-]+):(START|END)\s*-->$/i;

type AnchorName = (typeof NAMES)[number];

interface Anchor {
  name: AnchorName;
  open: HtmlComment;
  close: HtmlComment;
}

/** Every pair of markers outside code. An END takes the nearest START, so that a lone START holds nothing. */
export function anchors(body: Body): Anchor[] {
  const pairs: Anchor[] = [];
  const opened = new Map<AnchorName, HtmlComment>();
  for (const comment of body.comments) {
    const [, label, side] = MARKER.exec(comment.text) ?? [];
    const name = NAMES.find((known) => known === label?.toUpperCase());
    if (name === undefined) continue;
    const open = opened.get(name);
    if (side?.toUpperCase() === "START") opened.set(name, comment);
    else if (open !== undefined) {
      pairs.push({ name, open, close: comment });
      opened.delete(name);
    }
  }
  return pairs;
}

export function firstAnchor(body: Body, name: AnchorName): Anchor | undefined {
  return anchors(body).find((anchor) => anchor.name === name);
}

/** What lies between the first pair of markers with that name. `undefined` when there is no pair. */
export function anchored(body: Body, name: AnchorName): Line[] | undefined {
  const anchor = firstAnchor(body, name);
  return anchor && linesBetween(body, anchor);
}

export function linesBetween(body: Body, anchor: Anchor): Line[] {
  const [from, to] = [endOf(anchor.open), anchor.close.start];
  return body.lines
    .slice(from.line.number - 1, to.line.number)
    .map((line) => cut(line, line === from.line ? from.column : 0, line === to.line ? to.column : undefined));
}

/** Each line's `prose`, less whatever a pair of markers holds. A line that is wholly held gives `undefined`. */
export function proseOutsideAnchors(body: Body): (string | undefined)[] {
  return outsideAnchors(body, ({ prose }) => prose);
}

/** The same for any reading of a line that keeps its length. */
export function outsideAnchors(body: Body, read: (line: Line) => string): (string | undefined)[] {
  const regions = anchors(body)
    .map(({ open, close }) => ({ start: offsetOf(open.start), end: offsetOf(endOf(close)) }))
    .sort((a, b) => b.start - a.start);
  let heldUntil = 0;
  return body.lines.map((line) => {
    const [offset, text] = [line.offset, read(line)];
    const lineEnd = offset + text.length;
    if (heldUntil > lineEnd) return undefined;
    let kept = "";
    for (let next = regions.at(-1); next !== undefined && next.start < lineEnd; next = regions.at(-1)) {
      kept += text.slice(Math.max(heldUntil - offset, 0), next.start - offset);
      heldUntil = Math.max(heldUntil, next.end);
      regions.pop();
    }
    return kept + text.slice(Math.max(heldUntil - offset, 0));
  });
}

export function endOf({ start, text }: HtmlComment): Position {
  return { line: start.line, column: start.column + text.length };
}

export function offsetOf({ line, column }: Position): number {
  return line.offset + column;
}

function cut(line: Line, start: number, end: number | undefined): Line {
  if (start === 0 && end === undefined) return line;
  return {
    ...line,
    offset: line.offset + start,
    contentAt: Math.max(line.contentAt - start, 0),
    text: line.text.slice(start, end),
    prose: line.prose.slice(start, end),
    plain: line.plain.slice(start, end),
  };
}
