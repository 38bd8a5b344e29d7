// Forges compare labels and logins without regard to case.
import { nameMatcher } from "../kit/index.js";

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const hasName = (names: readonly string[], name: string): boolean =>
  names.some((other) => sameName(other, name));

/** Forges compare logins and labels without regard to case. */
export function matchesAnyCase(globs: readonly string[], name: string): boolean {
  return nameMatcher(globs.map((glob) => glob.toLowerCase()))(name.toLowerCase());
}
