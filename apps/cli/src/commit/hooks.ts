// What decides how a commit's hooks behave, as hashes.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { divertedHooksFolder } from "../git/checkout.js";
import type { Repo } from "../git/repo.js";
import { LOCAL_FILE } from "../policy/layers.js";
import type { Policy } from "../policy/types.js";
import { digest } from "../system/digest.js";
import { isFile, isFolder } from "../system/files.js";

export interface Hooks {
  /** By path from the root. Git's settings are under `git config`. */
  hashes: Record<string, string>;
  /** Whether git has a hook that could refuse a commit. */
  canRefuse: boolean;
}

const REFUSING = ["pre-commit", "prepare-commit-msg", "commit-msg"];
const OTHER_MANAGERS = [".pre-commit-config.yaml", "lefthook.yml", "lefthook-local.yml"];

export async function readHooks(repo: Repo, { sources = [] }: Policy): Promise<Hooks> {
  const folder = (await divertedHooksFolder(repo)) ?? join(repo.commonDir, "hooks");
  // Husky points git at a folder of stubs, and keeps the hooks themselves above it.
  const above = basename(folder) === "_" ? [dirname(folder)] : [];
  const scripts = [folder, ...above, join(repo.root, ".vinaya", "hooks")]
    .filter(isFolder)
    .flatMap((one) => readdirSync(one).map((name) => join(one, name)));
  const configs = [...sources, LOCAL_FILE, ...OTHER_MANAGERS].map((file) => resolve(repo.root, file));
  const files = [...scripts, ...configs].filter((file) => isFile(file) && !file.endsWith(".sample")).sort();
  const hashes = Object.fromEntries(files.map((file) => [relative(repo.root, file), hashOf(file)]));
  return {
    hashes: { ...hashes, "git config": digest([...repo.config]) },
    canRefuse: REFUSING.some((name) => isFile(join(folder, name))),
  };
}

function hashOf(file: string): string {
  try {
    return digest([statSync(file).mode, readFileSync(file, "latin1")]);
  } catch {
    return "unreadable";
  }
}
