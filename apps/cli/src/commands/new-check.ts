import { applyChanges, describeChange } from "../install/changes.js";
import { planNewCheck } from "../install/new-check.js";
import { printProblem } from "../output/print.js";
import { tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function newCheck(name: string): Promise<number> {
  return inRepo(false, async (repo) => {
    const changes = await planNewCheck(repo, name);
    if (!changes.ok) return printProblem(changes.problem);
    await applyChanges(repo, changes.value);
    for (const change of changes.value) tell(describeChange(repo, change));
    tell(`\nPut your rule in the new file, and try it with: vinaya check ${name} --worktree`);
    return 0;
  });
}
