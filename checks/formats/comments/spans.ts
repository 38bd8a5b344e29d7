import { type End, lineEnd, type Span, until } from "./scan.js";

export const ESCAPE = /\\[\s\S]/;

export function comment(open: RegExp, end: End = lineEnd): Span {
  return { kind: "comment", open, end };
}

/** With no `end`, the opening is the whole literal. */
export function literal(open: RegExp, end: End = (_text, from) => from): Span {
  return { kind: "literal", open, end };
}

/** A string with backslash escapes that may run over several lines. */
export function longString(quote: RegExp): Span {
  return literal(quote, until(quote, ESCAPE));
}

/** A string that its line ends at the latest, so that a stray apostrophe does no harm below. */
export function shortString(quote: RegExp): Span {
  return literal(quote, until(new RegExp(`${quote.source}|$`), ESCAPE));
}

/** A slash is a division after a value, and opens a regular expression anywhere else. */
export const regexLiteral: Span = literal(
  /\/(?<=(?:^|[(,=:[!&|?{;+*%~-]|=>|\b(?:return|typeof|case|yield|await|when|if|unless))[ \t]*\/)/,
  until(/\/|$/, /\\.|\[(?:\\.|[^\]\n])*\]?/),
);

/** JavaScript's template literals, whose `${…}` hold code. The spans keep count, so they serve one text. */
export function templateSpans(): Span[] {
  const braces: ("block" | "template")[] = [];
  const textEnd = until(/`|\$\{/, ESCAPE);
  const templateText: End = (text, from, opening) => {
    const end = textEnd(text, from, opening);
    if (text[end - 1] === "{") braces.push("template");
    return end;
  };
  return [
    literal(/`/, templateText),
    literal(/\{/, (_text, from) => {
      braces.push("block");
      return from;
    }),
    literal(/\}/, (text, from, opening) =>
      braces.pop() === "template" ? templateText(text, from, opening) : from,
    ),
  ];
}

/** Runs to the line that holds only the word that the opening names. */
export const hereDocumentEnd: End = (text, from, opening) => {
  const word = opening.replace(/^<<[-~]?/, "").replace(/['"\\]/g, "");
  let end = lineEnd(text, from);
  while (end < text.length) {
    const start = end + 1;
    end = lineEnd(text, start);
    if (text.slice(start, end).trim() === word.trim()) break;
  }
  return end;
};

/** A YAML `|` or `>` scalar holds the lines below that are indented at least as far as its first. */
export const blockScalarEnd: End = (text, from, opening) => {
  const indentOf = (start: number): number => text.slice(start, lineEnd(text, start)).search(/[^ ]/);
  const least = indentOf(text.lastIndexOf("\n", from - 1) + 1) + 1;
  let wanted = /\d/.test(opening) ? least : undefined;
  let end = lineEnd(text, from);
  for (let at = end; at < text.length; at = lineEnd(text, at + 1)) {
    const indent = indentOf(at + 1);
    // Blank lines at the end belong to the value only when `+` keeps them.
    if (indent === -1 && !opening.includes("+")) continue;
    if (indent !== -1) {
      wanted ??= Math.max(indent, least);
      if (indent < wanted) break;
    }
    end = lineEnd(text, at + 1);
  }
  return end;
};
