// What the reader and the writer of a context file agree on.
import { plain } from "../../output/text.js";

export const VERSION = 1;
export const TITLE = "Session Context";
export const NONE = "None";

/** In the order of the file. */
export const HEADINGS = {
  objectives: "Objectives",
  actions: "Actions Taken",
  files: "Files Modified",
  quality: "Quality State",
  issues: "Issues",
  nextSteps: "Next Steps",
} as const;

export type SectionName = keyof typeof HEADINGS;
export const SECTION_NAMES = Object.keys(HEADINGS) as SectionName[];

/** The items of each section, as plain text. */
export type Sections = Record<SectionName, string[]>;

export function eachSection<T>(make: (name: SectionName) => T): Record<SectionName, T> {
  return Object.fromEntries(SECTION_NAMES.map((name) => [name, make(name)])) as Record<SectionName, T>;
}

export function oneLine(text: string): string {
  return plain(text.replace(/\s+/g, " ")).replace(/ +/g, " ").trim();
}

/** One line that opens no heading, list, fence, link or HTML. It escapes little, since people read the source. */
export function asText(text: string): string {
  return oneLine(text)
    .replace(/\\(?=[!-/:-@[-`{-~])|<|\](?=[(:[])/g, "\\$&")
    .replace(/^(?=[-+*_>~]|```|#+(?: |$))/, "\\")
    .replace(/^(\d+)([.)](?: |$))/, "$1\\$2")
    .replace(/^\[(?=[ xX]\] )/, "\\[");
}

export function fromText(markdown: string): string {
  return oneLine(markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1"));
}
