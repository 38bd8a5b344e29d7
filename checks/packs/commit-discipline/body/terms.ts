// What the rules on the trailers share.

import { composed } from "../../../formats/composed.js";
import {
  type Change,
  type CheckContext,
  literalPattern,
  type Revision,
  touchedPaths,
} from "../../../kit/index.js";
import type { BodyOptions } from "../options.js";
import type { Reading } from "../reading.js";

export type Context = CheckContext<BodyOptions>;

/** A message with what its commit changes. */
export interface Entry extends Reading {
  changes: readonly Change[];
  uiPaths: readonly string[];
}

export function revisionOf({ message: { commit, parent } }: Pick<Reading, "message">): Revision {
  return { commit: commit?.id, parent };
}

/** The reason in `n/a (reason)`. */
export function naReason(value: string): string | undefined {
  return /^n\/a *\((.*)\)$/s.exec(value)?.[1]?.trim();
}

export function endsInOneOf(path: string, endings: readonly string[]): boolean {
  return endings.some((ending) => path.endsWith(ending));
}

/** The first phrase that the text holds, in any case. A phrase's hyphen may also be a space, or left out. */
export function phraseIn(
  text: string,
  phrases: readonly string[],
  { whole = false } = {},
): string | undefined {
  if (phrases.length === 0) return undefined;
  const forms = phrases
    .map((phrase) => literalPattern(composed(phrase)).replace(/-[- ]*/g, "[- ]?"))
    .join("|");
  const source = whole ? `(?<![\\p{L}\\p{N}_])(?:${forms})(?![\\p{L}\\p{N}_])` : forms;
  return new RegExp(source, "iu").exec(text)?.[0];
}

export function plainPath(written: string): string {
  return written.trim().replace(/^\.\//, "");
}

export function deltaPaths({ changes }: Entry): Set<string> {
  return new Set(touchedPaths(changes).map((path) => composed(path)));
}
