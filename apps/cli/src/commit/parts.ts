// A message in the layout of commit-template, put together from flags.
import { parseCoAuthor, spellOutCoAuthor } from "../../../../checks/formats/co-authors.js";
import { DIVIDER, NO_LIMITS, SECTION_NAMES } from "../../../../checks/formats/commit-template.js";

export interface Parts {
  type: string;
  title: string;
  scope?: string;
  change?: string[];
  impact?: string[];
  verification?: string[];
  limitation?: string[];
  trailer?: string[];
  coAuthor?: string[];
  fromRuns?: boolean;
}

const CO_AUTHOR = /^co-authored-by *:/i;

/** What is wrong with the parts and its cure, if anything is. */
export function partsFault(parts: Parts): [message: string, hint: string] | undefined {
  const { fromRuns: _, coAuthor, ...named } = parts;
  for (const [flag, values] of Object.entries({ ...named, "co-author": coAuthor })) {
    for (const value of [values ?? []].flat()) {
      if (value.trim() === "") return [`--${flag} is empty.`, "Give it some text, or leave it out."];
      if (/[\r\n]/.test(value.trim()))
        return [`--${flag} holds a line break.`, "Keep each part on one line, or use -F <file>."];
    }
  }
  if (parts.trailer?.some((trailer) => !/^[A-Za-z0-9-]+ *: *\S/.test(trailer.trim())))
    return ["A --trailer is not a key, a colon and a value.", "Write it as: --trailer 'Refs: #12'"];
  if (coAuthorsOf(parts).some((person) => parseCoAuthor(person) === undefined))
    return ["A co-author is not a name and an address.", "Write 'Name <email>', codex or claude."];
  return undefined;
}

/** `runs` are further Verification bullets. A section with no bullet is left out. */
export function renderParts(parts: Parts, runs: readonly string[], required: readonly string[]): string {
  const {
    scope,
    change = [],
    impact = [],
    verification = [],
    limitation = [NO_LIMITS],
    trailer = [],
  } = parts;
  const type = parts.type.trim();
  const scoped = scope === undefined ? type : type.replace(/!?$/, (mark) => `(${scope.trim()})${mark}`);
  const sections = [change, impact, [...verification, ...runs], limitation].flatMap((texts, at) => {
    const bullets = new Set(texts.map((text) => `- ${text.trim().replace(/^- +/, "")}`));
    return bullets.size === 0 ? [] : [[`${SECTION_NAMES[at]}:`, ...bullets].join("\n")];
  });
  const trailers = [
    ...trailer.map((line) => line.trim()).filter((line) => !CO_AUTHOR.test(line)),
    ...eachOnce([...coAuthorsOf(parts), ...required.map(spellOutCoAuthor)]).map(
      (person) => `Co-authored-by: ${person}`,
    ),
  ];
  const tail = trailers.length === 0 ? [] : [DIVIDER, trailers.join("\n")];
  return `${[`${scoped}: ${parts.title.trim()}`, ...sections, ...tail].join("\n\n")}\n`;
}

function coAuthorsOf({ trailer = [], coAuthor = [] }: Parts): string[] {
  const asTrailers = trailer.map((line) => line.trim()).filter((line) => CO_AUTHOR.test(line));
  return [...asTrailers.map((line) => line.replace(CO_AUTHOR, "")), ...coAuthor].map(spellOutCoAuthor);
}

/** Keeps the last mention of each address, so that the required ones stay at the end. */
function eachOnce(people: readonly string[]): string[] {
  const emails = people.map((person) => parseCoAuthor(person)?.email);
  return people.filter((_, at) => emails.lastIndexOf(emails[at]) === at);
}
