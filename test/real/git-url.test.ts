import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { firstDay, PROJECT } from "../e2e/journey.js";
import { projectRoot, tempRepo } from "../support/repo.js";
import { registryEnv } from "./registry.js";

test.each([
  ["as a dependency", "--save-dev", "node_modules/.bin/vinaya"],
  ["globally", '--global --install-links --prefix "${PWD%/*}"', "vinaya"],
])("the last commit, installed from a git URL %s, does a team's first day", async (_, flags, command) => {
  const repo = await tempRepo({ files: PROJECT, branch: "main" });
  rmSync(join(repo.sandbox, "bin/vinaya"));
  const installed = await repo.sh(`npm install ${flags} "git+file://$FROM"`, {
    env: { ...registryEnv, FROM: projectRoot },
  });
  expect(installed.exitCode, installed.all).toBe(0);
  await firstDay(repo, command);
});
