// A commit message as a header, four sections of bullets, and trailers below a divider.
import { parseCommitMessage, type Trailer } from "./commit-message.js";

export const SECTION_NAMES = ["Changes", "Impact", "Verification", "Residual limits"] as const;
export type SectionName = (typeof SECTION_NAMES)[number];

export const DIVIDER = "---";
export const NO_LIMITS = "None known";

export interface Line {
  text: string;
  /** Counts from 1. */
  line: number;
}

export interface Section {
  name: SectionName;
  /** As it is spelt, which may be in another case. */
  heading: Line;
  /** Without their marks. One that has no text is left out. */
  bullets: Line[];
  /** The lines that are neither blank nor a bullet. */
  strays: Line[];
}

export interface TemplateMessage {
  lines: Line[];
  /** The text between the header and the first section. */
  preamble: Line[];
  /** As they come, so a name may be missing or repeated. */
  sections: Section[];
  /** What follows the sections, without blank lines: the divider, the trailers and anything below the divider. */
  tail: Line[];
  /** Those of the tail, whether or not they stand where they should. */
  trailers: Trailer[];
  /** Whether the tail has no trailers, or is a blank line, the divider, a blank line and one paragraph of them. */
  isTailInOrder: boolean;
}

const isPickNote = (text: string): boolean => /^\(cherry picked from commit \w+\)$/.test(text);
const trailersIn = (texts: readonly string[]): Trailer[] =>
  parseCommitMessage(`_\n\n${texts.join("\n")}`).trailers;

/** Takes a message with LF line ends and no comments apart. */
export function parseTemplate(message: string): TemplateMessage {
  const lines = parseCommitMessage(message).lines.map((text, at) => ({ text: text.trimEnd(), line: at + 1 }));
  const tailAt = tailStart(lines);
  const preamble: Line[] = [];
  const sections: Section[] = [];
  for (const { text, line } of lines.slice(1, tailAt)) {
    const [name, open] = [sectionNamed(text), sections.at(-1)];
    const content = text.trimStart();
    if (name !== undefined) sections.push({ name, heading: { text, line }, bullets: [], strays: [] });
    else if (content === "") continue;
    else if (open === undefined) preamble.push({ text, line });
    else if (content.startsWith("- ")) open.bullets.push({ text: content.slice(2).trimStart(), line });
    else if (content !== "-") open.strays.push({ text, line });
  }

  const tail = lines.slice(tailAt).filter(({ text }) => text !== "");
  // `git cherry-pick -x` puts its note last, with or without a divider.
  const block = tail.filter(({ text }) => text !== DIVIDER && !isPickNote(text));
  const trailers = trailersIn(block.map(({ text }) => text)).map((trailer) => ({
    ...trailer,
    line: block[trailer.line - 3]?.line ?? 0,
  }));
  const isTailInOrder = block.length === 0 || (trailers.length > 0 && isLaidOut(lines, tail, block));
  return { lines, preamble, sections, tail, trailers, isTailInOrder };
}

/** The bullets of every section of that name. */
export function bulletsOf({ sections }: TemplateMessage, name: SectionName): Line[] {
  return sections.flatMap((section) => (section.name === name ? section.bullets : []));
}

/** A Verification bullet as the backticked command that opens it, if one does, and what it says of that. */
export function splitVerification(bullet: string): { command?: string; report: string } {
  const [whole = "", command] = /^`([^`]+)`/.exec(bullet) ?? [];
  return { command: command?.trim(), report: bullet.slice(whole.length) };
}

function sectionNamed(text: string): SectionName | undefined {
  const typed = text.toLowerCase();
  return SECTION_NAMES.find((name) => typed === `${name.toLowerCase()}:`);
}

function tailStart(lines: readonly Line[]): number {
  const floor = Math.max(
    0,
    lines.findLastIndex(({ text }) => sectionNamed(text) !== undefined),
  );
  const divider = lines.findIndex(({ text }, at) => at > floor && text === DIVIDER);
  let start = divider === -1 ? lines.length : divider;
  for (let at = start - 1; at > floor; at--) {
    const text = lines[at]?.text ?? "";
    if (text === "" || /^[ \t]+(?![ \t]|- )/.test(text)) continue;
    // To git, the bullet `- :warning: …` is a trailer whose key is a dash.
    if (text.startsWith("- ")) break;
    if (!isPickNote(text) && trailersIn([text]).length === 0) break;
    // Right below a bullet, `note: …` is more likely its second half than a trailer.
    const isWrapped = lines[at - 1]?.text.trimStart().startsWith("- ") && /^\w+ *:/.test(text);
    if (!isWrapped) start = at;
  }
  return start;
}

function isLaidOut(
  lines: readonly Line[],
  [divider, ...below]: readonly Line[],
  block: readonly Line[],
): boolean {
  if (divider?.text !== DIVIDER || lines[divider.line - 2]?.text !== "") return false;
  return (
    below.every(({ text, line }, at) => text !== DIVIDER && line === divider.line + 2 + at) &&
    block.every(({ text }) => /^[ \t]/.test(text) || trailersIn([text]).length > 0)
  );
}
