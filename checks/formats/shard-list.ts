import { posix } from "node:path";

export const MOST_SHARD_LIST_BYTES: number = 4 * 2 ** 20;

/** The paths that a shard list names, one to a line. Blank lines and those that start with `#` name none. */
export function parseShardList(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map(posix.normalize);
}

/** The line that names a path, or `undefined` for a name that no line can hold. */
export function shardListLine(path: string): string | undefined {
  if (/[\r\n]|\s$/.test(path)) return undefined;
  return /^[#\s]/.test(path) ? `./${path}` : path;
}
