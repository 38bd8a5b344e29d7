import { openForge } from "../forge/index.js";
import type { ForgeClient } from "../forge/port.js";
import { forgeRemotes, openRepo, type Repo } from "../git/repo.js";
import { printProblem } from "../output/print.js";
import type { Env } from "../system/env.js";

/** Runs a command in the repository around the current folder, and gives its exit code. */
export async function inRepo(
  json: boolean,
  command: (repo: Repo, forge: ForgeClient) => Promise<number>,
  { cwd, env }: { cwd: string; env: Env } = { cwd: process.cwd(), env: process.env },
): Promise<number> {
  const opened = await openRepo(cwd, env);
  if (!opened.ok) return printProblem(opened.problem, { json });
  const repo = opened.value;
  const forge = openForge({ env: process.env, ...forgeRemotes(repo) });
  try {
    return await command(repo, forge);
  } finally {
    repo.objects.close();
    forge.close();
  }
}
