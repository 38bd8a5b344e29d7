import fc from "fast-check";
import { expect, test } from "vitest";
import { shareOf } from "../../apps/cli/src/gate/shards.js";
import { runs } from "./runs.js";

function checkOf(name, { kind = "whole", ...fields } = {}) {
  const work = ["builtin", "forbid"].includes(kind) ? { kind } : { kind: "command", words: ["x", "{files}"] };
  const usual = {
    after: [],
    stages: ["ci"],
    outputs: [],
    advisory: false,
    principalOwed: false,
    ownWorkflow: false,
  };
  return {
    name,
    work,
    perFile: ["perFile", "formatter", "forbid"].includes(kind),
    fix: kind === "formatter",
    ...usual,
    ...fields,
  };
}

/** Each shard's plan. */
function divide(checks, paths, total, { skips = [], selected = checks } = {}) {
  const files = paths.map((path) => ({ path }));
  const plan = selected.map((check, at) => ({
    check,
    files,
    rewrites: check.fix ? files : undefined,
    skipReason: skips[at] ? "skip-when" : undefined,
  }));
  return Array.from(
    { length: total },
    (_, at) => shareOf({ policy: { checks }, plan }, { index: at + 1, total }).plan,
  );
}

/** `name path` to the shards that judge it. */
function homes(plans) {
  const found = {};
  for (const [at, plan] of plans.entries()) {
    for (const { check, files } of plan.filter(({ skipReason }) => !skipReason)) {
      for (const { path } of files)
        found[`${check.name} ${path}`] = [...(found[`${check.name} ${path}`] ?? []), at];
    }
  }
  return found;
}

const policies = fc
  .array(
    fc.record({
      kind: fc.constantFrom("builtin", "forbid", "whole", "perFile", "perFile", "formatter", "formatter"),
      after: fc.oneof(fc.constant([]), fc.array(fc.nat(), { maxLength: 2 })),
      stages: fc.constantFrom(["ci"], ["ci"], ["pre-push"]),
      advisory: fc.constantFrom(false, false, true),
    }),
    { minLength: 1, maxLength: 8 },
  )
  .map((specs) =>
    specs.map((spec, at) =>
      checkOf(`c${at}`, { ...spec, after: spec.after.map((other) => (at === 0 ? "off" : `c${other % at}`)) }),
    ),
  );
const pathLists = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,4}$/), { minLength: 1, maxLength: 10 });
const totals = fc.integer({ min: 1, max: 5 });
const marks = fc.array(fc.boolean(), { maxLength: 8 });

test("each check meets each of its files on exactly one shard, and one shard says why it was skipped", () => {
  fc.assert(
    fc.property(policies, pathLists, totals, marks, (checks, paths, total, skips) => {
      const plans = divide(checks, paths, total, { skips });
      const found = homes(plans);
      for (const [at, { name, fix }] of checks.entries()) {
        const parts = plans.map((plan) => plan[at]).filter(({ skipReason }) => skipReason !== "other-shard");
        expect(paths.map((path) => found[`${name} ${path}`]?.length)).toEqual(
          paths.map(() => (skips[at] ? undefined : 1)),
        );
        if (skips[at]) expect(parts.map(({ skipReason }) => skipReason)).toEqual(["skip-when"]);
        for (const { files, rewrites } of parts)
          expect([files.length > 0, rewrites]).toEqual([true, fix ? files : undefined]);
      }
    }),
    runs(200),
  );
});

test("tied checks and the worker's checks stay together, and only what is sound is split", () => {
  fc.assert(
    fc.property(policies, pathLists, totals, (checks, paths, total) => {
      const found = homes(divide(checks, paths, total));
      const shardsOf = (name) => paths.map((path) => found[`${name} ${path}`]?.[0]);
      const inWorker = checks.filter(({ work }) => work.kind !== "command");
      expect(new Set(inWorker.flatMap(({ name }) => shardsOf(name))).size).toBeLessThanOrEqual(1);
      for (const check of checks) {
        const split = new Set(shardsOf(check.name)).size > 1;
        if (!check.perFile) expect(split).toBe(false);
        for (const earlier of checks.filter(({ name }) => check.after.includes(name))) {
          expect(shardsOf(earlier.name)).toEqual(shardsOf(check.name));
          if (split) expect(earlier).toMatchObject({ fix: true, advisory: false });
        }
      }
    }),
    runs(200),
  );
});

test("nothing moves when files come and go, or when other checks are skipped or left out", () => {
  fc.assert(
    fc.property(policies, pathLists, totals, marks, marks, (checks, paths, total, skips, dropped) => {
      const selected = checks.filter((_, at) => !dropped[at]);
      const fewer = paths.filter((_, at) => !dropped[at]).reverse();
      expect(homes(divide(checks, paths, total))).toMatchObject(
        homes(divide(checks, fewer, total, { skips, selected })),
      );
    }),
    runs(200),
  );
});

test("files and whole checks are dealt out evenly, whatever lies between those that CI runs", () => {
  const paths = Array.from({ length: 4000 }, (_, at) => `src/part${at % 40}/file${at}.ts`);
  const checks = [
    checkOf("format", { kind: "formatter" }),
    checkOf("lint", { kind: "perFile", after: ["format"] }),
    ...Array.from({ length: 16 }, (_, at) => checkOf(`c${at}`, { stages: at % 2 ? ["ci"] : ["pre-push"] })),
  ];
  for (const [format, lint, ...whole] of divide(checks, paths, 4)) {
    expect(Math.abs(format.files.length - 1000)).toBeLessThan(100);
    expect(lint.files).toEqual(format.files);
    expect(whole.filter(({ check, skipReason }) => !skipReason && check.stages[0] === "ci")).toHaveLength(2);
  }
});
