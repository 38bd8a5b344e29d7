import { spellingsOf } from "../../formats/accents.js";
import type { Binding } from "../../formats/doc-owners.js";
import { type Candidate, type Change, globMatcher, touchedPaths } from "../../kit/index.js";

/** A binding that fired and that the changes alone do not satisfy. */
export interface Fault {
  /** `external` has a URL for its doc, `dangling` has no doc, and `stale` has one that did not change. */
  kind: "external" | "dangling" | "stale";
  binding: Binding;
  paths: string[];
  changes: Change[];
}

export const MARKDOWN = /\.(?:md|mdx|markdown)$/i;

/** Only the selected `changes` fire a binding, but its doc counts anywhere in the `whole` change. */
export async function findFaults(
  candidate: Candidate,
  bindings: readonly Binding[],
  changes: readonly Change[],
  whole: readonly Change[],
): Promise<Fault[]> {
  const touched = new Set(touchedPaths(whole));
  const sources = changes.flatMap((change) =>
    touchedPaths([change]).flatMap((path) => (MARKDOWN.test(path) ? [] : [{ path, change }])),
  );
  const faults = bindings.map(async (binding): Promise<Fault[]> => {
    const covers = globMatcher([binding.glob]);
    const matched = sources.filter(({ path }) => covers(path));
    if (matched.length === 0) return [];
    const kind = await faultOf(candidate, binding.doc, touched);
    if (kind === undefined) return [];
    const paths = matched.map(({ path }) => path);
    return [{ kind, binding, paths, changes: [...new Set(matched.map(({ change }) => change))] }];
  });
  return (await Promise.all(faults)).flat();
}

async function faultOf(
  candidate: Candidate,
  doc: string | undefined,
  touched: ReadonlySet<string>,
): Promise<Fault["kind"] | undefined> {
  if (doc === undefined) return "external";
  for (const spelled of spellingsOf(doc)) {
    const place = await candidate.locate(spelled);
    if (place.kind === "missing" || place.kind === "outside") continue;
    const changed =
      touched.has(spelled) ||
      (place.kind === "file"
        ? touched.has(place.entry.path)
        : [...touched].some((path) => path.startsWith(`${spelled}/`)));
    return changed ? undefined : "stale";
  }
  return "dangling";
}
