import { expect, test } from "vitest";
import { linesOf, only, shell } from "../support/checks.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const passing = (name) => ({ checks: { [name]: { run: "true" } } });

test("layers merge in order, and the plan and CI name the file behind each change", async () => {
  const base = only(
    {
      "t/replaced": { run: "false", env: { OLD: "1" } },
      "t/adjusted": shell('echo "$A$B$C"; exit 1', { env: { C: "base" } }),
      "t/off": { run: "false" },
      "t/back": { run: "true" },
      "t/kept": { run: "true" },
    },
    { defaults: { env: { A: "a", B: "a" } } },
  );
  const repo = await tempRepo({
    files: {
      "policy/base.json": base,
      "policy/one.yaml": 'extends: ./base.json\nchecks: { t/back: false, t/replaced: { run: "true" } }',
      "policy/two.yaml": "extends: base.json\nchecks: { t/off: false }",
    },
    config: {
      extends: ["./policy/one.yaml", "policy/two.yaml"],
      defaults: { env: { B: "b" } },
      checks: { "t/back": true, "t/adjusted": { env: { C: "c" } } },
    },
  });
  const plan = await repo.check("--all", "--plan");
  expect(plan.checks.slice(0, 4)).toMatchObject([
    { name: "t/replaced", state: "overridden", source: "policy/one.yaml", env: ["A", "B"] },
    { name: "t/adjusted", state: "adjusted", source: "vinaya.config.yaml" },
    { name: "t/back", source: "vinaya.config.yaml" },
    { name: "t/kept", state: "additive", source: "policy/base.json" },
  ]);
  expect(linesOf((await repo.check("t/adjusted")).checks[0])).toEqual(["abc"]);
  const { stdout } = await repo.vinaya("check", "--all", "--stage", "ci");
  expect(stdout).toContain("policy/one.yaml replaces t/replaced");
  expect(stdout).toContain("policy/two.yaml switches off t/off");
});

test("packages are found as npm and pnpm lay them out", async () => {
  const store = "node_modules/.pnpm/policy@1/node_modules";
  const repo = await tempRepo({
    config: { extends: ["@acme/policy", "@acme/policy/strict.json", "flat"] },
    files: {
      ".gitignore": "node_modules\n",
      "node_modules/flat/vinaya.config.json": passing("t/flat"),
      [`${store}/inner/vinaya.config.json`]: passing("t/inner"),
      [`${store}/@acme/policy/vinaya.config.yml`]: "extends: inner",
      [`${store}/@acme/policy/strict.json`]: passing("t/strict"),
      "node_modules/@acme/policy": { link: `../../${store}/@acme/policy` },
    },
  });
  const { checks, data } = await repo.check("--all", ...COMMIT);
  expect(checks.slice(-3).map(({ name }) => name)).toEqual(["t/inner", "t/strict", "t/flat"]);
  expect(data.runs[0].notes).toEqual([]);
});

test.each(["./rules/vinaya.config.json", "rules"])("a hook reads %s from the candidate", async (entry) => {
  const repo = await tempRepo({
    config: { extends: entry },
    files: {
      ".gitignore": "node_modules\n",
      "rules/vinaya.config.json": only({ "t/x": { run: "false" } }),
      "node_modules/rules": { link: "../rules" },
    },
  });
  repo.write({ "rules/vinaya.config.json": only({ "t/x": { run: "true" } }) });
  const hook = await repo.vinaya("check", "--all", ...COMMIT);
  expect(hook).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("config on disk differs") });
  expect((await repo.check("--all")).exitCode).toBe(0);
});

test("each problem is reported in the file that has it", async () => {
  const repo = await tempRepo({ config: "extends: ./a.yaml\n", files: { "node_modules/bare/index.js": "" } });
  const chain = Object.fromEntries([...Array(11).keys()].map((n) => [`${n}.yaml`, `extends: ${n + 1}.yaml`]));
  repo.write({ ...chain, "base.yaml": "checks: { t/x: { run: x } }" });
  for (const [text, place, words] of [
    ["extends:\n  - base.yaml\n  - ./gone.yaml", "a.yaml:3:5", "no file gone.yaml"],
    ["extends: ./node_modules", "a.yaml:1:10", "no file"],
    ["extends: '@acme/gone'", "a.yaml:1:10", "no package @acme/gone"],
    ["extends: bare", "a.yaml:1:10", "has no vinaya.config.yaml"],
    ["extends: bare/index.js", "a.yaml:1:10", "never runs"],
    ["extends: https://policy.invalid/p.yaml", "a.yaml:1:10", "never downloaded"],
    ["extends: .\\base.yaml", "a.yaml:1:10", "every clone"],
    ["extends: vinaya.config.yaml", "a.yaml:1:10", "circle"],
    ["extends: 0.yaml", "8.yaml:1:10", "more than 10"],
    ["\nprincipals: [ines]", "a.yaml:2:1", "on the forge"],
    ["checks:\n  t/x: { run: x, after: t/y }", "a.yaml:2:25", "no check"],
    ["extends: base.yaml\nchecks: { t/x: { args: [y] } }", "a.yaml:2:18", "another command"],
    ["extends: base.yaml\nchecks: { t/x: { perFile: true } }", "a.yaml:2:27", "another command"],
  ]) {
    repo.write({ "a.yaml": text });
    const { exitCode, errors } = await repo.check("--all");
    const found = errors.map(({ file, line, column, message }) => [`${file}:${line}:${column}`, message]);
    expect([exitCode, ...found]).toEqual([2, [place, expect.stringContaining(words)]]);
  }
});

test("a config that adjusts an inherited check can still be edited by a command", async () => {
  const repo = await tempRepo({
    config: { extends: "base.json", checks: { "t/x": { advisory: true } } },
    files: { "base.json": passing("t/x") },
  });
  expect((await repo.vinaya("new", "check", "t/mine")).exitCode).toBe(0);
  expect(repo.read("vinaya.config.yaml")).toContain("t/mine");
});
