import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { options, type Settings } from "../../../../checks/packs/memory/options.js";
import type { Repo } from "../git/repo.js";
import { compiledPolicyFile } from "../policy/compiled.js";
import { LOCAL_FILE } from "../policy/layers.js";
import { CONFIG_FILES, loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";

const DEFAULTS: Settings = {
  store: options.store.default,
  denylist: undefined,
  requirePaths: options.requirePaths.default,
  requireTypes: options.requireTypes.default,
};

/** The pack's options, or their defaults where it is off. A refused config fails: it may name a denylist. */
export async function memorySettings(repo: Repo): Promise<Outcome<Settings>> {
  if (![...CONFIG_FILES, LOCAL_FILE].some((file) => existsSync(join(repo.root, file)))) return ok(DEFAULTS);
  const loaded = await loadPolicy(repo.root, { env: process.env, keepAt: compiledPolicyFile(repo) });
  if (!loaded.ok) return { ok: false, problem: firstProblem(loaded.problems) };
  return ok({ ...DEFAULTS, ...loaded.policy.packOptions.memory });
}
