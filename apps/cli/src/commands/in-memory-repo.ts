import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Settings } from "../../../../checks/packs/memory/options.js";
import type { ForgeClient } from "../forge/port.js";
import type { Repo } from "../git/repo.js";
import { memorySettings } from "../memory/settings.js";
import { printProblem } from "../output/print.js";
import { inRepo } from "./in-repo.js";

/** The flags that every subcommand of `vinaya memory` has. */
export interface MemoryFlags {
  repo?: string;
  json?: boolean;
}

/** Runs a command in the repository that `--repo` names, or else in the one around the current folder. */
export async function inNamedRepo(
  { repo, json = false }: MemoryFlags,
  command: (repo: Repo, forge: ForgeClient) => Promise<number>,
): Promise<number> {
  if (repo === undefined) return inRepo(json, command);
  if (!existsSync(repo) || !statSync(repo).isDirectory()) {
    const message = `--repo names "${repo}", which is no folder.`;
    const hint = "Give it a folder inside your repository, or leave it out.";
    return printProblem({ code: "not-a-repository", message, hint }, { json });
  }
  // Inside a git hook these name the hook's repository, and git would put them before the folder.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, GIT_COMMON_DIR, ...env } = process.env;
  return inRepo(json, command, { cwd: resolve(repo), env });
}

/** The same, for a command that needs the pack's options. */
export function inMemoryRepo(
  flags: MemoryFlags,
  command: (repo: Repo, settings: Settings, forge: ForgeClient) => Promise<number>,
): Promise<number> {
  return inNamedRepo(flags, async (repo, forge) => {
    const settings = await memorySettings(repo);
    return settings.ok ? command(repo, settings.value, forge) : printProblem(settings.problem, flags);
  });
}
