import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { globMatcher } from "../../../../../checks/kit/index.js";
import * as workflows from "../../install/workflows/paths.js";
import { CONFIG_FILES, LOCAL_FILE } from "../../policy/layers.js";
import { sessionsFolder } from "../../session/places.js";
import type { Env } from "../../system/env.js";
import { isFolder } from "../../system/files.js";
import { receiptsFolder } from "../../testing/receipts.js";
import type { Workplace } from "../types.js";
import { type FileChange, written } from "./changes.js";
import { listed } from "./git.js";
import { below } from "./physical.js";

/** `role` finishes the sentence "This file is …". */
export interface Protected {
  path: string;
  role: string;
}

const POLICY = "part of the policy";
const WORKFLOWS = [
  workflows.CHECKS_PATH,
  workflows.BODY_CHECKS_PATH,
  workflows.REVIEW_PATH,
  workflows.VERDICT_PATH,
  workflows.AUDITS_PATH,
  workflows.GITLAB_PATH,
];
const AGENT_SETTINGS = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  ".cursor/hooks.json",
];

/** The protected files among what the changes reach. */
export async function protectedAmong(
  changes: readonly FileChange[],
  place: Workplace,
  env: Env,
): Promise<Protected[]> {
  const { repo, policy } = place;
  const fixed = fixedPlaces(place, env);
  const globs = (policy.packOptions["agent-guard"]?.protect ?? []) as string[];
  const isListed = globMatcher(globs);
  const byName = (path: string): Protected[] => {
    const inside = below(repo.root, path)?.replaceAll(sep, "/");
    if (!inside) return [];
    // A config that does not exist yet may become a project's.
    if (CONFIG_FILES.includes(basename(path).toLowerCase())) return [{ path, role: POLICY }];
    return isListed(inside) ? [{ path, role: "listed in packs.agent-guard.protect" }] : [];
  };

  const found: Protected[][] = [];
  for (const { path, like } of changes) {
    const around = fixed.find((one) => below(one.path, path) !== undefined);
    found.push(around ? [{ path, role: around.role }] : byName(path));
    if (like === undefined || around) continue;
    found.push(
      fixed.filter((one) => {
        const rest = below(path, one.path);
        return rest !== undefined && existsSync(join(like, rest));
      }),
    );
    if (globs.length === 0) continue;
    const question = ["--literal-pathspecs", "ls-files", "--cached", "--others", "--exclude-standard"];
    const files = await listed(repo, repo.root, question, [like]);
    found.push(files.flatMap((file) => byName(join(path, below(like, file) ?? ""))));
  }
  return found.flat();
}

function fixedPlaces({ repo, policy }: Workplace, env: Env): Protected[] {
  const home = env.HOME || homedir();
  const hooksPath = repo.config.get("core.hookspath")?.replace(/^~(?=\/)/, () => home);
  // Husky points git at a folder of stubs, and keeps the hooks themselves above it.
  const moved = hooksPath && resolve(repo.root, basename(hooksPath) === "_" ? dirname(hooksPath) : hooksPath);
  const hookFolders = [join(repo.commonDir, "hooks"), moved || []]
    .flat()
    .filter((folder) => (isFolder(folder) ? below(folder, repo.root) === undefined : !existsSync(folder)));
  // A hook may be a symlink to a script elsewhere.
  const hooks = hookFolders
    .filter(isFolder)
    .flatMap((folder) =>
      readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
        entry.isSymbolicLink() ? join(folder, entry.name) : [],
      ),
    );
  const roles: Record<string, string[]> = {
    [POLICY]: [...CONFIG_FILES, LOCAL_FILE, ...(policy.sources ?? []), ".vinaya", ...WORKFLOWS],
    "part of git's hooks": [...hookFolders, ...hooks],
    "git's config, which says where the hooks are": [
      join(repo.commonDir, "config"),
      join(repo.gitDir, "config.worktree"),
      join(home, ".gitconfig"),
      join(env.XDG_CONFIG_HOME || join(home, ".config"), "git/config"),
    ],
    "part of Vinaya's record of sessions and test runs": [sessionsFolder(repo), receiptsFolder(repo)],
    "part of an agent's settings": AGENT_SETTINGS.flatMap((file) => [file, join(home, file)]),
  };
  return Object.entries(roles).flatMap(([role, paths]) =>
    paths.flatMap((path) => written(resolve(repo.root, path))).map(({ path }) => ({ path, role })),
  );
}
