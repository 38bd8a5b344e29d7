// Reads a context file, whoever wrote or edited it. Throws `CannotJudge` past the limits of the Markdown reader.
import {
  type Body,
  bareTitle,
  type Heading,
  headings,
  isBlank,
  type Line,
  parseBody,
} from "../../../../../checks/formats/body/index.js";
import { eachSection, fromText, HEADINGS, NONE, SECTION_NAMES, type SectionName, TITLE } from "./format.js";

export interface Marker {
  version: number;
  id?: string;
  /** In milliseconds. */
  started?: number;
}

export interface Item {
  text: string;
  /** Its lines as they were written. */
  source: string;
}

/** Text that a person added, and what it comes after. */
export interface Addition {
  after: "nothing" | "title" | SectionName | "everything";
  source: string;
}

export interface ContextFile {
  marker?: Marker;
  /** Whether it has any of the sections. */
  isContext: boolean;
  items: Record<SectionName, Item[]>;
  additions: Addition[];
}

const NAMES = new Map<string, SectionName>([
  ...SECTION_NAMES.map((name) => [HEADINGS[name].toLowerCase(), name] as const),
  ["gitlab issues", "issues"],
]);

export function parseContext(text: string): ContextFile {
  const body = parseBody(text);
  const all = headings(body.lines).filter(({ line }) => line.depth === 0);
  const level = all.some((one) => one.level === 2 && nameOf(one)) ? 2 : all.find(nameOf)?.level;
  const opening = all.find((one) => one.level === level && nameOf(one))?.line.number ?? Infinity;
  const marker = markerOf(body, opening);
  const title = all.find(({ line, title }) => line.number < opening && title.startsWith(TITLE.toLowerCase()));
  const headingAt = new Map(all.map((one) => [one.line, one]));

  const sections = new Map<SectionName, Line[]>();
  const pieces: { after: Addition["after"]; lines: Line[] }[] = [];
  let after: Addition["after"] = "nothing";
  let isOurs = false;
  const addition = (): Line[] => {
    const piece = { after, lines: [] };
    pieces.push(piece);
    return piece.lines;
  };
  let lines = addition();
  for (const line of body.lines) {
    const heading = headingAt.get(line);
    const name = heading && heading.level === level ? nameOf(heading) : undefined;
    if (line === title?.line || line === marker?.line) {
      after = "title";
      lines = addition();
    } else if (name !== undefined && !sections.has(name)) {
      [after, isOurs, lines] = [name, true, []];
      sections.set(name, lines);
    } else if (line.kind !== "underline" || lines.length > 0) {
      if (isOurs && (heading || line === body.unclosed)) [isOurs, lines] = [false, addition()];
      lines.push(line);
    }
  }
  // A fence or comment that is never closed would swallow whatever was written below it.
  const last = pieces.at(-1);
  if (last && body.unclosed) last.after = "everything";

  return {
    marker: marker?.marker,
    isContext: sections.size > 0,
    items: eachSection((name) => itemsOf(sections.get(name) ?? [])),
    additions: pieces
      .map(({ after, lines }) => ({ after, source: sourceOf(lines) }))
      .filter(({ source }) => source !== ""),
  };
}

function nameOf(heading: Heading): SectionName | undefined {
  return NAMES.get(bareTitle(heading).trim());
}

/** Only a line of its own above the sections counts, so that one that is quoted further down does not. */
function markerOf({ comments }: Body, before: number): { line: Line; marker: Marker } | undefined {
  for (const { text, start } of comments) {
    const version = /^<!--\s*vinaya-session\s+v(\d+)/i.exec(text)?.[1];
    if (version === undefined || start.line.number > before || start.line.text.trim() !== text) continue;
    const field = (key: string): string | undefined =>
      new RegExp(`\\s${key}=(\\S+)`, "i").exec(text.slice(0, -"-->".length))?.[1];
    const started = Date.parse(field("started") ?? "") || undefined;
    return { line: start.line, marker: { version: Number(version), id: field("id"), started } };
  }
  return undefined;
}

/** A list item with all that it holds, or any other block. */
function itemsOf(lines: readonly Line[]): Item[] {
  const blocks: Line[][] = [];
  for (const line of lines) {
    const opens =
      line.depth === 0 ? !line.continues && line.kind !== "blank" : line.depth === 1 && line.opensItem;
    if (opens || blocks.length === 0) blocks.push([]);
    blocks.at(-1)?.push(line);
  }
  return blocks.flatMap((block) => {
    const said = block.filter(({ kind }) => kind !== "comment" && kind !== "divider");
    const text = fromText(said.map((line) => line.text.slice(line.contentAt)).join(" "));
    const source = sourceOf(block);
    return source === "" || text.replace(/\.$/, "").toLowerCase() === NONE.toLowerCase()
      ? []
      : { text, source };
  });
}

function sourceOf(lines: readonly Line[]): string {
  const isFilled = ({ text }: Line): boolean => !isBlank(text);
  const filled = lines.slice(Math.max(lines.findIndex(isFilled), 0), lines.findLastIndex(isFilled) + 1);
  return filled.map(({ text }) => text).join("\n");
}
