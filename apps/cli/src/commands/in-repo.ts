import { openForge } from "../forge/index.js";
import type { ForgeClient } from "../forge/port.js";
import { forgeRemotes, openRepo, type Repo } from "../git/repo.js";
import { printProblem } from "../output/print.js";

/** Runs a command in the repository around the current folder, and gives its exit code. */
export async function inRepo(
  json: boolean,
  command: (repo: Repo, forge: ForgeClient) => Promise<number>,
): Promise<number> {
  const opened = await openRepo(process.cwd(), process.env);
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
