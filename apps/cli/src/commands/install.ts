import { applyChanges } from "../install/changes.js";
import { planInstall } from "../install/plan-install.js";
import { printProblem } from "../output/print.js";
import { printChanges } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function install(flags: { json?: boolean }): Promise<number> {
  return inRepo(flags.json ?? false, async (repo) => {
    const changes = await planInstall(repo);
    if (!changes.ok) return printProblem(changes.problem, flags);
    await applyChanges(repo, changes.value);
    if (flags.json) printChanges(repo, { changes: changes.value, notes: [] }, changes.value.length > 0);
    return 0;
  });
}
