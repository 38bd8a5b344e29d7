import { DASH } from "./fields.js";
import type { Objective } from "./objectives.js";
import type { Body, Line } from "./parse.js";
import { issueSection } from "./sections.js";

interface Part {
  number: string;
  objectives: string[];
}

/** Every `Part <n> (O1, O2)` in the lines. */
export function parts(lines: readonly Line[]): Part[] {
  return lines.flatMap(({ plain }) =>
    Array.from(
      plain.matchAll(/(?<![a-z])Part\s+(\d+)[\s*_]*\(([^()]*)\)/gi),
      ([, number = "", cited = ""]) => ({
        number,
        objectives: cited.toUpperCase().match(/\bO\d+\b/g) ?? [],
      }),
    ),
  );
}

/** Each citation of an objective that is not in the list. */
export function unknownCitations(
  found: readonly Part[],
  objectives: readonly Objective[],
): { number: string; id: string }[] {
  const known = new Set(objectives.map(({ id }) => id));
  return found.flatMap(({ number, objectives: ids }) =>
    [...new Set(ids)].filter((id) => !known.has(id)).map((id) => ({ number, id })),
  );
}

const MEANT_AS_PART = /^part(?: ?\d| ?\(| \S+ \()/i;
const WHOLE_PART = new RegExp(`^part \\d+ ?\\(([^()]*)\\)(?: ?(?=[—–]))?${DASH} ?\\S`, "i");

/** The lines under an Issue's `## Parts` that open as a Part does, or `undefined` with no such heading. */
export function parseParts(body: Body): { parts: Part[]; malformed: Line[] } | undefined {
  const lines = issueSection(body, "parts");
  if (lines === undefined) return undefined;
  const found: Part[] = [];
  const malformed: Line[] = [];
  for (const line of lines) {
    const words = line.plain.slice(line.contentAt).replace(/[*_]/g, "").replace(/\s+/g, " ");
    const text = words.trim().replace(/^(?:#+|\[[ xX]\]) /, "");
    if (!MEANT_AS_PART.test(text)) continue;
    const [part] = parts([line]);
    const onlyIds = WHOLE_PART.exec(text)?.[1]?.replace(/\bO\d+\b|\band\b|[ ,&]/gi, "") === "";
    if (onlyIds && part !== undefined && part.objectives.length > 0) found.push(part);
    else malformed.push(line);
  }
  return { parts: found, malformed };
}
