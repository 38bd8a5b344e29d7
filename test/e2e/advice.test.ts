import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stored } from "../support/fixers.js";
import { tempRepo } from "../support/repo.js";

async function adopted(options = {}) {
  const repo = await tempRepo(options);
  await repo.sh("git branch before; vinaya init --yes; git add -A; git commit -qm Adopt");
  return repo;
}

test("advice at push goes to the pushed branch, keeps what is staged and commits nothing", async () => {
  const repo = await adopted();
  await repo.commit({ "go.sh": "#!/bin/sh\n# one\n" });
  await repo.git("switch", "-qc", "other");
  await repo.stage({ "go.sh": "#!/bin/sh\n# two\n", "wip.txt": "" });
  repo.write({ "go.sh": "#!/bin/sh\n# three\n" });
  const push = await repo.run("git", "push", "origin", "feature");
  expect((await repo.sh(/run: (.*)/.exec(push.all)[1])).exitCode).toBe(0);
  expect(await repo.git("status", "--porcelain", "--branch")).toBe("## feature\nMM go.sh\nA  wip.txt");
  expect(await stored(repo, "go.sh", "")).toContain("two");
  expect(await repo.git("ls-files", "-s", "go.sh")).toMatch(/^100755/);
});

test("a push is judged from a branch that is older than the policy", async () => {
  const repo = await adopted();
  await repo.commit({ "go.sh": "#!/bin/sh\n" });
  await repo.git("switch", "-q", "before");
  expect(await repo.run("git", "push", "origin", "feature")).toMatchObject({
    exitCode: 1,
    all: expect.stringContaining("exec-bits"),
  });
  expect((await repo.run("git", "push", "origin", "before")).exitCode).toBe(0);
});

test("advice names the command by its path where neither PATH nor the project has it", async () => {
  const repo = await tempRepo({ config: { checks: { "t/x": { run: "false" } } } });
  rmSync(join(repo.sandbox, "bin/vinaya"));
  const { stdout } = await repo.vinaya("check", "t/x");
  expect((await repo.sh(/again: (.*)/.exec(stdout)[1])).all).toContain("t/x failed");
});

test("a pin that no block takes in is not passed over in silence", async () => {
  const repo = await tempRepo();
  const pin = "README.md contains: zzz";
  const codes = async (PR_BODY) => (await repo.check("pr-premise-reassert", { env: { PR_BODY } })).codes;
  for (const body of [
    `Premise: ${pin}`,
    `Premise:\n- README.md contains: Shop\n\n- ${pin}`,
    `Premise:\n1. ${pin}`,
    `**Premise**\n+ ${pin}`,
    `Premise:\n\n    - ${pin}`,
  ]) {
    expect(await codes(body), body).toEqual(["pin-not-read"]);
  }
  expect(
    await codes(`Premise: it is slow.\n\nThe list\ncontains: much.\n\n\`\`\`\nPremise: ${pin}\n\`\`\``),
  ).toEqual([]);
});

test("doctor points out what would switch a guard off unseen, and init what its commit and job would lack", async () => {
  const config = {
    protectedBranches: "mian",
    baseBranches: "main",
    checks: { "t/x": { run: "true", scope: "full", stages: "pre-commit" } },
  };
  const repo = await tempRepo({ config });
  repo.write({ "package.json": { devDependencies: { vinaya: "file:vendor/v.tgz" } }, "vendor/v.tgz": "" });
  expect((await repo.vinaya("init", "--yes")).all).toMatch(
    /ci\.runOnPush: true[\s\S]*git add .*vendor\/v\.tgz/,
  );
  const { all } = await repo.vinaya("doctor");
  expect(all).toMatch(/No hook and no CI job runs t\/x[\s\S]*"mian" in protectedBranches/);
  expect(all).not.toContain("in baseBranches");
});

test("migrate declares no tool that was only found, and eject gives husky its script back in a reformatted file", async () => {
  const manifest = {
    scripts: { prepare: "husky" },
    devDependencies: { vinaya: "file:v.tgz", prettier: "3" },
  };
  const repo = await tempRepo({
    files: {
      "package.json": JSON.stringify(manifest),
      ".prettierrc": "{}",
      ".husky/pre-commit": "echo hi\n",
    },
  });
  await repo.vinaya("migrate", "--yes");
  expect(repo.read("vinaya.config.yaml")).not.toContain("tools/prettier");
  repo.write({
    "package.json": JSON.stringify(JSON.parse(repo.read("package.json")), null, 2).replaceAll(": ", " : "),
  });
  await repo.vinaya("eject", "--yes");
  expect(JSON.parse(repo.read("package.json"))).toEqual(manifest);
});
