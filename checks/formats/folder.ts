// A folder as the config names it.
import { posix } from "node:path";

/** With forward slashes, and none at the end. */
export function plainFolder(configured: string): string {
  return posix.normalize(configured.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

/** Whether it lies below the repository's root, and outside `.git`. */
export function isInnerFolder(configured: string): boolean {
  return !/^(\.\.?(\/|$)|\/|[A-Za-z]:|\.git(\/|$))/i.test(plainFolder(configured));
}
