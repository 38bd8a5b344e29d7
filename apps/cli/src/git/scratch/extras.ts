// What a check needs beside the tracked files: installed packages, build output, submodules.
import { mkdirSync, readlinkSync, realpathSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { globMatcher } from "../../../../../checks/kit/index.js";
import { statIfExists } from "../../system/files.js";
import { filesAt } from "../../system/walk.js";
import type { Tree } from "../tree.js";
import { type Mirrored, mirrorEntry, remove } from "./mirror.js";
import { PACKAGE_MAPS, relocatePackageMap } from "./plug-and-play.js";

const MOST_COPIED_BYTES = 256 * 1024 * 1024;
const MOST_COPIED_FILES = 20_000;

/** What tools remember of their last run. Copied, it would vouch for code that the candidate does not have. */
const TOOL_MEMORY = [
  ...["*.tsbuildinfo", ".eslintcache", ".stylelintcache", ".turbo"],
  ...["__pycache__", "*.pyc", ".pytest_cache", ".mypy_cache", ".ruff_cache"],
];

const INSTALLED = /(^|\/)(node_modules|\.yarn(\/(cache|unplugged))?)$/;

/** Globs of the ignored entries to link, and of those to leave out. */
export interface ScratchSettings {
  link: readonly string[];
  skip: readonly string[];
}

/** The ignored entries of a work tree, by how each reaches a scratch checkout. */
export interface Extras {
  packages: string[];
  linked: string[];
  copied: string[];
}

export function sortExtras(entries: readonly string[], { link, skip }: ScratchSettings): Extras {
  // The trailing name lets a pattern for a folder's content, such as `build/`, stand for the folder.
  const covering = (globs: readonly string[]): ((path: string) => boolean) => {
    const matches = globMatcher(globs);
    return (path) => matches(path) || matches(`${path}/.any`);
  };
  const [isSkipped, isLinked] = [covering([...TOOL_MEMORY, ...skip]), covering(link)];
  const extras: Extras = { packages: [], linked: [], copied: [] };
  for (const path of entries.filter((entry) => !isSkipped(entry))) {
    extras[isLinked(path) ? "linked" : INSTALLED.test(path) ? "packages" : "copied"].push(path);
  }
  return extras;
}

/** For a checkout that gets packages of its own. */
export function withoutInstalled({ copied }: Extras): Extras {
  return {
    packages: [],
    linked: [],
    copied: copied.filter((path) => !PACKAGE_MAPS.includes(basename(path))),
  };
}

/** Git leaves a submodule's folder empty, so its files come from the disk as ignored ones do. */
export async function submodulePaths(tree: Tree): Promise<string[]> {
  const text = (await tree.read(".gitmodules"))?.toString() ?? "";
  const paths = [...text.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)].map(([, path = ""]) => path);
  const places = await Promise.all(paths.map(tree.locate));
  return paths.filter((_, at) => places[at]?.kind === "submodule");
}

/** Splits the entries into those that fit the limit on copying, small ones first, and the rest. */
export async function withinLimit(
  root: string,
  entries: readonly string[],
): Promise<{ fit: string[]; leftOut: string[] }> {
  const measured = await Promise.all(
    entries.map(async (path) => {
      const files = await filesAt(root, path, MOST_COPIED_FILES, [".git"]);
      const bytes = files?.reduce((sum, file) => sum + (statIfExists(join(root, file))?.size ?? 0), 0);
      return { path, files: files?.length ?? Infinity, bytes: bytes ?? Infinity };
    }),
  );
  const sorted: { fit: string[]; leftOut: string[] } = { fit: [], leftOut: [] };
  const used = { files: 0, bytes: 0 };
  for (const { path, files, bytes } of measured.sort((a, b) => a.bytes - b.bytes)) {
    const fits = used.files + files <= MOST_COPIED_FILES && used.bytes + bytes <= MOST_COPIED_BYTES;
    sorted[fits ? "fit" : "leftOut"].push(path);
    if (fits) Object.assign(used, { files: used.files + files, bytes: used.bytes + bytes });
  }
  return sorted;
}

/** Brings the extras from the user's tree into ours. Gives what the next call needs as `known`. */
export function bringExtras(
  from: string,
  to: string,
  { packages, linked, copied }: Extras,
  known: Mirrored,
): Mirrored {
  const seen: Mirrored = {};
  const roots = [[from, to]] as const;
  for (const path of [...packages, ...linked, ...copied])
    mkdirSync(dirname(join(to, path)), { recursive: true });
  for (const path of packages) {
    if (!statSync(join(from, path), { throwIfNoEntry: false })) continue;
    // It may itself be a symlink, and an install through ours would then empty the user's.
    const real = realpathSync(join(from, path));
    mirrorEntry(real, join(to, path), { roots: [[real, join(to, path)], ...roots], link: true, known, seen });
  }
  for (const path of copied)
    mirrorEntry(join(from, path), join(to, path), { roots, link: false, known, seen });
  for (const path of copied.filter((entry) => PACKAGE_MAPS.includes(basename(entry)))) {
    if (statIfExists(join(to, path))?.isFile()) relocatePackageMap(join(from, path), join(to, path));
  }
  for (const path of linked) {
    const link = join(to, path);
    if (statIfExists(link)?.isSymbolicLink() && readlinkSync(link) === join(from, path)) continue;
    remove(link);
    symlinkSync(join(from, path), link, "junction");
  }
  return seen;
}
