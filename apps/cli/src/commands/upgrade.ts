import { planUpgrade } from "../install/plan-upgrade.js";
import { printProblem } from "../output/print.js";
import { type ConsentFlags, carryOut, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function upgrade(flags: ConsentFlags & { install: boolean }): Promise<number> {
  return inRepo(flags.json ?? false, async (repo) => {
    const plan = await planUpgrade(repo, flags.install);
    if (!plan.ok) return printProblem(plan.problem, flags);
    const afterwards = (): void =>
      tell("\nVinaya's files are up to date. Commit those that git tracks.", flags);
    return carryOut(repo, { ...plan.value, afterwards }, flags);
  });
}
