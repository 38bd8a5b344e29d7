// Things that a check reads although its `inputs` do not name them. Each is keyed, or keeps it from being cached.

import { readdirSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { cleanText, type Matcher, type TreeEntry } from "../../../../../checks/kit/index.js";
import type { Tree } from "../../git/tree.js";
import { isFolder, statIfExists } from "../../system/files.js";
import { filesAt } from "../../system/walk.js";
import { relativeImports } from "../command/imports.js";
import { contentOf } from "./tools.js";

const MOST_LINKED_FILES = 10_000;
const SCRIPT_CONFIG = /(?:\.config|(?:^|\/)\.\w+rc)\.[cm]?[jt]s$/;

/** A file that a tool's JavaScript config imports and that is no input, with that config. */
export async function unlistedImport(
  tree: Tree,
  inputs: readonly TreeEntry[],
): Promise<[config: string, file: string] | undefined> {
  const listed = new Set(inputs.map(({ path }) => path));
  const configs = new Set([...listed].filter((path) => SCRIPT_CONFIG.test(path)));
  for (const config of configs) {
    for (const paths of relativeImports(config, cleanText((await tree.read(config)) ?? ""))) {
      const places = await Promise.all(paths.map((path) => tree.locate(path)));
      const file = places.find((place) => place.kind === "file")?.entry.path;
      if (file === undefined) continue;
      if (!listed.has(file)) return [config, file];
      configs.add(file);
    }
  }
  return undefined;
}

/** Whether inputs can be reached through this link to a folder that are no inputs under their own names. */
export function hidesInputs(
  root: string,
  link: string,
  entries: readonly TreeEntry[],
  matches: Matcher,
): boolean {
  const real = realpathSync(join(root, link));
  if (!`${real}${sep}`.startsWith(root + sep)) return true;
  const prefix = `${real}${sep}`.slice(root.length + 1).replaceAll(sep, "/");
  return entries.some(
    ({ path }) =>
      path.startsWith(prefix) && !matches(path) && matches(`${link}/${path.slice(prefix.length)}`),
  );
}

/**
 * The state of the packages that `npm link` or a `file:` dependency brings in from outside the repository,
 * which change with no install. Gives the folder of one that is too large to look through.
 */
export async function linkedPackages(
  root: string,
  modules: readonly string[],
): Promise<{ state: unknown[] } | { tooLarge: string }> {
  const linksIn = (folder: string): string[] =>
    (isFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isSymbolicLink() ? [path] : entry.name.startsWith("@") ? linksIn(path) : [];
    });
  const targets = modules
    .flatMap((folder) => linksIn(join(root, folder)))
    .filter(isFolder)
    .map((link) => realpathSync.native(link));
  // One in a package manager's own store is as fixed as the lockfile says.
  const outside = targets.filter(
    (real) => !`${real}${sep}`.startsWith(root + sep) && !real.includes(`${sep}node_modules${sep}`),
  );
  const state: unknown[] = [];
  for (const folder of new Set(outside)) {
    const files = await filesAt(folder, ".", MOST_LINKED_FILES, [".git", "node_modules"]);
    if (files === undefined) return { tooLarge: folder };
    state.push(
      files
        .sort()
        .map((path) => [
          path,
          statIfExists(join(folder, path))?.isFile() && contentOf(join(folder, path), folder, 0),
        ]),
    );
  }
  return { state };
}
