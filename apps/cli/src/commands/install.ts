import { applyChanges } from "../install/changes.js";
import { planInstall } from "../install/plan-install.js";
import { printProblem } from "../output/print.js";
import { inRepo } from "./in-repo.js";

export function install(): Promise<number> {
  return inRepo(false, async (repo) => {
    const changes = await planInstall(repo);
    if (!changes.ok) return printProblem(changes.problem);
    await applyChanges(repo, changes.value);
    return 0;
  });
}
