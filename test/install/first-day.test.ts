import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot, tempRepo } from "../support/repo.js";
import { checksOf, migrate, teamWith } from "./migrate/support.js";

test("init names what would not run, what guards nothing, and what teammates must do", async () => {
  const repo = await tempRepo({
    files: {
      "package.json": { name: "shop", files: ["src"], "lint-staged": {} },
      "src/a.js": "",
      ".changeset/config.json": { fixed: [] },
      ".pre-commit-config.yaml": "repos: []\n",
    },
    config: { checks: { "shop/lint": { run: "no-such-linter" } } },
  });
  const { stdout } = await repo.vinaya("init", "--yes");
  expect(stdout).toMatch(/no-such-linter, which cannot be found.\n +Install the project's dependencies/);
  expect(stdout).toMatch(/also has lint-staged and pre-commit, .* vinaya migrate/);
  expect(stdout).toContain("In each other clone, run: vinaya install");

  const cure = /add this line to the config: (.*)/.exec(stdout)[1];
  expect((await repo.vinaya("doctor")).stdout).toContain("[changeset-no-members]");
  repo.write({ "vinaya.config.yaml": `${cure}\n` });
  await repo.stage({ "src/a.js": "1\n" });
  expect((await repo.check("changeset-coverage", "--staged")).codes).toEqual(["changeset-missing"]);
});

test("init sends husky's users to migrate, and eject leaves husky off once it is gone", async () => {
  const repo = await teamWith({
    "package.json": { scripts: { prepare: "husky" }, devDependencies: { vinaya: "1" } },
    ".husky/pre-push": "pnpm test\n",
    ".lintstagedrc.json": { "*.js": "prettier --write", "*.{md,json}": "prettier --write" },
  });
  await repo.git("config", "core.hooksPath", ".husky/_");
  expect((await repo.vinaya("init", "--yes")).stderr).toContain("in its place, run: vinaya migrate");
  await migrate(repo);
  expect(checksOf(repo)).toMatchObject({
    "lint-staged/prettier-md-json": { include: "*.{md,json}" },
    "husky/pre-push": { run: "pnpm test" },
  });
  repo.write({ ".husky": null });
  expect((await repo.vinaya("eject", "--yes")).stdout).toContain("The config of husky is gone");
  expect(JSON.parse(repo.read("package.json")).scripts).toEqual({});
  expect(await repo.git("config", "--local", "--list")).not.toMatch(/hookspath/);
});

test("an install in a linked worktree leaves the shims with the main one's Vinaya", async () => {
  const repo = await tempRepo();
  await repo.vinaya("init", "--yes");
  await repo.sh("git add -A && git commit -qnm Vinaya && git worktree add -q ../side");
  const side = repo.at(join(repo.sandbox, "side"));
  const own = "node_modules/vinaya/dist";
  for (const tree of [repo, side]) cpSync(join(projectRoot, "dist"), tree.path(own), { recursive: true });
  expect((await side.run(process.execPath, `${own}/vinaya.cjs`, "install")).exitCode).toBe(0);
  expect(repo.read(".git/hooks/pre-commit")).toContain(`VINAYA_COMMAND=${repo.path(own)}/vinaya.cjs`);
});
