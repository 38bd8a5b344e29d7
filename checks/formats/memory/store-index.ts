// The `## Index` section of the store's README.
import { CannotJudge, failure, type Outcome, ok } from "../../kit/index.js";
import { BlockScanner } from "../body/blocks.js";
import { MAX_DEPTH, MAX_LINES } from "../body/limits.js";
import { lineEndOf, withLf } from "../body/line-ends.js";
import { utf8Text } from "../utf8.js";

/** Room for some 20,000 entries. */
export const MOST_INDEX_BYTES: number = 4 * 1024 * 1024;

export interface Listed {
  name: string;
  description: string;
}

export interface IndexLine extends Listed {
  /** The file that the link leads to. */
  target: string;
  /** Counts from 1. */
  line: number;
}

interface Index {
  /** The line of the heading, from 1, and the last one of the section. Absent when there is no such section. */
  span?: { heading: number; last: number };
  lines: IndexLine[];
}

const HEADING = /^\s*(#+[ \t]+)?index:?([ \t]+#*)?$/i;
const LINK = /^\[([^\]]*)\]\((?:\.\/)?([^)/]+\.md)\)\s*(?:[—–:]|--?)?(.*)$/is;

export function byName(a: { name: string }, b: { name: string }): number {
  return Number(a.name > b.name) - Number(a.name < b.name);
}

/** The exact text of a README that `parseIndex` can take. */
export function readReadme(path: string, bytes: Uint8Array): Outcome<string> {
  const unreadable = (cause: string, cure: string): Outcome<never> =>
    failure("index-unreadable", `${path} ${cause}.`, cure);
  if (bytes.length > MOST_INDEX_BYTES)
    return unreadable("is over 4 MiB", "Shorten it, or delete it and run: vinaya memory index");
  const text = utf8Text(bytes);
  if (text === undefined) return unreadable("is not UTF-8 text", "Save it as UTF-8.");
  if (withLf(text).split("\n", MAX_LINES + 2).length > MAX_LINES + 1)
    return unreadable("has over 100,000 lines", "Shorten it.");
  try {
    parseIndex(text);
    return ok(text);
  } catch (error) {
    if (!(error instanceof CannotJudge)) throw error;
    return unreadable(`nests lists and quotes more than ${MAX_DEPTH} deep`, "Flatten them.");
  }
}

/** Takes the README with any line ends. */
export function parseIndex(readme: string): Index {
  const scanner = new BlockScanner();
  const texts = withLf(readme)
    .split("\n")
    .map((text) => text.trimEnd());
  const index: Index = { lines: [] };
  for (const [at, text] of texts.entries()) {
    const { kind, level = 0, contentAt } = scanner.next(text);
    if (kind === "heading" && level <= 2) {
      if (index.span !== undefined) break;
      if (HEADING.test(text)) index.span = { heading: at + 1, last: at + 1 };
    } else if (index.span !== undefined && kind !== "blank") {
      index.span.last = at + 1;
      const [, name, target = "", description = ""] =
        (kind === "text" && LINK.exec(text.slice(contentAt))) || [];
      if (name !== undefined)
        index.lines.push({ name, target, description: description.trim(), line: at + 1 });
    }
  }
  return index;
}

/** The README with exactly these entries listed. Its other lines, its line ends and its BOM stay. */
export function withIndex(readme: string | undefined, entries: readonly Listed[]): string {
  const text = readme?.trim() ? readme : "# Memory\n";
  const eol = lineEndOf(text);
  const list = [...entries]
    .sort(byName)
    .map(({ name, description }) => `- [${name}](${name}.md) — ${description}`);
  const { span, lines } = parseIndex(text);
  const spaced = list.length > 0 ? ["", ...list] : [];
  if (span === undefined) return [text.trimEnd(), "", "## Index", ...spaced, ""].join(eol);

  const old = new Set(lines.map(({ line }) => line));
  const first = lines[0]?.line;
  const all = (text.endsWith("\n") ? text : text + eol).split(/(?<=\n|\r(?!\n))/);
  const ended = (added: readonly string[]): string => added.map((line) => line + eol).join("");
  const rewritten = all.map((line, at) => {
    if (at + 1 === first) return ended(list);
    if (first === undefined && at + 1 === span.last) return line + ended(spaced);
    return old.has(at + 1) ? "" : line;
  });
  return rewritten.join("");
}
