import { describe, expect, test } from "vitest";
import { compilePolicy } from "../../../../apps/cli/src/policy/compile.js";
import { settingsOf } from "../../../../apps/cli/src/policy/sessions.js";
import { weakenings } from "../../../../apps/cli/src/policy/weakenings.js";
import { tempRepo } from "../../../support/repo.js";

const load = (options, others = "") =>
  compilePolicy("vinaya.config.yaml", Buffer.from(`packs:\n  work-session: ${options}\n  ${others}\n`));

function policyOf(options, others = "") {
  const loaded = load(options, others);
  if (!loaded.ok) throw new Error(loaded.problems[0]?.message);
  return loaded.policy;
}

function refusalOf(options, others = "") {
  const loaded = load(options, others);
  return loaded.ok ? undefined : loaded.problems[0];
}

describe("the options of work-session", () => {
  test("a command is a text or a list of words", () => {
    const commandsOf = (given) => settingsOf(policyOf(`{ test: { commands: ${given} } }`))["test.commands"];
    expect(commandsOf("npm test")).toEqual([["npm", "test"]]);
    expect(commandsOf(`[[go, test], "sh -c 'a && b'"]`)).toEqual([
      ["go", "test"],
      ["sh", "-c", "a && b"],
    ]);
    const hooks = "[{ name: tell, on: end, run: ./tell now }, { name: baseline, enabled: false }]";
    expect(settingsOf(policyOf(`{ hooks: ${hooks} }`)).hooks).toEqual([
      { name: "tell", on: "end", run: ["./tell", "now"] },
      { name: "baseline", enabled: false },
    ]);
  });

  test.each([
    ["{ test: { commands: [npm test && x] } }", "no &&"],
    ["{ test: { commands: [[]] } }", "starts with a program"],
    ["{ test: { commands: [[sleep, 1]] } }", "in quotes"],
    ["{ test: { commands: 3 } }", "a list of commands"],
    ["{ atomic: { maxDomains: 0 } }", "from 1"],
    ["{ context: { dir: ../notes } }", "inside the repository"],
    ["{ hooks: { name: a } }", "a list such as"],
    ["{ hooks: [{ name: a, on: end }] }", "a hook with run"],
    ["{ hooks: [{ name: a, on: stop, run: x }] }", "start"],
    ["{ hooks: [{ name: a, on: end, run: x, priorty: 1 }] }", "priority"],
    ["{ hooks: [{ name: push }, { name: push }] }", "no other entry"],
    ["{ hooks: [{ name: push, run: x }] }", "built-in hook push"],
    ["{ hooks: [{ name: issues, enabled: false }] }", "required hook issues"],
  ])("%s is refused", (options, words) => {
    const problem = refusalOf(options);
    expect(`${problem?.message} ${problem?.hint}`).toContain(words);
    expect(problem?.line).toBe(2);
  });

  test.each([
    ["true", "{ test: { commands: [npm test] } }", []],
    ["{ test: { commands: [a, b] } }", "{ test: { commands: [a] } }", []],
    ["{ test: { commands: [a] } }", "true", ["test.commands"]],
    [
      "{ test: { checks: [exec-bits] } }",
      "{ test: { checks: [exec-bits], commands: [a] } }",
      ["test.commands"],
    ],
    ["true", "{ atomic: { tests: fix-only, maxDomains: 1 }, issues: { label: work } }", []],
    ["true", "{ atomic: { tests: any }, test: { exempt: [a] } }", ["test.exempt", "atomic.tests"]],
  ])("from %s to %s weakens %j", (before, after, keys) => {
    expect(weakenings(policyOf(before), policyOf(after))).toEqual(
      keys.map((key) => `changes packs.work-session.${key}`),
    );
  });

  test("allowSnapshot contradicts test.required", () => {
    const snapshots = "commit-template: { allowSnapshot: true }";
    expect(refusalOf("true", snapshots)).toMatchObject({ code: "pack-conflict" });
    expect(refusalOf("{ test: { required: false } }", snapshots)).toBeUndefined();
  });

  test("doubtful settings warn where the config is looked at, and not in a hook", async () => {
    const codesOf = (options) => policyOf(options).warnings?.map(({ code }) => code);
    expect(codesOf("{ test: { checks: [shop/unit] } }")).toEqual(["test-check-unknown"]);
    expect(codesOf("{ test: { required: false } }")).toBeUndefined();

    const repo = await tempRepo({ config: { packs: { "work-session": true, "commit-discipline": true } } });
    const plan = await repo.vinaya("check", "--all", "--plan");
    expect(plan.exitCode).toBe(0);
    expect(plan.all).toMatch(/pack-overlap.*every refusal.*tests-unlisted/s);
    expect((await repo.vinaya("doctor", "--json")).stdout).toContain(
      '"code":"pack-overlap","level":"warning"',
    );
    expect((await repo.vinaya("check", "--all", "--stage", "pre-commit")).all).not.toContain("pack-overlap");
  });
});
