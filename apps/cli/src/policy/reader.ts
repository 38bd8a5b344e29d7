import { existsSync, realpathSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { cleanText } from "../../../../checks/kit/index.js";
import type { Tree } from "../git/tree.js";
import { errorCode, readIfExists, statIfExists } from "../system/files.js";
import { MOST_CONFIG_BYTES } from "./limits.js";

/** All that a policy learns about the world. Paths are relative to the root, and may lead out of it. */
export interface PolicyReader {
  /** A file that is too large is cut a byte past the limit. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** The folder itself and those up to `depth` levels below it, without symlinks and other repositories. */
  folders(base: string, depth: number): Promise<string[]>;
  /** Where a package really lies, looked up from a folder as Node would. */
  packageFolder(name: string, from: string): string | undefined;
}

const NEVER_ENTERED: readonly string[] = ["node_modules", ".git"];

export function diskReader(root: string): PolicyReader {
  const inOtherRepository = (folder: string): boolean =>
    folder !== "." && (existsSync(join(root, folder, ".git")) || inOtherRepository(posix.dirname(folder)));
  return {
    read: async (path) => fileAt(root, path),
    async folders(base, depth) {
      const cwd = join(root, base);
      if (!statIfExists(cwd)?.isDirectory()) return [];
      const below = depth === 0 ? [] : await foldersOnDisk(cwd, depth);
      return ["", ...below].map((path) => posix.join(base, path)).filter((path) => !inOtherRepository(path));
    },
    packageFolder(name, from) {
      for (let folder = resolve(root, from); ; folder = dirname(folder)) {
        const found = join(folder, "node_modules", name);
        // The real place is where pnpm keeps a package's own dependencies, and where a workspace's is tracked.
        if (existsSync(found)) return relative(realpathSync(root), realpathSync(found)).replaceAll(sep, "/");
        if (folder === dirname(folder)) return undefined;
      }
    },
  };
}

async function foldersOnDisk(cwd: string, deep: number): Promise<string[]> {
  const { default: glob } = await import("fast-glob");
  const ignore = NEVER_ENTERED.map((name) => `**/${name}`);
  const settings = { onlyDirectories: true, dot: true, followSymbolicLinks: false, suppressErrors: true };
  return glob("**", { cwd, deep, ignore, ...settings });
}

function fileAt(root: string, path: string): Buffer | undefined {
  try {
    return readIfExists(resolve(root, path), MOST_CONFIG_BYTES + 1);
  } catch (error) {
    if (["EISDIR", "ELOOP", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

interface CandidateReader extends PolicyReader {
  /** Whether the disk has something else at any path that was asked for. */
  diskDiffers(): boolean;
}

/** Reads from the tree whatever git can hold, and the rest from the disk. */
export function candidateReader(root: string, tree: Tree): CandidateReader {
  const disk = diskReader(root);
  let differs = false;
  const text = (bytes?: Uint8Array): string | undefined => bytes && cleanText(bytes);

  async function descend(folder: string, depth: number): Promise<string[]> {
    const names = depth === 0 ? [] : await tree.foldersIn(folder);
    const entered = names.filter((name) => !NEVER_ENTERED.includes(name));
    const below = await Promise.all(entered.map((name) => descend(posix.join(folder, name), depth - 1)));
    return [folder, ...below.flat()];
  }

  return {
    packageFolder: disk.packageFolder,
    diskDiffers: () => differs,
    async read(path) {
      const onDisk = fileAt(root, path);
      if (path.split("/").includes("node_modules")) return onDisk;
      const { kind } = await tree.locate(path);
      if (kind === "outside" || kind === "submodule") return onDisk;
      const judged = await tree.read(path, MOST_CONFIG_BYTES + 1);
      differs ||= text(judged) !== text(onDisk);
      return judged;
    },
    folders: async (base, depth) =>
      base === "" || (await tree.modeOf(base)) === "40000" ? descend(base, depth) : [],
  };
}
