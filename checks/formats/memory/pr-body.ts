// Writes a branch's entries into a pull request's body. What the author wrote keeps its bytes.
import { failure, type Outcome, ok } from "../../kit/index.js";
import {
  type Body,
  finalFooter,
  footers,
  headings,
  type Line,
  lineEndOf,
  lineEndsToAdd,
  parseBody,
} from "../body/index.js";
import { entryKey, hasMemory, isMemoryKey } from "./entries.js";
import {
  entriesOn,
  gistOf,
  isAttribution,
  memorySection,
  type Said,
  SUBSECTIONS,
  subsectionKey,
} from "./pr-memory.js";

export interface Built {
  body: string;
  /** How many memory entries of the old footer no commit has. */
  dropped: number;
}

/** A forge that rewraps a squash message at git's usual width would part a longer line from its key. */
const WIDTH = 72;
/** Markdown starts no list, quote or heading this far in. */
const FOLD = "    ";

/** Throws `CannotJudge` past the limits of a body. */
export function withMemory(text: string, entries: readonly Said[]): Outcome<Built> {
  if (entries.length === 0) return ok({ body: text, dropped: 0 });
  const given = parseBody(text);
  const eol = lineEndOf(text);
  const live = new Set(entries.map(gistOf));
  const old = oldFooters(given, live);
  const bare = without(text, given, old);
  const { unclosed } = parseBody(bare);
  if (unclosed !== undefined) {
    const message = `The code fence or comment that starts with line ${(given.unclosed ?? unclosed).number} of the body never ends, and would swallow the footer.`;
    return failure("body-unclosed", message, "Close it, and try again.");
  }

  // Links are the author's to add. So is memory, on a branch whose commits have none.
  const written = old.flatMap(entriesOn);
  const kept = written.filter(({ key }) => !isMemoryKey(key) || !hasMemory(entries));
  const gists = new Set([...live, ...kept.map(gistOf)]);
  const footer = [...[...gists].flatMap(folded), ...otherTrailers(old)].join(eol) + eol;
  const body = inserted(bare, bare.length, footer, eol);
  return ok({
    body: hasMemory(entries) ? withSection(body, entries, eol) : body,
    dropped: written.filter((entry) => !gists.has(gistOf(entry))).length,
  });
}

/** The last paragraph, and any footer of this branch that text was added after. */
function oldFooters(body: Body, live: ReadonlySet<string>): Line[][] {
  const last = finalFooter(body)?.[0];
  const subsections = new Set(headings(body.lines).flatMap((one) => (subsectionKey(one) ? [one.line] : [])));
  const opensSubsection = ([first]: Line[]): boolean => {
    let at = (first?.number ?? 0) - 2;
    while (body.lines[at]?.kind === "blank") at--;
    return subsections.has(body.lines[at] as Line);
  };
  return footers(body).filter(
    (run) =>
      run[0] === last || (entriesOn(run).some((one) => live.has(gistOf(one))) && !opensSubsection(run)),
  );
}

/** Each footer goes with the blank lines below it. */
function without(text: string, { lines }: Body, runs: readonly Line[][]): string {
  let [kept, from] = ["", 0];
  for (const run of runs) {
    let next = run.at(-1)?.number ?? 0;
    while (lines[next]?.kind === "blank") next++;
    kept += text.slice(from, run[0]?.offset);
    from = lines[next]?.offset ?? text.length;
  }
  return kept + text.slice(from);
}

/** Such as co-authors, each once and with its folded lines. */
function otherTrailers(runs: readonly Line[][]): string[] {
  const lines = runs.flat().map(({ text }) => text);
  const trailers = new Set(lines.length === 0 ? [] : lines.join("\n").split(/\n(?![ \t])/));
  return [...trailers].flatMap((one) => (entryKey(one.split(":", 1)[0] ?? "") ? [] : one.split("\n")));
}

function folded(gist: string): string[] {
  const [key, first, ...words] = gist.split(" ");
  const lines = [`${key} ${first}`];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(FOLD + word);
  }
  return lines;
}

/** Takes a body that ends in its footer. A section with nothing in it, as from a template, is filled in. */
function withSection(text: string, entries: readonly Said[], eol: string): string {
  const body = parseBody(text);
  const section = memorySection(body);
  if (section?.isFilled) return text;
  const last = section && (section.lines.at(-1) ?? section.heading);
  const next = last
    ? body.lines.slice(last.number).find(({ kind }) => kind !== "underline")
    : sectionPlace(body);
  const end = next?.offset ?? text.length;
  const present = headings(section?.lines ?? []);

  const additions = Object.entries(SUBSECTIONS).flatMap(([key, title]) => {
    const bullets = [...new Set(entries.filter((entry) => entry.key === key).map(bullet))].join(eol);
    if (bullets === "") return [];
    const index = present.findIndex((heading) => subsectionKey(heading) === key);
    return index < 0
      ? [{ at: end, order: 1, block: `### ${title}${eol}${eol}${bullets}${eol}` }]
      : [{ at: present[index + 1]?.line.offset ?? end, order: 0, block: bullets + eol }];
  });
  if (section === undefined) additions.unshift({ at: end, order: 0, block: `## Memory${eol}` });
  return additions
    .sort((a, b) => a.at - b.at || a.order - b.order)
    .reduceRight((rest, { at, block }) => inserted(rest, at, block, eol), text);
}

/** Below all other sections: at the attribution that follows the last heading, or else at the footer. */
function sectionPlace(body: Body): Line | undefined {
  const tail = body.lines.slice(headings(body.lines).at(-1)?.line.number);
  return tail.find(isAttribution) ?? finalFooter(body)?.[0];
}

/** The value stays text: it opens no block, comment or tag. Inline code still shows as code. */
function bullet({ key, value }: Said): string {
  const words = gistOf({ key, value }).slice(key.length + 2);
  const inert = words.replace(/(?<![`\\])`[^`]+`(?!`)|</g, (found) => (found === "<" ? "&lt;" : found));
  return `- ${inert.replace(/^\d+(?=[.)](?: |$))|^(?=[-+*#>_[]|~~~|```)/, "$&\\")}`;
}

/** Puts whole lines in, with a blank line on each side that has text. */
function inserted(text: string, at: number, block: string, eol: string): string {
  const [above, below] = [text.slice(0, at), text.slice(at)];
  const gap = /\n[ \t]*\r?\n$/.test(above.slice(-200)) ? 0 : lineEndsToAdd(above);
  return above + eol.repeat(gap) + block + (/^(\r?\n|$)/.test(below) ? "" : eol) + below;
}
