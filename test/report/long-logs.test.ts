// Spans, sizes and damage that real runs would take too long to reach, in written logs.
import fc from "fast-check";
import { expect, test } from "vitest";
import { palette } from "../../apps/cli/src/output/print.js";
import { Durations } from "../../apps/cli/src/report/durations.js";
import { Tally } from "../../apps/cli/src/report/tally.js";
import { renderTerminal } from "../../apps/cli/src/report/terminal.js";
import { repoWith } from "../support/checks.js";
import { emptyRepo } from "../support/repo.js";
import { eventAt, REFUSED, reportOf, summaryAt } from "../support/report.js";

const HOUR = 3_600_000;
/** A Wednesday. */
const START = Date.UTC(2025, 0, 1, 12);
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).flat();

async function reportOn(repo, lines, ...flags) {
  repo.write({ "../log.ndjson": lines.join("") });
  return reportOf(repo, "../log.ndjson", ...flags);
}

test("an empty log is no error, and a wrong request says what to do", async () => {
  const repo = await emptyRepo();
  expect(await reportOf(repo)).toMatchObject({
    span: null,
    actions: [],
    timeline: { buckets: [] },
    totals: { runs: 0 },
  });
  expect((await repo.vinaya("report")).stdout).toContain("no events to report on");
  expect(await repo.vinaya("report", "--outcome", "fail")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("vinaya log --outcome fail"),
  });
  repo.write({ "../log.ndjson": summaryAt(START, { "t/a": {} }) });
  expect((await reportOf(repo.at(repo.sandbox), "log.ndjson")).neverFired).toBeNull();
});

test("time is counted by the minute, the hour, the day or the week, and nothing is lost in the merging", async () => {
  const repo = await emptyRepo();
  const log = times(200, (day) => [
    summaryAt(START + day * 24 * HOUR, { "t/a": REFUSED }),
    summaryAt(START + day * 24 * HOUR + 2 * HOUR, { "t/a": REFUSED }, { stage: "ci" }),
  ]);
  const shape = async (lines) => {
    const { unit, buckets } = (await reportOn(repo, lines)).timeline;
    const counts = buckets.map(({ refusals }) => refusals.reduce((sum, { count }) => sum + count, 0));
    expect(counts.reduce((sum, count) => sum + count)).toBe(lines.length);
    return [unit, buckets.length, buckets[0].start, ...counts.slice(0, 3)];
  };
  expect(await shape(log.slice(0, 2))).toEqual(["minute", 121, "2025-01-01T12:00:00.000Z", 1, 0, 0]);
  expect(await shape(log.slice(0, 3))).toEqual(["hour", 25, "2025-01-01T12:00:00.000Z", 1, 0, 1]);
  expect(await shape(log.slice(0, 20))).toEqual(["day", 10, "2025-01-01T00:00:00.000Z", 2, 2, 2]);
  expect(await shape(log)).toEqual(["week", 29, "2024-12-30T00:00:00.000Z", 10, 14, 14]);
  expect((await shape([summaryAt(0, { "t/a": REFUSED }), ...log]))[1]).toBe(30);
});

test("a pass is remembered through 40,000 other inputs, with or without room for temporary files", async () => {
  const repo = await emptyRepo();
  const run = (n, basis, fields = {}, where = {}) =>
    summaryAt(START + n * 1000, { "t/a": { basis, ...fields } }, { branch: `b${n}`, ...where });
  const log = [
    run(0, "fails first", REFUSED),
    ...times(40_000, (n) => run(n + 1, `input ${n}`, n % 5 === 4 ? REFUSED : {})),
    run(40_001, "input 0", REFUSED),
    run(40_002, "fails first"),
    run(40_003, "input 1", REFUSED, { repo: "acme/other" }),
    run(40_004, "input 2", { status: "timeout", outcome: "timeout", refused: true }),
  ];
  const report = await reportOn(repo, log);
  expect(report.flaky).toMatchObject([{ check: "t/a", inputs: 2, latest: { branch: "b40001" } }]);
  expect(report.who.branches.more).toBe(39_995);
  expect(JSON.stringify(report).length).toBeLessThan(40_000);
  const cramped = await reportOf(repo, "../log.ndjson", { env: { TMPDIR: repo.path("missing") } });
  expect(cramped.flaky).toEqual(report.flaky);
});

test("a new version of the policy is held against its own branch's, or else the most like it", async () => {
  const versions = [
    ["main", { a: "1" }],
    ["one", { a: "1", b: "1" }],
    ["main", { a: "1" }],
    ["one", { a: "1", b: "1" }],
    ["two", { a: "2" }],
    ["one", { a: "1", c: "1" }],
    ["main", { a: "2" }],
  ];
  const log = versions.map(([branch, policy], n) => summaryAt(START + n, {}, { branch, policy }));
  const { policyChanges } = await reportOn(await emptyRepo(), log);
  expect(
    policyChanges.items.map(({ branch, added, removed, changed }) => [branch, added, removed, changed]),
  ).toEqual([
    ["one", ["b"], [], []],
    ["two", [], [], ["a"]],
    ["one", ["c"], ["b"], []],
  ]);
});

