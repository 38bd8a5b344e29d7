/** Finds where a span ends, given the position after its opening text. It must not look past that end. */
export type End = (text: string, from: number, opening: string) => number;

/** One way in which a comment or a literal can start. */
export interface Span {
  kind: "comment" | "literal";
  /** Has no capturing group. `^` and `$` stand for the ends of a line. */
  open: RegExp;
  end: End;
}

export const PLAIN = 0;
export const COMMENT = 1;
const LITERAL = 2;
const BLANKS = " \t\r\f";

/** The lines that are neither blank nor wholly a comment. Two texts with equal lists hold the same code. */
export function codeLines(text: string, spans: readonly Span[]): string[] {
  const kinds = classify(text, spans);
  const lines: string[] = [];
  let start = 0;
  let continued = false;
  for (const line of text.split("\n")) {
    const entered = kinds[start - 1] ?? PLAIN;
    // After a backslash, even a blank line matters: it ends the command or the macro.
    const isCode: boolean = continued || entered === LITERAL || holdsCode(line, kinds.subarray(start));
    // `a() /* */ b()` runs less when it starts inside a comment, so how a line is entered is part of it.
    if (isCode) lines.push(`${entered}${line}`);
    start += line.length + 1;
    continued = isCode && line.endsWith("\\") && kinds[start - 2] !== COMMENT;
  }
  return lines;
}

function holdsCode(line: string, kinds: Uint8Array): boolean {
  for (let at = 0; at < line.length; at++) {
    if (kinds[at] !== COMMENT && !BLANKS.includes(line.charAt(at))) return true;
  }
  return false;
}

/** For each character, whether it is plain code or lies in a comment or a literal. */
export function classify(text: string, spans: readonly Span[]): Uint8Array {
  const kinds = new Uint8Array(text.length);
  if (spans.length === 0) return kinds;
  const openings = new RegExp(spans.map(({ open }) => `(${open.source})`).join("|"), "gm");
  if (/^#!(?!\[)/.test(text)) openings.lastIndex = lineEnd(text, 0);
  for (let match = openings.exec(text); match !== null; match = openings.exec(text)) {
    const groups = match.slice(1);
    const span = spans[groups.findIndex((group) => group !== undefined)] as Span;
    openings.lastIndex = span.end(text, openings.lastIndex, match[0]);
    kinds.fill(span.kind === "comment" ? COMMENT : LITERAL, match.index, openings.lastIndex);
  }
  return kinds;
}

export function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

/** Ends after the first match of `close` that no match of `skip` covers, or else with the text. */
export function until(close: RegExp, skip?: RegExp): End {
  const stops = new RegExp(`(${close.source})${skip === undefined ? "" : `|${skip.source}`}`, "gm");
  return (text, from) => {
    stops.lastIndex = from;
    for (let match = stops.exec(text); match !== null; match = stops.exec(text)) {
      if (match[1] !== undefined) return stops.lastIndex;
    }
    return text.length;
  };
}

/** Ends after the text that `closing` makes of the opening, as `"##` does for `r##"`. */
export function untilText(closing: (opening: string) => string): End {
  return (text, from, opening) => {
    const close = closing(opening);
    const at = text.indexOf(close, from);
    return at === -1 ? text.length : at + close.length;
  };
}

/** Ends where as many `close` as `open` have been seen. */
export function balanced(open: string, close: string): End {
  return (text, from) => {
    let depth = 1;
    let at = from;
    while (depth > 0 && at < text.length) {
      const token = [close, open].find((candidate) => text.startsWith(candidate, at));
      if (token !== undefined) depth += token === close ? -1 : 1;
      at += token?.length ?? 1;
    }
    return at;
  };
}
