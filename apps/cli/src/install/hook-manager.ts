// With core.hooksPath set, git ignores its own hooks folder, and the other folder is not ours to write.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import { divertedHooksFolder, scopeOfSetting } from "../git/checkout.js";
import type { Repo } from "../git/repo.js";
import type { Change } from "./changes.js";
import { SCRIPTS_FOLDER, scriptPath } from "./hook-scripts.js";
import { planShims } from "./shims.js";
import { isExecutable, isWithin } from "./tree-files.js";

/** The file among the manager's hooks that calls our script, if one does. */
export function callerOf(repo: Repo, folder: string, hook: string): string | undefined {
  const entry = join(folder, hook);
  if (folder === join(repo.root, SCRIPTS_FOLDER)) return entry;
  if (!isExecutable(entry)) return undefined;
  // Husky's folder holds stubs, which start the user's scripts one level up.
  const husky = join(repo.root, ".husky");
  const call = new RegExp(`^[^#\\n]*${scriptPath(hook).replace(".", "\\.")}(?![\\w-])`, "m");
  return [entry, ...(isWithin(husky, folder) ? [join(husky, hook)] : [])].find(
    (file) => existsSync(file) && call.test(readFileSync(file, "utf8")),
  );
}

export async function divertedProblem(repo: Repo, uncalled: readonly string[]): Promise<Problem> {
  const scope = await scopeOfSetting(repo, "core.hooksPath");
  const flag = ["global", "system", "worktree"].includes(scope) ? ` --${scope}` : "";
  const isHuskys = /(?:^|[\\/])\.husky\b/.test(repo.config.get("core.hookspath") ?? "");
  return {
    code: "hooks-path-set",
    message: `core.hooksPath is "${repo.config.get("core.hookspath")}" in git's ${scope} config, so git would not run Vinaya's hooks.`,
    hint: [
      ...(isHuskys ? ["To have Vinaya run husky's hooks in its place, run: vinaya migrate"] : []),
      `${isHuskys ? "Or" : "Either"} unset it, which stops the hooks there: git config${flag} --unset core.hooksPath`,
      "Or keep it: write the scripts with vinaya init --no-install, and call them from that manager's hooks:",
      ...uncalled.map((hook) => `  in ${hook}: ${scriptPath(hook)} "$@"`),
    ].join("\n"),
  };
}

/** What makes git run these hooks' scripts: shims, or nothing where another manager already calls them. */
export async function planArming(repo: Repo, hooks: readonly string[]): Promise<Outcome<Change[]>> {
  const folder = await divertedHooksFolder(repo);
  if (folder === undefined) return planShims(repo, hooks);
  const uncalled = hooks.filter((hook) => callerOf(repo, folder, hook) === undefined);
  return uncalled.length === 0 ? ok([]) : { ok: false, problem: await divertedProblem(repo, uncalled) };
}
