import { join, posix } from "node:path";
import type { Tree } from "../../git/tree.js";
import { isFile, readIfExists } from "../../system/files.js";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]+)["']/g;
const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".json", "/index.js", "/index.ts"];

/** For each relative import in a script, the paths that it may mean. */
export function relativeImports(file: string, text: string): string[][] {
  return [...text.matchAll(RELATIVE_IMPORT)].map(([, name = ""]) =>
    ENDINGS.map((ending) => posix.join(file, "..", name + ending)),
  );
}

/** These scripts on the disk, with all that they import from the work tree and that the tree lacks. */
export async function withLooseImports(
  root: string,
  tree: Tree,
  scripts: readonly string[],
): Promise<string[]> {
  const loose = new Set(scripts);
  for (const script of loose) {
    for (const paths of relativeImports(script, readIfExists(join(root, script))?.toString() ?? "")) {
      const file = paths.find((path) => isFile(join(root, path)));
      if (file !== undefined && (await tree.locate(file)).kind === "missing") loose.add(file);
    }
  }
  return [...loose];
}
