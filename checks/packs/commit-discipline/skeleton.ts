import { globMatcher } from "../../kit/index.js";
import { isSwift, LAYERS, type Layers, UI_PATTERNS } from "./layers.js";

interface SkeletonDelta {
  /** Every path that the commit touches. */
  paths: readonly string[];
  /** Those that touch UI. Without this, their names decide. */
  uiPaths?: readonly string[];
  /** The opt-out token that the author has given already, and whether it leaves `Red-then-green` to write. */
  chosen?: { token: string; redThenGreen: boolean };
}

/** The pack's options, of which these two matter here. */
interface SkeletonOptions {
  layers?: Layers;
  uiPatterns?: readonly string[];
}

const SLICE_OF_ONE: Readonly<Record<string, string>> = {
  spec: "spec-only",
  migration: "migration-only",
  config: "config-only",
  docs: "docs-only",
  other: "chore-deps",
};
const MOST_TESTS = 5;

/** The lines of a message for this delta, with `<…>` for what only the author knows. */
export function skeletonLines(
  { paths, uiPaths, chosen }: SkeletonDelta,
  { layers = LAYERS, uiPatterns = UI_PATTERNS }: SkeletonOptions = {},
): string[] {
  const ui = new Set(uiPaths ?? paths.filter(globMatcher(uiPatterns)).filter((path) => !isSwift(path)));
  const matchers = Object.entries(layers).map(([name, globs]) => ({ name, matches: globMatcher(globs) }));
  const layerOf = paths.map(
    (path) =>
      matchers.find(({ name, matches }) => (name === "frontend" && ui.has(path)) || matches(path))?.name ??
      "other",
  );
  const touched = [...new Set([...Object.keys(layers), "other"])].filter((name) => layerOf.includes(name));
  const [only = "other"] = touched;
  const token = chosen?.token ?? (touched.length > 1 ? undefined : SLICE_OF_ONE[only]);
  const slice = token ?? (touched.length > 1 ? touched.join(" + ") : `${only} layer`);
  // A line break in a name would end the trailer, or the comment that holds it.
  const specs = paths.filter((path, at) => layerOf[at] === "spec" && !/[\n\r,#]/.test(path));
  const redThenGreen = `Red-then-green: ${specs.length > 0 ? `${specs[0]}:<line> # <test name>` : "n/a (<why no test failed first>)"}`;
  const proof = [
    `Tests: ${specs.slice(0, MOST_TESTS).join(", ") || "<the specs that cover this change>"}`,
    redThenGreen,
    "Verified: <operator-confirmed, agent-confirmed, red-then-green or a file>",
  ];
  return [
    "<What the commit makes possible, in the imperative>",
    "",
    "<Why it was needed, in two lines or more>",
    "",
    `Slice: ${slice}`,
    ...(token === undefined ? proof : []),
    ...(chosen?.redThenGreen ? [redThenGreen] : []),
    ...(ui.size > 0 ? ["Visual: <the path of a screenshot or a recording>"] : []),
  ];
}
