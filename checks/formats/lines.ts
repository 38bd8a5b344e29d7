import { countLeading } from "../kit/index.js";

/** Gives the line, from 1, of any offset in the text. Only `\n` ends a line, as for git. */
export function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    return countLeading(ends, (end) => end < offset) + 1;
  };
}

/** Where the line that holds this offset begins. */
export function lineStart(text: string, at: number): number {
  return text.slice(0, at).lastIndexOf("\n") + 1;
}

/** The indentation of the line that holds this offset. */
export function marginAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at)))?.[0] ?? "";
}
