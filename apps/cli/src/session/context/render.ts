import {
  asText,
  HEADINGS,
  NONE,
  oneLine,
  SECTION_NAMES,
  type SectionName,
  type Sections,
  TITLE,
  VERSION,
} from "./format.js";
import type { Addition, ContextFile } from "./parse.js";

export interface Context {
  id: string;
  /** ISO 8601, in UTC. */
  startedAt: string;
  title: string;
  sections: Sections;
}

/** People add to these by hand. The other sections are facts of the session, and are written anew. */
const PLANS: readonly SectionName[] = ["objectives", "nextSteps"];

export function renderContext({ id, startedAt, title, sections }: Context, earlier?: ContextFile): string {
  const added = (place: Addition["after"]): string[] =>
    (earlier?.additions ?? []).filter(({ after }) => after === place).map(({ source }) => source);
  const top = [
    `# ${TITLE}: ${asText(`${startedAt.slice(0, 10)} ${title}`)}`,
    `<!-- vinaya-session v${VERSION} id=${id} started=${startedAt.replace(/\.\d+Z$/, "Z")} -->`,
  ];
  const body = SECTION_NAMES.flatMap((name) => [section(name, sections[name], earlier), ...added(name)]);
  const blocks = [...added("nothing"), top.join("\n"), ...added("title"), ...body, ...added("everything")];
  return `${blocks.join("\n\n")}\n`;
}

function section(name: SectionName, items: readonly string[], earlier?: ContextFile): string {
  const texts = items.map(oneLine).filter((text) => text !== "" && text.toLowerCase() !== NONE.toLowerCase());
  const kept = PLANS.includes(name) ? (earlier?.items[name] ?? []) : [];
  const present = new Set(kept.map(({ text }) => text.replace(/^\[[ xX]\] /, "")));
  for (const { text } of kept) present.add(text);
  const fresh = texts
    .filter((text) => !present.has(text))
    .map((text, at) => `${name === "actions" ? `${at + 1}.` : "-"} ${asText(text)}`);
  // A paragraph right below a list item would become a part of it.
  const blocks = kept.map(({ source }, at) => (at === 0 || isItem(source) ? source : `\n${source}`));
  const lines = [...blocks, ...fresh];
  return [`## ${HEADINGS[name]}`, ...(lines.length > 0 ? lines : [`- ${NONE}`])].join("\n");
}

function isItem(source: string): boolean {
  return /^ *(?:[-+*]|\d+[.)])\s/.test(source);
}
