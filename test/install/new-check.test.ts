import { expect, test } from "vitest";
import { addToNodeModules, picture } from "../support/install.js";
import { tempRepo } from "../support/repo.js";

const MARKED = `one\n// ${["DO", "NOT", "COMMIT"].join(" ")}\n`;

test.each([
  ["on the kit", addToNodeModules, '"vinaya/check"'],
  ["that stands alone", (repo) => repo.git("config", "core.fileMode", "false"), "VINAYA_CONTEXT"],
])("a starter %s commits as written, and finds its marker in what is staged", async (_, prepare, mark) => {
  const repo = await tempRepo();
  await prepare(repo);
  await repo.vinaya("init", "--yes");
  const config = repo.read("vinaya.config.yaml");
  expect((await repo.vinaya("new", "check", "shop/no-marker")).exitCode).toBe(0);
  expect(repo.read("checks/bin/no-marker.mjs")).toContain(mark);
  expect(repo.read("vinaya.config.yaml").match(/#.*/g)).toEqual(config.match(/#.*/g));
  expect((await repo.sh("rm README.md; git add -A; git commit -m Add")).all).toContain("vinaya: ok");

  await repo.stage({ "a b.js": MARKED });
  repo.write({ "a b.js": "clean on disk\n" });
  const { status, errors } = await repo.check("shop/no-marker", "--staged");
  expect(status).toBe("fail");
  expect(errors).toMatchObject([{ code: "marker-found", file: "a b.js", line: 2 }]);

  await repo.sh("git commit -qnm Mark; git remote remove origin; git branch -D main");
  expect((await repo.check("shop/no-marker")).codes).toEqual(["marker-found"]);
});

test.each([
  ["starts a config", {}],
  ["adds to a JSON config", { "vinaya.config.json": { principals: ["marta"] } }],
])("it %s, and the command that it prints passes", async (_, files) => {
  const repo = await tempRepo({ files });
  const { stdout } = await repo.vinaya("new", "check", "shop/mine");
  expect((await repo.sh(/vinaya check .*/.exec(stdout)[0])).stdout).toContain("1 passed");
  for (const name of Object.keys(files)) expect(JSON.parse(repo.read(name)).principals).toEqual(["marta"]);
});

test.each([
  ["sql_lint", "team/sql-lint"],
  ["shop/../../x", "owner/name"],
  ["vinaya/mine", "reserved"],
  ["shop/off", "already has shop/off"],
  ["shop/taken", "checks/bin/taken.mjs already exists"],
])("the name %s is refused, and nothing is written", async (name, cause) => {
  const repo = await tempRepo({
    files: { "checks/bin/taken.mjs": "mine" },
    config: { checks: { "shop/off": false } },
  });
  const before = picture(repo);
  const result = await repo.vinaya("new", "check", name);
  expect(result.exitCode).toBe(2);
  expect(result.stderr).toContain(cause);
  expect(picture(repo)).toEqual(before);
});
