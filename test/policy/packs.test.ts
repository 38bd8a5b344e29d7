import { expect, test } from "vitest";
import { stringify } from "yaml";
import { builtinChecks, packs } from "../../checks/registry.js";
import { NAMES } from "../checks/packs/hygiene/support.js";
import { CORE_NAMES, only } from "../support/checks.js";
import { tempRepo } from "../support/repo.js";

/** A branch that adds a file of 3 KiB and a broken JSON file. `use` puts a config on disk, where a run by hand reads it. */
async function branchWithFaults(files = {}) {
  const repo = await tempRepo({ files });
  await repo.commit({ big: "x".repeat(3000), "a.json": "{" });
  const use = (config, file = "vinaya.config.yaml") => repo.write({ [file]: stringify(config) });
  const failing = async () => {
    const { checks } = await repo.check("--all");
    return checks.filter(({ status }) => status !== "pass").map(({ name }) => name);
  };
  return { repo, use, failing };
}

test("no two checks share a name, and each option of a pack is under that pack's key", () => {
  expect(new Set(builtinChecks.map(({ name }) => name)).size).toBe(builtinChecks.length);
  for (const { name, checks } of packs) {
    const keys = checks.flatMap(({ options = {} }) => Object.values(options).map(({ key }) => key));
    expect(keys.filter((key) => key.startsWith("packs.") && !key.startsWith(`packs.${name}.`))).toEqual([]);
  }
});

test("true or a mapping adds a pack's checks between the core ones and the team's, and false does not", async () => {
  const { repo, use, failing } = await branchWithFaults();
  const listed = async (hygiene) => {
    use({ packs: { hygiene }, checks: { "t/own": { run: "true" } } });
    return Object.keys((await repo.check("--all", "--plan")).by);
  };
  const core = (await listed(false)).slice(0, -1);
  expect(CORE_NAMES).toEqual(expect.arrayContaining(core));
  expect(await listed(true)).toEqual([...core, ...NAMES, "t/own"]);

  use(only({}, { packs: { hygiene: {} } }));
  expect(await failing()).toEqual(["json-syntax"]);
  use(only({}, { packs: { hygiene: { maxFileKb: 2 } } }));
  expect(await failing()).toEqual(["large-files", "json-syntax"]);
});

test("a misspelt pack or option, or a wrong value, is refused at its line", async () => {
  const { repo } = await branchWithFaults();
  const refusals = async (text) => {
    repo.write({ "vinaya.config.yaml": text });
    const { exitCode, errors } = await repo.check("--all");
    expect(exitCode).toBe(2);
    return errors.map(({ line, message, agent_recovery_prompt: hint }) => `${line}: ${message} ${hint}`);
  };
  expect(
    await refusals(
      "packs:\n  hygeine: true\n  hygiene:\n    maxFileKB: 1\n    maxFileKb: 1MB\n    allow: a\n",
    ),
  ).toEqual([
    '2: Unknown key "hygeine" in packs. Did you mean "hygiene"?',
    '4: Unknown key "maxFileKB" in packs.hygiene. Did you mean "maxFileKb"?',
    expect.stringContaining("5: packs.hygiene.maxFileKb must be a whole number"),
    expect.stringContaining("6: packs.hygiene.allow must be at least 4 characters long"),
  ]);
  expect(await refusals("packs: [hygiene]\n")).toEqual([
    expect.stringContaining("1: packs must be a mapping"),
  ]);
  expect(await refusals("packs:\n  hygiene:\n")).toEqual([
    expect.stringContaining("2: packs.hygiene must be true, false or a mapping of its options, but is empty"),
  ]);
  expect(await refusals("checks:\n  secret: false\n")).toEqual([
    expect.stringContaining('Did you mean "secrets"?'),
  ]);
  expect(
    await refusals("checks:\n  secrets: { exclude: a }\n  json-syntax: true\n  large-files: false\n"),
  ).toEqual([
    "2: secrets is not switched on. Set packs.hygiene to true in the config.",
    "3: json-syntax is not switched on. Set packs.hygiene to true in the config.",
  ]);
});

test("a pack's check is adjusted, replaced and switched off like a core one", async () => {
  const { repo, use } = await branchWithFaults();
  const checks = { "json-syntax": { advisory: true }, secrets: { run: "echo own" }, "yaml-syntax": false };
  use(only(checks, { packs: { hygiene: { maxFileKb: 2 } }, defaults: { exclude: "big" } }));
  const { by, exitCode } = await repo.check("--all");
  expect(Object.keys(by)).toEqual(NAMES.filter((name) => name !== "yaml-syntax"));
  expect([by["json-syntax"].status, by["large-files"].status, exitCode]).toEqual(["fail", "pass", 0]);
  expect((await repo.check("--all", "--plan")).by).toMatchObject({
    secrets: { state: "overridden" },
    "json-syntax": { state: "adjusted" },
    "yaml-syntax": { state: "off" },
    "large-files": { state: "default" },
  });
});

test("a pack from extends keeps its options until a file above changes them or switches it off", async () => {
  const base = only({ secrets: { exclude: "keys/" } }, { packs: { hygiene: { maxFileKb: 2 } } });
  const { use, failing } = await branchWithFaults({ "base.json": base });
  const above = (hygiene) => use({ extends: "./base.json", packs: { hygiene } });
  above(true);
  expect(await failing()).toEqual(["large-files", "json-syntax"]);
  above({ jsonWithComments: "*.txt", maxFileKb: 3 });
  expect(await failing()).toEqual(["json-syntax"]);
  above(false);
  expect(await failing()).toEqual([]);
  above(undefined);
  expect(await failing()).toEqual(["large-files", "json-syntax"]);
  use({ packs: { hygiene: false } }, "vinaya.local.yaml");
  expect(await failing()).toEqual([]);
});

test("check and explain say how to switch a pack's check on, until it is", async () => {
  const { repo, use } = await branchWithFaults();
  const cure = "Set packs.hygiene to true in the config.";
  expect(await repo.vinaya("check", "large-files")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(cure),
  });
  expect((await repo.vinaya("explain", "large-files")).stdout).toContain(cure);
  expect((await repo.vinaya("explain", "file-too-large")).stdout).toContain("vinaya explain large-files");
  expect((await repo.vinaya("explain", "hygiene")).stdout).toMatch(
    /not switched on.*`large-files`: Refuses/s,
  );

  use({ packs: { hygiene: true } });
  const { stdout } = await repo.vinaya("explain", "large-files");
  expect(stdout).toContain("`packs.hygiene.maxFileKb`");
  expect(stdout).not.toContain(cure);
});
