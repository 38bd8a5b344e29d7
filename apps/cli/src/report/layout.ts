import { plain } from "../output/text.js";
import { number } from "./amounts.js";

const WIDEST_COLUMN = 60;

/** Text from the log stays on its line. */
export function line(text: string): string {
  return plain(text).replace(/[\t\n]/g, " ");
}

/** Fills lines with pieces that are never split. Lines after the first begin with `hang`. */
export function filled(pieces: readonly string[], width: number, hang = "  "): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.pop();
    if (last === undefined) lines.push(piece);
    else lines.push(...(last.length + piece.length < width ? [`${last} ${piece}`] : [last, hang + piece]));
  }
  return lines;
}

export function prose(text: string, width: number, hang?: string): string[] {
  return filled(line(text).split(/(?<=\S) /), width, hang);
}

/**
 * The first row is the heading. The first `words` columns are set left, and the figures right. Figures that do
 * not fit go on in a table below.
 */
export function table([head = [], ...body]: (string | number)[][], width: number, words = 1): string[] {
  if (body.length === 0) return [];
  const rows = [head, ...body].map((row) =>
    row.map((cell) => (typeof cell === "number" ? number(cell) : line(cell))),
  );
  const widths = head.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, Math.min(WIDEST_COLUMN, row[at]?.length ?? 0)), 0),
  );
  const set = (cell: string, at: number): string => cell[at < words ? "padEnd" : "padStart"](widths[at] ?? 0);
  const lineOf = (row: string[], from: number, to: number): string =>
    row.flatMap((cell, at) => (at < words || (at >= from && at < to) ? set(cell, at) : [])).join("  ");
  const lines: string[] = [];
  for (let from = words, to = from + 1; from < head.length; from = to++) {
    while (to < head.length && lineOf(rows[0] ?? [], from, to + 1).length <= width) to++;
    for (const row of rows) lines.push(lineOf(row, from, to).trimEnd());
  }
  return lines;
}
