import { planEject } from "../install/plan-eject.js";
import { printProblem } from "../output/print.js";
import { type ConsentFlags, carryOut, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function eject(flags: ConsentFlags): Promise<number> {
  return inRepo(false, async (repo) => {
    const plan = await planEject(repo);
    if (!plan.ok) return printProblem(plan.problem);
    const afterwards = (): void => tell("\nVinaya is removed from this repository. Its event log is kept.");
    return carryOut(repo, { ...plan.value, afterwards }, flags);
  });
}
