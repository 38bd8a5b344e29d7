import { join } from "node:path";
import { statIfExists } from "./files.js";

/**
 * The files and symlinks at or below `path`, relative to `root`. `undefined` if there are more than
 * `most`, which is known without reading the rest. Folders with a name in `without` are not entered.
 */
export async function filesAt(
  root: string,
  path: string,
  most: number,
  without: readonly string[] = [],
): Promise<string[] | undefined> {
  const stats = statIfExists(join(root, path));
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const { default: glob } = await import("fast-glob");
  const found: string[] = [];
  const entries = glob.globStream("**", {
    cwd: join(root, path),
    dot: true,
    onlyFiles: false,
    markDirectories: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: without.map((name) => `**/${name}/**`),
  });
  for await (const entry of entries) {
    if (!String(entry).endsWith("/") && found.push(`${path}/${entry}`) > most) return undefined;
  }
  return found;
}
