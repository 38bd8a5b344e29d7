import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot, tempRepo } from "../support/repo.js";
import { firstDay, PROJECT } from "./journey.js";

test("the packed tarball installs with no download, and does a team's first day", async () => {
  const repo = await tempRepo({ files: PROJECT, branch: "main" });
  rmSync(join(repo.sandbox, "bin/vinaya"));
  // Packing in place would rebuild dist/ under the other tests.
  const copied = "cp -R package.json LICENSE README.md dist config docs";
  const packed = await repo.sh(
    `mkdir ../package && (cd "$FROM" && ${copied} "$OLDPWD/../package")
    (cd ../package && npm pkg delete scripts && npm pack --silent)
    npm install --save-dev --offline --no-audit ../package/vinaya-*.tgz`,
    { env: { FROM: projectRoot } },
  );
  expect(packed.exitCode, packed.all).toBe(0);
  expect(repo.read("node_modules/vinaya/dist/THIRD-PARTY-NOTICES.txt")).toContain("@octokit/rest");
  await firstDay(repo, "node_modules/.bin/vinaya");
});

test("the demo shows a refusal, the cure and the events", async () => {
  const repo = await tempRepo();
  const { exitCode, all } = await repo.run("node", join(projectRoot, "scripts/demo.mjs"));
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/refused by 2 checks[\s\S]*\$ chmod[\s\S]*vinaya: ok[\s\S]*checked {2}exec-bits: fail/);
});
