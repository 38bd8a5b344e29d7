import { parseCoAuthor, spellOutCoAuthor } from "../../formats/co-authors.js";
import type { Trailer } from "../../formats/commit-message.js";
import type { TemplateMessage } from "../../formats/commit-template.js";
import { type Fault, fault, quoted } from "./codes.js";
import type { Settings } from "./options.js";

const isCoAuthor = ({ key }: Trailer): boolean => key.toLowerCase() === "co-authored-by";

export function trailerFaults(
  { tail, trailers, isTailInOrder }: TemplateMessage,
  settings: Settings,
): Fault[] {
  const misplaced = "What follows the sections is not a divider and one paragraph of trailers.";
  return [
    ...(isTailInOrder ? [] : [fault("divider", tail[0]?.line, misplaced)]),
    ...coAuthorFaults(trailers),
    ...missingCoAuthors(trailers, settings.requiredCoAuthors.map(spellOutCoAuthor)),
  ];
}

function coAuthorFaults(trailers: readonly Trailer[]): Fault[] {
  const faults: Fault[] = [];
  const seen = new Set<string>();
  for (const trailer of trailers) {
    const { key, value, line } = trailer;
    if (!isCoAuthor(trailer)) {
      if (seen.size > 0) {
        faults.push(
          fault("co-author", line, `${quoted(key)} follows a co-author.`, "Move it above the co-authors."),
        );
      }
      continue;
    }
    const email = parseCoAuthor(value)?.email;
    if (email === undefined) {
      // A forge credits nobody for an alias.
      const full = spellOutCoAuthor(value);
      const hint = `Write: Co-authored-by: ${full === value ? "Name <email>" : full}`;
      faults.push(fault("co-author", line, `${quoted(value)} is not "Name <email>".`, hint));
    } else if (seen.has(email)) {
      faults.push(
        fault("co-author", line, `${quoted(email)} is named again.`, "Remove one of the two lines."),
      );
    }
    seen.add(email ?? value);
  }
  return faults;
}

function missingCoAuthors(trailers: readonly Trailer[], required: readonly string[]): Fault[] {
  const last = trailers.slice(-required.length);
  const isAt = (wanted: string, at: number): boolean => {
    const trailer = last[at];
    return (
      trailer !== undefined && isCoAuthor(trailer) && trailer.value.toLowerCase() === wanted.toLowerCase()
    );
  };
  if (required.every(isAt)) return [];
  const lines = required.map((value) => `Co-authored-by: ${value}`).join("\n");
  const hint = `Make these the last trailers, below a line of --- that has a blank line on each side:\n${lines}`;
  return [fault("co-author", undefined, "The message does not end with the required co-authors.", hint)];
}
