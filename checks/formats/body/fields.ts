import { anchored } from "./anchors.js";
import type { Body, Line } from "./parse.js";

/** The source of a pattern for the dash that sets off a note. A hyphen needs a space on each side. */
export const DASH: string = "(?:—|–| - )";

interface Field {
  line: Line;
  /** Trimmed, without the emphasis around it. It may be empty. */
  value: string;
}

/**
 * The lines that open with `label:`, in any letter case and with or without bold. A bullet or a heading
 * may hold a field, and `·` may set several side by side. The label is a pattern's source.
 */
export function fields(lines: readonly Line[], label: string): Field[] {
  const pattern = new RegExp(
    `(?:^(?:#+\\s)?|·)\\s*(?:\\d+\\.\\s+)?[*_]{0,3}(?:${label})[*_]{0,3} ?:([^·]*)`,
    "i",
  );
  return lines.flatMap((line) => {
    const match = pattern.exec(line.plain.slice(line.contentAt));
    if (match === null) return [];
    const end = line.contentAt + match.index + match[0].length;
    const value = line.prose.slice(end - (match[1]?.length ?? 0), end);
    return [{ line, value: value.replace(/^[\s*_]+|(?<![\s*_])[\s*_]+$/g, "") }];
  });
}

const KEYWORD = "(?<![\\p{L}\\d])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[*_]{0,2}:?[\\s*_]*";
const NUMBER = "(\\d+)(?![\\p{L}\\d])";
const CLOSING_REFERENCE = new RegExp(`${KEYWORD}#${NUMBER}`, "giu");

/** The Issues that the body closes, in order. The first is the linked Issue. */
export function closingReferences(body: Body): number[] {
  return (anchored(body, "CLOSES") ?? body.lines).flatMap(({ plain }) => closedIn(plain));
}

/** The Issues that one line of text closes, wherever that line stands. */
export function closedIn(text: string): number[] {
  return Array.from(text.matchAll(CLOSING_REFERENCE), ([, number]) => Number(number)).filter(
    Number.isSafeInteger,
  );
}

/** The closing references that name a repository: `Closes acme/shop#5`, or `Closes` and an Issue's URL. */
export function qualifiedReferences({ lines }: Body): { repository: string; number: number }[] {
  const path = "([a-z\\d][\\w./:-]{0,255}?)";
  const pattern = new RegExp(
    `${KEYWORD}(?<=[\\s:*_])(?:https?://)?${path}(?:#|(?:/-)?/issues/)${NUMBER}`,
    "giu",
  );
  return lines
    .flatMap(({ plain }) => [...plain.matchAll(pattern)])
    .map(([, repository = "", number]) => ({ repository, number: Number(number) }))
    .filter(({ repository, number }) => repository.includes("/") && Number.isSafeInteger(number));
}
