import type { ForgeClient } from "../../forge/port.js";
import { indexModes } from "../../git/checkout.js";
import { readCommit } from "../../git/history.js";
import type { Repo } from "../../git/repo.js";
import { untrackedFiles } from "../../git/work-tree.js";
import { neededHooks, STANDING_HOOKS } from "../../policy/hooks.js";
import { loadPolicy } from "../../policy/load.js";
import type { Env } from "../../system/env.js";
import { placed } from "../config-file.js";
import { readManaged } from "../managed.js";
import { NOT_SET_UP } from "../plan-upgrade.js";
import { agentItems } from "./agents.js";
import { changesetItems, docOwnersItems } from "./coverage.js";
import { hookItems, type Installation } from "./hooks.js";
import { error, type Item, itemOf } from "./item.js";
import { branchItems, configItems, globItems, programItems } from "./policy.js";
import { baseItem, defaultBranchItem, forgeItems } from "./remote.js";
import { workflowItems } from "./workflow.js";

/** Looks at everything and changes nothing. A broken config hides only the items that depend on it. */
export async function examine(repo: Repo, forge: ForgeClient, env: Env): Promise<Item[]> {
  const [loaded, modes, untracked, head] = await Promise.all([
    loadPolicy(repo.root, { env }),
    indexModes(repo),
    untrackedFiles(repo.git),
    readCommit(repo, "HEAD"),
  ]);
  const policy = loaded.ok ? loaded.policy : undefined;
  const shared = loaded.ok ? (loaded.shared ?? policy) : undefined;
  const files = [...modes.keys(), ...untracked];
  const record = readManaged(repo);
  const managed = record.ok ? record.value : undefined;
  const installation: Installation = {
    managed,
    modes,
    rewrite: `Run: vinaya ${managed ? "upgrade" : "init"}`,
  };

  return [
    ...(loaded.ok
      ? [
          ...configItems(loaded.policy),
          ...branchItems(repo, loaded.policy),
          ...programItems(repo, loaded.policy, env),
          ...globItems(loaded.policy, files),
        ]
      : loaded.problems.map((problem) => error(problem.code, placed(problem), problem.hint))),
    ...(managed ? [] : [itemOf("error", (record.ok ? NOT_SET_UP : record).problem)]),
    ...(await hookItems(repo, shared ? neededHooks(shared) : STANDING_HOOKS, {
      ...installation,
      policy: shared,
    })),
    ...(shared ? workflowItems(repo, shared, installation, files) : []),
    ...agentItems(repo, policy, shared),
    ...docOwnersItems(repo, files),
    ...(policy ? await changesetItems(repo, policy) : []),
    await baseItem(repo, head, policy, env),
    defaultBranchItem(repo),
    ...(await forgeItems(forge, policy)),
  ];
}
