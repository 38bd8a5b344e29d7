// What a reader could be misled by.
import { expect, test } from "vitest";
import { emptyRepo } from "../support/repo.js";
import { REFUSED, reportOf, summaryAt } from "../support/report.js";

const START = Date.UTC(2027, 0, 4);

async function repoWithFlakyLog() {
  const repo = await emptyRepo();
  const log = Array.from({ length: 12 }, (_, n) =>
    summaryAt(START + n * 60_000, { "shop/tests": { basis: "same", ...(n === 3 && REFUSED) } }),
  );
  repo.write({
    "../ci/a.ndjson": log.join(""),
    "vinaya.config.yaml": "checks: { shop/tests: { run: make } }\n",
  });
  return repo;
}

test("it says when --no-verify cannot be seen, and when a filter left nothing", async () => {
  const repo = await repoWithFlakyLog();
  expect((await repo.vinaya("report", "../ci")).stdout).toContain(
    "None logged.\n  Today's policy cannot see",
  );
  expect((await repo.vinaya("report", "../ci", "--branch", "crat")).stdout).toContain("No event matches");
  repo.write({ "vinaya.config.yaml": "packs: { commit-discipline: true }\n" });
  expect((await reportOf(repo, "../ci")).bypasses.seesNoVerify).toBe(true);
  expect((await reportOf(repo.at(repo.sandbox), "ci")).bypasses.seesNoVerify).toBeNull();
});

test("a page holds no path of this machine, and never takes the place of events", async () => {
  const repo = await repoWithFlakyLog();
  repo.write({ "../bin/vinaya": null });
  const { actions } = await reportOf(repo, repo.path("../ci"), "--html", "page.html");
  expect(actions[0].command).toContain(repo.sandbox);
  expect(repo.read("page.html")).toContain('"command":"vinaya log ci --check shop/tests --outcome fail"');
  expect(repo.read("page.html")).not.toContain(repo.sandbox);

  const events = repo.read("../ci/a.ndjson");
  expect((await repo.vinaya("report", "--html", "../ci/a.ndjson")).exitCode).toBe(2);
  expect(repo.read("../ci/a.ndjson")).toBe(events);
});

test("a narrow terminal gets every figure, and only a command is wider", async () => {
  const repo = await repoWithFlakyLog();
  const { stdout } = await repo.vinaya("report", "../ci", { env: { COLUMNS: "50" } });
  expect(stdout.split("\n").filter((line) => line.length > 50)).toEqual([
    "       vinaya log ../ci --check shop/tests --outcome fail",
  ]);
  expect(stdout).toMatch(/p95 +to next pass\n +shop\/tests +5 ms +5 ms +1 min\n/);
});

test("a revert that stays is one change, and a look back or a branch that follows is none", async () => {
  const repo = await emptyRepo();
  const policies = { 1: { a: "1" }, 2: { a: "1", b: "1" }, 3: { a: "1", c: "1" } };
  const runs = [
    ["main", "12"],
    ["stale", "111"],
    ["follows", "2"],
    ["main", "111", "ci"],
    ["main", "11211"],
    ["other", "3"],
    ["main", "1"],
    ["follows", "111"],
    ["main", "222"],
  ].flatMap(([branch, versions, stage]) =>
    [...versions].map((n) => ({ branch, stage, policy: policies[n] })),
  );
  repo.write({ "log.ndjson": runs.map((where, n) => summaryAt(START + n, {}, where)).join("") });
  const { policyChanges } = await reportOf(repo, "log.ndjson");
  expect(
    policyChanges.items.map(({ at, branch, added, removed }) => [
      Date.parse(at) - START,
      branch,
      added,
      removed,
    ]),
  ).toEqual([
    [1, "main", ["b"], []],
    [12, "main", [], ["b"]],
    [14, "other", ["c"], []],
    [19, "main", ["b"], []],
  ]);
});
