// Which tools a command would start, so that installing another version is a miss.

import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join, posix, resolve, sep } from "node:path";
import type { CommandWork } from "../../policy/types.js";
import { hasher } from "../../system/digest.js";
import { isFile, isFolder } from "../../system/files.js";
import { findProgram } from "../../system/programs.js";
import { wordsOf } from "../command/reach.js";
import { startedScripts } from "../command/started-scripts.js";

/** Tracked files that decide which versions of its tools a folder gets, and how its files are checked out. */
export const TOOL_PINS: readonly string[] = [
  ...[
    "package.json",
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "yarn.lock",
    "bun.lock",
    "bun.lockb",
  ],
  ...["uv.lock", "poetry.lock", "Pipfile.lock", "pdm.lock", "requirements.txt", "requirements-dev.txt"],
  ...["Cargo.lock", "go.sum", "Gemfile.lock", "composer.lock", "flake.lock", "deno.lock"],
  ...[
    ".tool-versions",
    "mise.toml",
    ".nvmrc",
    ".node-version",
    ".python-version",
    "rust-toolchain.toml",
    ".gitattributes",
  ],
];

/** What package managers write about what is really installed, which may lag behind the lockfile. */
const INSTALL_RECORDS = [
  ".package-lock.json",
  ".pnpm/lock.yaml",
  ".yarn-integrity",
  ".prisma/client/index.d.ts",
  ".yarn-state.yml",
  "../.pnp.cjs",
  "../.pnp.data.json",
];

/** Below this size a file is known by its content, so that a second worktree's copy counts as the same. */
const MOST_HASHED_BYTES = 4 * 1024 * 1024;

/** A larger program outside the tree is known by its size and time, which two CI runners of one image share. */
const MOST_HASHED_PROGRAM_BYTES = 256 * 1024;

/** The check's folder and each one above it, up to the root. */
export function foldersAbove(cwd: string): string[] {
  return cwd === "" ? [""] : [cwd, ...foldersAbove(posix.dirname(cwd).replace(/^\.$/, ""))];
}

export function toolIdentity(work: CommandWork, root: string, cwd: string, path: string): unknown[] {
  const names = [
    ...(work.kind === "shell" ? ["sh"] : []),
    ...wordsOf(work).filter((word) => /^\w[\w.+-]*$/.test(word)),
  ];
  const programs = new Set([
    ...names.flatMap((name) => findProgram(name, root, path) ?? []),
    ...startedScripts(work).map((word) => resolve(root, cwd, word)),
  ]);
  // Interpreters that are added here are visited in their turn.
  const identities: unknown[] = [];
  const bins = path.split(delimiter).filter(Boolean);
  for (const program of programs) {
    if (!isFile(program)) continue;
    const real = realpathSync(program);
    const interpreter = interpreterOf(real);
    const found = interpreter && findProgram(interpreter, root, path);
    if (found) programs.add(found);
    identities.push(identityOf(real, root));
    bins.push(dirname(program), dirname(real));
  }
  const records = foldersAbove(cwd).flatMap((folder) =>
    INSTALL_RECORDS.map((name) => join(root, folder, "node_modules", name)),
  );
  const environments = new Set(bins.map((bin) => resolve(root, bin, "..")));
  return [
    identities,
    records.map((record) => contentOf(record, root)),
    [...environments].flatMap(pythonPackagesIn),
  ];
}

/** Each with its version, which a Python program's launcher does not hold. None if the folder is no environment. */
function pythonPackagesIn(environment: string): string[] {
  if (!isFile(join(environment, "pyvenv.cfg"))) return [];
  const namesIn = (...steps: string[]): string[] => {
    const folder = join(environment, ...steps);
    return isFolder(folder) ? readdirSync(folder) : [];
  };
  // Windows has no folder for the version of Python.
  return ["", ...namesIn("lib")]
    .flatMap((python) => namesIn("lib", python, "site-packages"))
    .filter((name) => /\.(dist|egg)-info$/.test(name))
    .sort();
}

function identityOf(real: string, root: string): unknown {
  if (!real.startsWith(root + sep)) return [real, contentOf(real, root, MOST_HASHED_PROGRAM_BYTES)];
  // The tree's own scripts are keyed as the files that the command names.
  if (!/[\\/](node_modules|\.?venv)[\\/]/.test(real.slice(root.length))) return undefined;
  const manifest = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(real)?.[0] ?? dirname(real);
  return [real.slice(root.length), contentOf(real, root), contentOf(join(manifest, "package.json"), root)];
}

/** `undefined` for what is no file. pnpm writes the root's path into its launchers, so that is left out. */
export function contentOf(
  path: string,
  root: string,
  mostBytes: number = MOST_HASHED_BYTES,
): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const runs = stats.mode & 0o100 ? "x" : "-";
  if (stats.size > mostBytes) return `${runs} ${stats.size} ${Math.round(stats.mtimeMs)}`;
  const bytes = readFileSync(path);
  const content = basename(dirname(path)) === ".bin" ? bytes.toString().replaceAll(root, "") : bytes;
  return runs + hasher("sha256").update(content).digest("base64");
}

function interpreterOf(file: string): string | undefined {
  const head = Buffer.alloc(200);
  try {
    const descriptor = openSync(file, "r");
    readSync(descriptor, head);
    closeSync(descriptor);
  } catch {
    // A program may be executable and not readable.
    return undefined;
  }
  return /^#!\s*(?:\S*\/env\s+(?:-\S+\s+)*)?([^\s\0]+)/.exec(head.toString())?.[1];
}
