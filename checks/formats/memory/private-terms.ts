// The denylist, and where its terms stand in a text.
import { composed } from "../composed.js";

export interface Term {
  folded: string;
  /** Its line in the denylist, which is all that a report may say of it. */
  listedAt: number;
}

export function parseDenylist(text: string): Term[] {
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    const folded = fold(line);
    return folded === "" || folded.startsWith("#") ? [] : [{ folded, listedAt: at + 1 }];
  });
}

/** Each term once for each line that it starts on. A name is still found when a line break parts it. */
export function findTerms(text: string, terms: readonly Term[]): { line: number; listedAt: number }[] {
  if (terms.length === 0) return [];
  const lines = text.split("\n").map((line) => fold(line).replace(/.$/s, "$& "));
  const flat = lines.join("");
  let length = 0;
  const ends = lines.map((line) => {
    length += line.length;
    return length;
  });
  return terms.flatMap(({ folded, listedAt }) => {
    const found = [];
    let line = 0;
    for (let at = flat.indexOf(folded); at >= 0; at = flat.indexOf(folded, ends[line])) {
      while ((ends[line] ?? Infinity) <= at) line++;
      found.push({ line: line + 1, listedAt });
    }
    return found;
  });
}

/** Upper case, since lower case has two sigmas and keeps ß from ss. Pasted text brings invisible marks along. */
function fold(line: string): string {
  const visible = composed(line.replace(/\p{Cf}/gu, ""), "NFKC");
  return composed(visible.toLowerCase().toUpperCase(), "NFKC").replace(/\s+/g, " ").trim();
}
