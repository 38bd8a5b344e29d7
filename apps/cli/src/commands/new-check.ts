import { applyChanges, describeChange } from "../install/changes.js";
import { planNewCheck } from "../install/new-check.js";
import { printProblem } from "../output/print.js";
import { printChanges, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function newCheck(name: string, flags: { json?: boolean }): Promise<number> {
  return inRepo(flags.json ?? false, async (repo) => {
    const changes = await planNewCheck(repo, name);
    if (!changes.ok) return printProblem(changes.problem, flags);
    await applyChanges(repo, changes.value);
    for (const change of changes.value) tell(describeChange(repo, change), flags);
    tell(`\nPut your rule in the new file, and try it with: vinaya check ${name} --worktree`, flags);
    if (flags.json) printChanges(repo, { changes: changes.value, notes: [] }, true);
    return 0;
  });
}
