import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runsOn, storeReceipt } from "../../apps/cli/src/testing/receipts.js";
import { isTested, parseReceipt, type TestReceipt } from "../../checks/formats/test-receipts.js";
import { tempDir } from "../support/repo.js";

const ANY = { commands: [], checks: [] };
const SEEDED = { seed: 7, numRuns: 200 };

function receipt(command, result: TestReceipt["result"] = "passed", more = {}): TestReceipt {
  const [exitCode, endedAt] = [result === "passed" ? 0 : 1, new Date().toISOString()];
  return {
    tree: "abc",
    argv: command.split(" "),
    cwd: "",
    result,
    exitCode,
    durationMs: 1,
    endedAt,
    ...more,
  };
}

describe("test receipts", () => {
  const npm = { commands: [["npm", "test"]], checks: [] };
  const unit = { commands: [], checks: ["shop/unit"] };
  test.each([
    ["no run", [], ANY, false],
    ["more arguments", [receipt("npm test -- cart")], npm, true],
    ["a longer word", [receipt("npm tests")], npm, false],
    [
      "a failure of a command that does not count",
      [receipt("npm test"), receipt("false", "failed")],
      npm,
      true,
    ],
    ["a failure of another that does", [receipt("npm test"), receipt("npm test a", "timeout")], npm, false],
    ["a failure and then a pass", [receipt("npm test", "failed"), receipt("npm test")], npm, true],
    [
      "a pass in another folder",
      [receipt("a", "failed"), receipt("a", "passed", { cwd: "web" })],
      ANY,
      false,
    ],
    ["a stale run", [receipt("npm test", "stale")], npm, false],
    ["a command that is spelt as a check's", [receipt("vinaya check shop/unit")], unit, false],
  ])("%s", (_, runs, accepted, expected) => {
    const store = { commonDir: tempDir() };
    for (const run of runs) storeReceipt(store, run);
    expect(isTested(runsOn(store, "abc"), accepted)).toBe(expected);
  });

  test("a receipt that is cut short, of a newer version or of another tree is damaged", () => {
    const store = { commonDir: tempDir() };
    const folder = join(store.commonDir, "vinaya/receipts/abc");
    storeReceipt(store, receipt("one"));
    const file = join(folder, readdirSync(folder)[0]);
    storeReceipt(store, receipt("two"));
    const whole = readFileSync(file, "utf8");
    const cuts = Array.from({ length: whole.length - 1 }, (_, at) => whole.slice(0, at));
    for (const text of [
      ...cuts,
      whole.replace('"schema":1', '"schema":2'),
      whole.replace('"abc"', '"abd"'),
    ]) {
      writeFileSync(file, text);
      expect(runsOn(store, "abc").damaged).toEqual([file]);
      expect(isTested(runsOn(store, "abc"), ANY)).toBe(false);
    }
    storeReceipt(store, receipt("one"));
    expect(isTested(runsOn(store, "abc"), ANY)).toBe(true);
  });

  test("old trees and old passes are dropped, and never a failure alone", () => {
    const store = { commonDir: tempDir() };
    const all = join(store.commonDir, "vinaya/receipts");
    storeReceipt(store, receipt("first", "failed"));
    for (let at = 0; at < 102; at++) storeReceipt(store, receipt(`run ${at}`));
    const { latest } = runsOn(store, "abc");
    expect([latest.length, latest.some(({ result }) => result === "failed")]).toEqual([101, true]);

    for (let at = 1; at <= 500; at++) {
      mkdirSync(join(all, `old${at}`));
      utimesSync(join(all, `old${at}`), at, at);
    }
    storeReceipt(store, receipt("last"));
    expect(readdirSync(all)).toHaveLength(500);
    expect(readdirSync(all)).not.toContain("old1");
  });

  test("a field of another type makes no receipt, and any words come back as they were", () => {
    const whole = receipt("a", "passed", { check: "shop/unit" });
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(whole)), fc.jsonValue(), (key, value) => {
        fc.pre(typeof value !== typeof whole[key]);
        expect(parseReceipt({ ...whole, [key]: value })).toBeUndefined();
      }),
      SEEDED,
    );
    fc.assert(
      fc.property(fc.array(fc.string({ unit: "binary" }), { minLength: 1 }), (argv) => {
        expect(parseReceipt(JSON.parse(JSON.stringify({ ...whole, argv })))).toEqual({ ...whole, argv });
      }),
      SEEDED,
    );
  });
});
