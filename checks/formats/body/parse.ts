import { BlockScanner, type LineKind, type Shape } from "./blocks.js";
import { findStretches, mask, type Stretch } from "./inline.js";
import { MAX_LINES, refuseIfTooLarge, refuseIfTooManyLines } from "./limits.js";

/** One line in three readings. They are equally long, so a position in one holds in the others. */
export interface Line extends Shape {
  /** Counts from 1. */
  number: number;
  /** Where the line begins in the text that was parsed. */
  offset: number;
  /** As written, without its line end. */
  text: string;
  /** With spaces in place of code blocks and HTML comments. */
  prose: string;
  /** As `prose`, with inline code hidden too, and with ordinary spaces in place of non-breaking ones. */
  plain: string;
}

export interface Position {
  line: Line;
  column: number;
}

export interface HtmlComment {
  text: string;
  start: Position;
}

export interface Body {
  lines: readonly Line[];
  /** The comments that are outside code and on a single line. */
  comments: readonly HtmlComment[];
  /** The first line of a fence or comment that runs to the end of the text. */
  unclosed?: Line;
}

/** Not a space, or the words on either side of a span would read as neighbours. */
const HIDDEN_CODE = "\uFFFC";

/** Word processors and chat tools put these where a space was typed. */
const ODD_SPACE = /(?! )\p{Zs}/gu;
/** Only one that follows a heading's or a list's mark is structure. As indentation it would make text into code. */
const ODD_SPACE_AFTER_MARK = /(?<=[-+*#.)])(?! )\p{Zs}/gu;

const CODE: readonly LineKind[] = ["fence-open", "fenced", "fence-close", "indented"];

export function isCode({ kind }: Line): boolean {
  return CODE.includes(kind);
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** Reads Markdown in linear time, with or without a BOM, and with any line ends. Throws `CannotJudge` past the limits. */
export function parseBody(text: string): Body {
  refuseIfTooLarge(text);
  const scanner = new BlockScanner();
  const blocks: Line[][] = [];
  let offset = text.startsWith("\uFEFF") ? 1 : 0;
  const rows = text.slice(offset).split(/\n|\r(?!\n)/, MAX_LINES + 2);
  refuseIfTooManyLines(rows.length - (rows.at(-1) === "" ? 1 : 0));
  const lines = rows.map((row, index) => {
    const own = row.endsWith("\r") ? row.slice(0, -1) : row;
    const line = toLine(scanner.next(own.replace(ODD_SPACE_AFTER_MARK, " ")), index + 1, offset, own);
    offset += row.length + 1;
    if (line.kind === "underline") readUnderline(blocks.at(-1) ?? [], line);
    if (line.continues) blocks.at(-1)?.push(line);
    else blocks.push([line]);
    return line;
  });
  const comments = blocks.flatMap(hideCodeAndComments);
  for (const line of lines) line.plain = line.plain.replace(ODD_SPACE, " ");
  return { lines, comments, unclosed: scanner.unclosed ? blocks.at(-1)?.[0] : undefined };
}

function toLine(shape: Shape, number: number, offset: number, text: string): Line {
  return Object.assign(shape, { number, offset, text, prose: text, plain: text });
}

/** People draw a line of dashes under their fields or a closing tag without meaning to make a heading. */
function readUnderline(paragraph: readonly Line[], underline: Line): void {
  const [title] = paragraph;
  if (title === undefined || paragraph.length > 1 || /[:<]/.test(title.text)) {
    underline.kind = "divider";
    underline.level = undefined;
  } else {
    title.kind = "heading";
    title.level = underline.level;
  }
}

function hideCodeAndComments(block: readonly Line[]): HtmlComment[] {
  const [first] = block;
  if (first === undefined) return [];
  if (isCode(first)) {
    for (const line of block) {
      line.prose = " ".repeat(line.text.length);
      line.plain = line.prose;
    }
    return [];
  }
  const text = block.map((line) => line.text).join("\n");
  const stretches = findStretches(text, first.kind === "comment");
  if (stretches.length === 0) return [];
  const prose = mask(text, stretches, { comment: " " }).split("\n");
  const plain = mask(text, stretches, { comment: " ", span: HIDDEN_CODE }).split("\n");
  block.forEach((line, index) => {
    line.prose = prose[index] ?? "";
    line.plain = plain[index] ?? "";
  });
  return oneLineComments(block, stretches);
}

function oneLineComments(block: readonly Line[], stretches: readonly Stretch[]): HtmlComment[] {
  const comments: HtmlComment[] = [];
  let lineStart = 0;
  let passed = 0;
  for (const line of block) {
    const lineEnd = lineStart + line.text.length;
    for (
      let next = stretches[passed];
      next !== undefined && next.start < lineEnd;
      next = stretches[++passed]
    ) {
      if (next.type !== "comment" || next.end > lineEnd) continue;
      const column = next.start - lineStart;
      comments.push({ text: line.text.slice(column, next.end - lineStart), start: { line, column } });
    }
    lineStart = lineEnd + 1;
  }
  return comments;
}

/** The body's lines, with code blocks and HTML comments blanked. Inline code stays. */
export async function proseLines(body: string): Promise<string[]> {
  return parseBody(body).lines.map(({ prose }) => (isBlank(prose) ? "" : prose));
}