test("at most five things are worth acting on, in order, and each next step works", async () => {
  const names = ["broken", "skirted", "slow", "stuck", "idle", "silent"];
  const repo = await repoWith({
    ...Object.fromEntries(names.map((name) => [`t/${name}`, { run: "true" }])),
    "t/in-ci": { run: "true", stages: ["ci"] },
  });
  const policy = Object.fromEntries([...names, "in-ci", "gone"].map((name) => [`t/${name}`, "1"]));
  const crashed = { status: "error", outcome: "invalid_input", refused: true };
  const log = times(60, (n) => {
    const results = {
      ...{ "t/broken": n < 4 ? crashed : {}, "t/gone": crashed, "t/slow": { duration_ms: 3000 } },
      ...{ "t/stuck": n % 2 === 0 ? REFUSED : {}, "t/silent": { duration_ms: 1500 } },
    };
    const bypass = { event: "bypass", reason: "VINAYA_CHECK_EXCLUDE", check: "t/skirted" };
    const time = START + 2 * n * HOUR;
    return [summaryAt(time, results, { policy }), ...(n < 3 ? [eventAt(time, bypass, { sha: `${n}` })] : [])];
  });
  const { actions } = await reportOn(repo, log);
  const silent = (await reportOn(repo, log, "--check", "t/silent,t/in-ci")).actions;
  expect([...actions, ...silent].map(({ kind, check }) => `${kind} ${check}`)).toEqual([
    ...["broken t/broken", "bypassed t/skirted", "slow t/slow", "stuck t/stuck", "never-ran t/idle"],
    "never-refused t/silent",
  ]);
  for (const { command, check } of actions) {
    expect(await repo.sh(command), command).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining(check),
    });
  }
});

test("text from the log cannot move the cursor or start a line", async () => {
  const repo = await emptyRepo();
  const odd = "x\u001b[2J\n::error::y\u202e";
  repo.write({
    "../log.ndjson": times(12, (n) =>
      summaryAt(
        START + n,
        { [odd]: { basis: "b", ...(n % 2 && REFUSED) } },
        { branch: odd, repo: odd, role: odd },
      ),
    ).join(""),
  });
  const { stdout } = await repo.vinaya("report", "../log.ndjson");
  expect(stdout).toContain("x ::error::y passed and failed 1 input");
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*::/mu);
});

test("the median and the 95th percentile are those of the sorted list", () => {
  const property = fc.property(
    fc.array(fc.oneof(fc.nat(9), fc.nat(1e7)), { minLength: 1, size: "medium" }),
    (values) => {
      const durations = new Durations();
      for (const value of values) durations.add(value);
      const sorted = values.toSorted((a, b) => a - b);
      const medianMs = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
      const p95Ms = sorted.find((_, at) => (at + 1) * 20 >= sorted.length * 19);
      expect(durations.spread()).toEqual({ medianMs, p95Ms });
    },
  );
  fc.assert(property, { seed: 1 });
});

test("fields of any type give a report whose sums agree", () => {
  const odd = (...usual) => fc.oneof(fc.constantFrom(...usual, "__proto__"), fc.jsonValue({ maxDepth: 1 }));
  const entry = fc.record({
    ...{ name: odd("a", "b"), status: odd("pass", "fail"), outcome: odd("fail", "wait"), refused: odd(true) },
    ...{ duration_ms: odd(3, -1, 0.5), basis: odd("x"), cached: odd(true) },
  });
  const event = fc.record({
    meta: fc.record({ run_id: odd("r"), stage: odd("ci", "agent"), host: odd("agent"), repo: odd("a/b") }),
    subject: fc.record({ branch: odd("main"), role: odd("dev"), pr: odd(1) }),
    kind: fc.constantFrom("gate", "gate", "agent", "audit"),
    event: fc.constantFrom("summary", "summary", "checked", "bypass", "denied", "audited"),
    ...{
      check: odd("a"),
      reason: odd("no-verify"),
      shas: odd(["s"]),
      audit: odd("commits"),
      outcome: odd("found"),
    },
    ...{ policy_version: odd("1", "2"), duration_ms: odd(4) },
    payload: fc.oneof(
      odd(null),
      fc.record({ checks: fc.array(fc.oneof(entry, odd("a"))), policy: odd({ a: "1" }), refused: odd(true) }),
    ),
  });
  const property = fc.property(fc.array(event, { maxLength: 30, size: "max" }), (events) => {
    const tally = new Tally(undefined);
    for (const [n, one] of events.entries()) tally.add(JSON.parse(JSON.stringify(one)), START + n * 9 * HOUR);
    const report = tally.report({ events: events.length, repeated: 0, unreadable: 0, newer: 0 });
    const sum = (items, key) => items.reduce((all, item) => all + item[key], 0);
    const inTime = sum(
      report.timeline.buckets.flatMap(({ refusals }) => refusals),
      "count",
    );
    expect([sum(report.checks, "refusals"), sum(report.rings, "refusals"), inTime]).toEqual(
      Array(3).fill(report.totals.refusals),
    );
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    expect(
      renderTerminal({ ...report, actions: tally.actions(report, []) }, palette(false), {
        narrowed: false,
        width: 80,
      }),
    ).not.toMatch(/NaN|undefined/);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
