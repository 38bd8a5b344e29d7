import { endOf } from "./body/anchors.js";
import { isBlank, parseBody } from "./body/index.js";
import type { Body, HtmlComment, Line } from "./body/parse.js";

/** A stretch of Markdown that says it is copied from a file, or what is wrong with its markers. */
export type Quotation = { line: number } & ({ path: string; text: string } | { fault: string });

/** A file that holds none of these has no quotation. */
export const QUOTATION_TEXTS: readonly string[] = [":QUOTES-FILE", ":quotes-file", ":Quotes-File"];

const MARKER = /^<!--\s*(?:VINAYA|AEG):QUOTES-FILE\b(.*)-->$/is;

/** Throws `CannotJudge` past the limits of `parseBody`. */
export function quotationsIn(text: string): Quotation[] {
  const body = parseBody(text);
  const found: Quotation[] = [];
  let open: { marker: HtmlComment; path: string } | undefined;
  const fault = ({ start }: HtmlComment, what: string): void =>
    void found.push({ line: start.line.number, fault: what });

  for (const marker of body.comments) {
    const rest = MARKER.exec(marker.text)?.[1]?.trim();
    if (rest === undefined) continue;
    if (rest.toUpperCase() !== ":END") {
      if (open?.path) fault(open.marker, "has no END marker");
      open = { marker, path: /^:START:(.*)$/is.exec(rest)?.[1]?.trim() ?? "" };
      if (open.path === "") fault(marker, "is neither START:<path> nor END");
      continue;
    }
    if (open === undefined) fault(marker, "has no START marker before it");
    else if (open.path !== "") {
      const quoted = between(body, open.marker, marker);
      if (quoted === "") fault(open.marker, "marks no text");
      else found.push({ line: open.marker.start.line.number, path: open.path, text: quoted });
    }
    open = undefined;
  }
  if (open?.path) fault(open.marker, "has no END marker");
  return found;
}

/** Trimmed, and without its fence or backticks, or the marks of the lists and quotes that hold it. */
function between({ lines }: Body, open: HtmlComment, close: HtmlComment): string {
  const [from, to] = [endOf(open), close.start];
  const rows = lines.slice(from.line.number - 1, to.line.number).map((line) => ({
    line,
    text: line.text.slice(
      line === from.line ? from.column : line.contentAt,
      line === to.line ? to.column : undefined,
    ),
  }));
  const filled = rows.filter(({ text }) => !isBlank(text)).map(({ line }) => line);
  const [first] = filled;
  const code = rows.map(({ line }) => line).filter(({ kind }) => kind === "fenced");
  if (first?.kind === "fence-open" && filled.at(-1)?.number === first.number + code.length + 1) {
    return dedented(code, first.contentAt);
  }
  if (first !== undefined && filled.every(({ kind }) => kind === "indented")) {
    return dedented(lines.slice(first.number - 1, filled.at(-1)?.number), first.contentAt);
  }
  const text = rows
    .map((row) => row.text)
    .join("\n")
    .trim();
  const ticks = /^`*/.exec(text)?.[0] ?? "";
  return ticks !== "" && text.endsWith(ticks) ? text.slice(ticks.length, -ticks.length).trim() : text;
}

function dedented(lines: readonly Line[], margin: number): string {
  return lines
    .map(({ text, contentAt }) => text.slice(Math.min(margin, contentAt)))
    .join("\n")
    .trim();
}
