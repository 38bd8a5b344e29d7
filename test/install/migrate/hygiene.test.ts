import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { only } from "../../support/checks.js";
import { checksOf, migrate, teamWith } from "./support.js";

const COLLECTION = "https://github.com/pre-commit/pre-commit-hooks";

async function teamUsing(repos, config = undefined) {
  const repo = await teamWith({ ".pre-commit-config.yaml": stringify({ repos }) }, config);
  // A real pre-commit would fetch the hooks' repositories.
  repo.at(repo.sandbox).write({ "bin/pre-commit": { script: "#!/bin/sh\nexit 1\n" } });
  return repo;
}
const configOf = (repo) => parse(repo.read("vinaya.config.yaml"));

test("the hooks that the pack matches become its checks, and need pre-commit no more", async () => {
  const hooks = [
    { id: "check-json", exclude: "^fixtures/" },
    { id: "check-yaml", args: ["--allow-multiple-documents", "--unsafe"], files: "^deploy/" },
    { id: "check-merge-conflict", args: ["--assume-in-merge"], stages: ["commit", "push"] },
    { id: "check-added-large-files", args: ["--maxkb", 2] },
    ...["check-case-conflict", "check-symlinks", "detect-private-key"].map((id) => ({ id })),
  ];
  const repo = await teamUsing([{ repo: `${COLLECTION}.git`, rev: "v5.0.0", hooks }]);
  const printed = await migrate(repo);
  expect(printed).toContain("detect-private-key becomes secrets, of the pack hygiene.");
  expect(printed).toContain("Delete .pre-commit-config.yaml");
  expect(printed).not.toContain("could not be asked");
  expect(checksOf(repo)).toEqual({});
  expect(configOf(repo)).toMatchObject({
    packs: { hygiene: { maxFileKb: 2 } },
    checks: {
      "conflict-markers": { stages: ["pre-commit", "pre-push"] },
      "case-collisions": { stages: "pre-commit" },
      "broken-symlinks": { stages: "pre-commit" },
      secrets: { stages: "pre-commit" },
      "lockfile-sync": false,
    },
  });
  expect((await repo.vinaya("migrate", "--yes")).stdout).toContain("Nothing to change.");

  const files = ["a.json", "fixtures/b.json", "deploy/c.yaml", "d.yaml"];
  await repo.stage({ ...Object.fromEntries(files.map((file) => [file, "{"])), big: "x".repeat(3000) });
  const { all } = await repo.run("git", "commit", "-m", "Bad");
  expect([...files, "big"].filter((file) => all.includes(` ${file}`))).toEqual([
    "a.json",
    "deploy/c.yaml",
    "big",
  ]);
});

test("a hook that was changed, or is another's, stays with pre-commit", async () => {
  const hooks = [
    { id: "check-added-large-files", args: ["--enforce-all"] },
    { id: "check-json", types: ["file"], files: "\\.tpl$" },
    { id: "check-symlinks", exclude: "^(?!src)" },
    { id: "check-yaml", files: "^a/" },
    { id: "check-yaml", files: "^b/" },
    { id: "check-case-conflict" },
  ];
  const fork = { repo: "https://example.com/team/hooks", hooks: [{ id: "detect-private-key" }] };
  const repo = await teamUsing([{ repo: COLLECTION, hooks }, fork], null);
  await migrate(repo);
  expect(Object.values(checksOf(repo)).map(({ run }) => run.split(" ")[2])).toEqual([
    ...["check-added-large-files", "check-json", "check-symlinks", "check-yaml", "detect-private-key"],
  ]);
  const { packs, checks } = configOf(repo);
  expect(packs).toEqual({ hygiene: true });
  expect(Object.keys(checks).filter((name) => !name.includes("/") && checks[name])).toEqual([
    "case-collisions",
  ]);
});

test("a pack that is on is left as it is, and a check of it that is off is named", async () => {
  const config = only({ "json-syntax": false }, { packs: { hygiene: true } });
  const hooks = [{ id: "check-json" }, { id: "check-added-large-files" }];
  const repo = await teamUsing([{ repo: COLLECTION, hooks }], config);
  expect(await migrate(repo)).toContain("vinaya.config.yaml switches json-syntax off");
  expect(configOf(repo)).toEqual(config);
});
