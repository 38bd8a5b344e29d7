import { posix } from "node:path";

/** The path as seen from a configured folder, if it lies in there. */
export function within(folder: string, path: string): string | undefined {
  const prefix = posix.join("/", folder, "/").slice(1);
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}
