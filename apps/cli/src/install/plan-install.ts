import { type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { STANDING_HOOKS } from "../policy/hooks.js";
import { GIT_HOOKS } from "../policy/stages.js";
import type { Change } from "./changes.js";
import { scriptPath } from "./hook-scripts.js";
import { readManaged } from "./managed.js";
import { planTakeover } from "./migrate/takeover.js";
import { NOT_SET_UP } from "./plan-upgrade.js";

/** The config is not read: a clone whose config is broken has to be guarded too. */
export async function planInstall(repo: Repo): Promise<Outcome<Change[]>> {
  const managed = readManaged(repo);
  if (!managed.ok) return managed;
  if (managed.value === undefined) return NOT_SET_UP;
  const { blocks, replaces = [] } = managed.value;
  const hooks = GIT_HOOKS.filter((hook) => STANDING_HOOKS.includes(hook) || scriptPath(hook) in blocks);
  const takeover = await planTakeover(repo, replaces, hooks);
  return takeover.ok ? ok(takeover.value.changes) : takeover;
}
