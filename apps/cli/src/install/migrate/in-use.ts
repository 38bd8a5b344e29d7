// Which hook managers the work tree has a config for. Unlike `migrate`, this runs none of those configs.

import { join } from "node:path";
import { globMatcher } from "../../../../../checks/kit/index.js";
import { indexModes } from "../../git/checkout.js";
import type { Repo } from "../../git/repo.js";
import { untrackedFiles } from "../../git/work-tree.js";
import { GIT_HOOKS } from "../../policy/stages.js";
import { isFile } from "../../system/files.js";
import { MANIFEST_PATH } from "../project.js";
import { readMapping } from "./documents.js";

export const MANAGER_CONFIGS: Readonly<Record<string, string[]>> = {
  husky: [`**/.husky/{${GIT_HOOKS.join(",")}}`, "/.huskyrc*"],
  lefthook: ["/{.,,.config/}lefthook.*"],
  "lint-staged": [".lintstagedrc*", "lint-staged.config.*"],
  "pre-commit": ["/.pre-commit-config.{yaml,yml}"],
};

export async function managersInUse(repo: Repo): Promise<string[]> {
  const paths = [...(await indexModes(repo)).keys(), ...(await untrackedFiles(repo.git))];
  const exists = (path: string): boolean => isFile(join(repo.root, path));
  const manifest = exists(MANIFEST_PATH) ? readMapping(repo, MANIFEST_PATH) : undefined;
  return Object.entries(MANAGER_CONFIGS)
    .filter(
      ([tool, globs]) =>
        (manifest?.ok && tool in manifest.value) || paths.filter(globMatcher(globs)).some(exists),
    )
    .map(([tool]) => tool);
}
