// The work tree as detection sees it: files that git does not ignore, and the packages among them.

import { join, posix } from "node:path";
import { type Fields, fieldsOf, isFields } from "../../../../../checks/formats/json.js";
import { workspacePackages } from "../../../../../checks/formats/workspaces.js";
import { cleanText, globMatcher, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { indexModes } from "../../git/checkout.js";
import type { Repo } from "../../git/repo.js";
import { untrackedFiles } from "../../git/work-tree.js";
import { isFile, readIfExists } from "../../system/files.js";
import type { Project } from "../project.js";

export interface Package {
  /** From the root, which is itself `.`. */
  dir: string;
  manifest: Fields;
}

export interface Sources {
  root: Package;
  /** The root, then the members of its workspace. */
  packages: Package[];
  /** Yarn's Plug'n'Play installs no `node_modules/.bin`. */
  plugAndPlay: boolean;
  list(...globs: string[]): string[];
  /** Whether git tracks anything that the glob matches. */
  tracks(glob: string): boolean;
  /** These two also see ignored files. */
  has(path: string): boolean;
  read(path: string): string | undefined;
}

export async function readSources(repo: Repo, project: Project): Promise<Outcome<Sources>> {
  const [index, untracked] = await Promise.all([indexModes(repo), untrackedFiles(repo.git)]);
  const tracked = [...index.keys()].filter((path) => !/(^|\/)node_modules\//.test(path));
  const files = [...tracked, ...untracked].sort();
  const read = (path: string): string | undefined => {
    const bytes = isFile(join(repo.root, path)) ? readIfExists(join(repo.root, path)) : undefined;
    return bytes && cleanText(bytes);
  };
  const list = (...globs: string[]): string[] =>
    files.filter(globMatcher(globs)).filter((path) => isFile(join(repo.root, path)));
  const members = await workspacePackages({
    read: async (path) => read(path),
    list: async (globs) => list(...globs),
  });
  if (!members.ok) return members;

  const packageAt = (dir: string): Package => ({ dir, manifest: jsonIn(read(`${dir}/package.json`)) ?? {} });
  const root = packageAt(".");
  const linker = /^nodeLinker:\s*["']?([\w-]+)/m.exec(read(".yarnrc.yml") ?? "")?.[1] ?? "pnp";
  return ok({
    root,
    packages: [root, ...members.value.flatMap(({ dir }) => (dir === "." ? [] : packageAt(dir)))],
    plugAndPlay: project.packageManager === "yarn" && linker === "pnp",
    list,
    tracks: (glob) => tracked.some(globMatcher([glob])),
    has: (path) => isFile(join(repo.root, path)),
    read,
  });
}

/** A JSON object that may have comments and trailing commas, as tools allow. Anything else is `undefined`. */
export function jsonIn(text: string | undefined): Fields | undefined {
  const strict = (text ?? "")
    .replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g, "$1")
    .replace(/("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g, "$1");
  try {
    const value: unknown = JSON.parse(strict);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The strings of a setting that takes one or a list. */
export function textsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

export function dependsOn({ manifest }: Package, name: string): boolean {
  const groups = [manifest.dependencies, manifest.devDependencies, manifest.optionalDependencies];
  return groups.some((group) => name in fieldsOf(group));
}

export function scriptOf({ manifest }: Package, name: string): string | undefined {
  return textsOf(fieldsOf(manifest.scripts)[name])[0];
}

/** Those of the paths that lie directly in the package's folder. */
export function directlyIn({ dir }: Package, paths: readonly string[]): string[] {
  return paths.filter((path) => posix.dirname(path) === dir);
}

export function isBelow(inner: Package, outer: Package): boolean {
  return inner !== outer && (outer.dir === "." || inner.dir.startsWith(`${outer.dir}/`));
}

/** Where a path that `file` names leads, from the root. `undefined` outside the repository. */
export function resolveFrom(file: string, path: string): string | undefined {
  const joined = posix.join(posix.dirname(file), path);
  return /^([/~$]|\w:)/.test(path) || /^\.\.(\/|$)/.test(joined) ? undefined : joined;
}
