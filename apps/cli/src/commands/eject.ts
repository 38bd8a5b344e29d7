import { planEject } from "../install/plan-eject.js";
import { printProblem } from "../output/print.js";
import { type ConsentFlags, carryOut, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function eject(flags: ConsentFlags): Promise<number> {
  return inRepo(flags.json ?? false, async (repo) => {
    const plan = await planEject(repo);
    if (!plan.ok) return printProblem(plan.problem, flags);
    const afterwards = (): void =>
      tell("\nVinaya is removed from this repository. Its event log is kept.", flags);
    return carryOut(repo, { ...plan.value, afterwards }, flags);
  });
}
