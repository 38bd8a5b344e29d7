// What a file's path says about the part of the project that it belongs to.
import { posix } from "node:path";
import { globMatcher } from "../../kit/index.js";

const TEST_FOLDER = /(?:^|\/)(?:test|tests|__tests__)\//;
const TEST_SUFFIX = /(?:\.test|\.spec|_test)\./;

export function isTestFile(path: string): boolean {
  const name = posix.basename(path);
  return TEST_FOLDER.test(path) || TEST_SUFFIX.test(name) || name.startsWith("test_");
}

/** The file's name without its last extension. */
export function stemOf(path: string): string {
  return posix.parse(path).name;
}

/** The stem of the file that a test is named after. */
export function subjectOfTest(path: string): string {
  const name = posix.basename(path);
  const marker = name.search(TEST_SUFFIX);
  return marker === -1 ? stemOf(name).replace(/^test_/, "") : name.slice(0, marker);
}

export function byDomain(
  paths: readonly string[],
  domains: Readonly<Record<string, readonly string[]>>,
): Map<string, string[]> {
  const named = Object.entries(domains).map(([name, globs]) => ({ name, matches: globMatcher(globs) }));
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const folder = /^(?:apps|packages|src)\/[^/]+(?=\/)/.exec(path)?.[0];
    const name = named.find(({ matches }) => matches(path))?.name ?? folder ?? "other";
    const group = groups.get(name) ?? [];
    group.push(path);
    groups.set(name, group);
  }
  return groups;
}
