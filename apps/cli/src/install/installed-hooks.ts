import { existsSync } from "node:fs";
import { join } from "node:path";
import { divertedHooksFolder } from "../git/checkout.js";
import type { Repo } from "../git/repo.js";
import { callerOf } from "./hook-manager.js";
import { scriptPath } from "./hook-scripts.js";
import { hooksFolder, isShim } from "./shims.js";
import { isExecutable } from "./tree-files.js";

/** For each hook, whether its script is there and git would call it. */
export async function installedHooks(repo: Repo, hooks: readonly string[]): Promise<Record<string, boolean>> {
  const diverted = await divertedHooksFolder(repo);
  const isArmed = (hook: string): boolean => {
    const shim = join(hooksFolder(repo), hook);
    return diverted === undefined
      ? isShim(shim) && isExecutable(shim)
      : callerOf(repo, diverted, hook) !== undefined;
  };
  return Object.fromEntries(
    hooks.map((hook) => [hook, existsSync(join(repo.root, scriptPath(hook))) && isArmed(hook)]),
  );
}
