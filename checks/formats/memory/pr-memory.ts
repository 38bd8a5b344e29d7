// The memory that a pull request's body carries: its section and its footer.
import {
  type Body,
  bareTitle,
  finalFooter,
  footers,
  type Heading,
  headings,
  isBlank,
  isCode,
  type Line,
  linesUnder,
  memoryHeading,
} from "../body/index.js";
import { type Entry, hasMemory, isMemoryKey, readEntries } from "./entries.js";

export type Said = Pick<Entry, "key" | "value">;

export const SUBSECTIONS = { Decision: "Decision", Learning: "Learnings", Gotcha: "Gotchas" } as const;

interface MemorySection {
  heading: Line;
  lines: Line[];
  /** Whether one of the three subsections says anything. */
  isFilled: boolean;
}

export function isAttribution({ kind, depth, text }: Line): boolean {
  return kind === "text" && depth === 0 && text.startsWith("🤖 Generated with");
}

/** The key whose subsection a heading opens, in the singular or the plural. */
export function subsectionKey(heading: Heading): string | undefined {
  const word = bareTitle(heading).replace(/^[a-z]|s$/g, (letter, at) => (at ? "" : letter.toUpperCase()));
  return heading.level === 3 && heading.line.depth === 0 && isMemoryKey(word) ? word : undefined;
}

export function memorySection(body: Body): MemorySection | undefined {
  const heading = memoryHeading(body);
  if (heading === undefined) return undefined;
  const below = linesUnder(body.lines, { line: heading, level: 2 });
  const footer = finalFooter(body)?.[0];
  const end = below.findIndex((line) => line === footer || isAttribution(line));
  const lines = end < 0 ? below : below.slice(0, end);
  const isFilled = headings(lines).some(
    (one) => subsectionKey(one) && linesUnder(lines, one).some(hasContent),
  );
  return { heading, lines, isFilled };
}

/** A template's comments, empty bullets and dividers are none. */
export function hasContent(line: Line): boolean {
  if (isCode(line)) return !isBlank(line.text);
  return line.kind === "text" && !isBlank(line.prose.slice(line.contentAt));
}

export function entriesOn(lines: readonly Line[]): Entry[] {
  return readEntries(["subject", ...lines.map(({ text }) => text)].join("\n"));
}

/** The last footer that holds memory, and whether it ends the body. */
export function memoryFooter(body: Body): { lines: Line[]; entries: Entry[]; isLast: boolean } | undefined {
  const lines = footers(body).findLast((run) => hasMemory(entriesOn(run)));
  return lines && { lines, entries: entriesOn(lines), isLast: lines[0] === finalFooter(body)?.[0] };
}

/** Equal for entries that differ only in how they are spaced and folded. */
export function gistOf({ key, value }: Said): string {
  return `${key}: ${value.replace(/\s+/g, " ").trim()}`;
}
