import { type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { MANAGED_PATH, neededHooks } from "../policy/hooks.js";
import { planAgentUpgrade } from "./agents/plan-install.js";
import { joinPlans, type Plan } from "./changes.js";
import { policyOnDisk } from "./config-file.js";
import { planGenerated } from "./generated.js";
import { planArming } from "./hook-manager.js";
import { readManaged, recordChanges } from "./managed.js";
import { readProject } from "./project.js";
import { setupFault } from "./workflows/index.js";

export const NOT_SET_UP: Failure = failure(
  "not-set-up",
  `Vinaya is not set up in this work tree: there is no ${MANAGED_PATH}.`,
  "Run: vinaya init",
);

export async function planUpgrade(repo: Repo, install: boolean): Promise<Outcome<Plan>> {
  const managed = readManaged(repo);
  if (!managed.ok) return managed;
  if (managed.value === undefined) return NOT_SET_UP;
  const policy = await policyOnDisk(repo);
  if (!policy.ok) return policy;
  const project = readProject(repo.root);
  if (!project.ok) return project;
  const generated = await planGenerated(repo, policy.value, project.value, managed.value.blocks);
  if (!generated.ok) return generated;
  const agents = await planAgentUpgrade(repo, policy.value);
  if (!agents.ok) return agents;

  const arming = install ? await planArming(repo, neededHooks(policy.value)) : ok([]);
  // Another manager can call a new script only once that exists.
  if (!arming.ok && arming.problem.code !== "hooks-path-set") return arming;
  const faults = [setupFault(policy.value, project.value), arming.ok ? undefined : arming.problem];
  const { blocks, changes } = generated.value;
  return ok(
    joinPlans(
      { changes: recordChanges(repo, managed.value, { ...managed.value, blocks }, changes) },
      generated.value,
      agents.value,
      { changes: arming.ok ? arming.value : [] },
      { notes: faults.flatMap((fault) => (fault ? `${fault.message} ${fault.hint}` : [])) },
    ),
  );
}
