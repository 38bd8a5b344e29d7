import { backticksFor } from "../../kit/index.js";
import { anchors, linesBetween } from "./anchors.js";
import { findStretches } from "./inline.js";
import type { Body } from "./parse.js";

/** The paths, in backticks, with which the bullets between any pair of `BEYOND-SURFACE` markers start. */
export function recordedPaths(body: Body): string[] {
  const pairs = anchors(body).filter(({ name }) => name === "BEYOND-SURFACE");
  const lines = pairs.flatMap((pair) => linesBetween(body, pair));
  return lines.flatMap(({ opensItem, prose, contentAt }) => {
    const item = opensItem ? prose.slice(contentAt).replace(/^[*_]{1,3}/, "") : "";
    const ticks = /^`+/.exec(item)?.[0].length;
    const [span] = findStretches(item, false);
    if (ticks === undefined || span?.start !== 0) return [];
    const inside = item.slice(ticks, span.end - ticks);
    // Markdown drops one space on each side, which is how a span can start or end with a backtick.
    const path = inside.startsWith(" ") && inside.endsWith(" ") ? inside.slice(1, -1) : inside;
    return [path.replace(/^\.\//, "")];
  });
}

/** The start of the bullet that records a path, whatever backticks the path holds. */
export function recordOf(path: string): string {
  const ticks = backticksFor(path);
  const pad = /^[ `]|[ `]$/.test(path) ? " " : "";
  return `- ${ticks}${pad}${path}${pad}${ticks}`;
}
