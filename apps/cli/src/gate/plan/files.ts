import {
  type Change,
  globMatcher,
  isRegularFile,
  type Matcher,
  type TreeEntry,
} from "../../../../../checks/kit/index.js";
import type { ResolvedCheck } from "../../policy/types.js";

/** `name.test.ts` or `name.spec.ts`. Group 1 is the path up to that ending. */
const TEST_FILE = /^(.+)\.(?:test|spec)\.[^./]+$/s;

/** The paths that a check's `include` and `exclude` leave it. */
export function selector({ include, exclude }: Pick<ResolvedCheck, "include" | "exclude">): Matcher {
  const included = include.length === 0 ? undefined : globMatcher(include);
  const excluded = exclude.length === 0 ? undefined : globMatcher(exclude);
  return (path) => (included?.(path) ?? true) && !excluded?.(path);
}

export function selectChanges(changes: readonly Change[], selects: Matcher): Change[] {
  return changes.filter(({ path, oldPath }) => selects(path) || (oldPath !== undefined && selects(oldPath)));
}

/** The files that a change leaves in the candidate, without symlinks and submodules. */
export function regularFiles(entries: readonly (Change | TreeEntry)[]): TreeEntry[] {
  return entries.flatMap(({ path, mode, blob }) =>
    blob && isRegularFile({ mode }) ? [{ path, mode, blob }] : [],
  );
}

/** The tests among the paths, those that sit beside one of them, and those that always run. */
export function testsFor(
  paths: readonly string[],
  tracked: readonly TreeEntry[],
  alwaysRun: readonly string[],
): TreeEntry[] {
  const touched = new Set(paths);
  const stems = new Set(paths.map((path) => path.replace(/(?<=[^/])\.[^./]+$/, "")));
  const always = globMatcher(alwaysRun);
  return regularFiles(tracked).filter(({ path }) => {
    const stem = TEST_FILE.exec(path)?.[1];
    return always(path) || (stem !== undefined && (touched.has(path) || stems.has(stem)));
  });
}
