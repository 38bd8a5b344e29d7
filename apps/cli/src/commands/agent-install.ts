import type { Agent } from "../agent/types.js";
import { SETTINGS } from "../install/agents/entries.js";
import { planAgentInstall } from "../install/agents/plan-install.js";
import { planAgentRemoval } from "../install/agents/plan-uninstall.js";
import { withTidying } from "../install/plan-eject.js";
import { printProblem } from "../output/print.js";
import { type ConsentFlags, carryOut, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

export function agentInstall(agent: Agent, flags: ConsentFlags): Promise<number> {
  return inRepo(flags.json ?? false, async (repo) => {
    const plan = await planAgentInstall(repo, agent);
    if (!plan.ok) return printProblem(plan.problem, flags);
    const afterwards = (): void =>
      tell(
        `\nFrom its next session, ${SETTINGS[agent].title} asks Vinaya before it acts. Commit these files.`,
        flags,
      );
    return carryOut(repo, { ...plan.value, afterwards }, flags);
  });
}

export function agentUninstall(agent: Agent, flags: ConsentFlags): Promise<number> {
  return inRepo(flags.json ?? false, async (repo) => {
    const plan = planAgentRemoval(repo, [agent]);
    if (!plan.ok) return printProblem(plan.problem, flags);
    const afterwards = (): void => tell(`\n${SETTINGS[agent].title} no longer asks Vinaya.`, flags);
    return carryOut(
      repo,
      { ...(await withTidying(repo, plan.value, plan.value.folders)), afterwards },
      flags,
    );
  });
}
