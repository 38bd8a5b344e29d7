// A log that real runs made, held against the counts that follow from its scenario and against naive code.
import { appendFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { busyRepo } from "../support/busy-log.js";
import { reportOf } from "../support/report.js";

const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const half = Math.floor(sorted.length / 2);
  return sorted.length % 2 === 1 ? sorted[half] : (sorted[half - 1] + sorted[half]) / 2;
}

/** The least value that at least 95 in 100 do not exceed. */
function p95(values) {
  return Math.min(
    ...values.filter((one) => values.filter((other) => other <= one).length * 100 >= values.length * 95),
  );
}

/** Every result, with its refusal taken from the `checked` events, which the report does not need. */
function resultsIn(events) {
  return events
    .filter(({ event }) => event === "summary")
    .flatMap(({ meta, subject, payload }) =>
      payload.checks.map(({ name, status, cached, duration_ms }) => ({
        ...{ name, status, cached, duration_ms, branch: subject.branch, time: Date.parse(meta.ts) },
        refusal: events.some(
          (other) =>
            other.event === "checked" &&
            other.meta.run_id === meta.run_id &&
            other.check === name &&
            !other.payload.advisory,
        ),
      })),
    );
}

function recoveriesIn(results) {
  return results.flatMap((result, at) => {
    const same = ({ name, branch }) => name === result.name && branch === result.branch;
    if (!result.refusal || results.slice(0, at).findLast(same)?.refusal) return [];
    const pass = results.slice(at).find((later) => same(later) && later.status === "pass");
    return pass ? [pass.time - result.time] : [];
  });
}

test("the figures of real runs equal those worked out apart", async () => {
  const repo = await busyRepo();
  const events = repo.events();
  const report = await reportOf(repo);

  expect(report.stderr).toBe("");
  expect(report.read).toEqual({ events: events.length, repeated: 0, unreadable: 0, newer: 0 });
  expect(report.span).toEqual({ from: events[0].meta.ts, to: events.at(-1).meta.ts });
  expect(report.totals).toEqual({
    ...{ runs: 19, refusedRuns: 9, refusals: 9, bypasses: 4 },
    durationMs: sum(
      events.filter(({ event }) => /summary|audited/.test(event)).map((one) => one.duration_ms),
    ),
  });
  expect(report.rings.map(({ ring, runs, refusals }) => [ring, runs, refusals])).toEqual([
    ["hooks", 12, 4],
    ["pull-request", 4, 3],
    ["audits", 1, 1],
    ["manual", 2, 1],
  ]);
  const inTime = report.timeline.buckets.flatMap(({ refusals }) =>
    refusals.flatMap(({ check, ring, count }) => Array(count).fill(`${check} ${ring}`)),
  );
  expect(inTime.sort()).toEqual([
    "audit:bypasses audits",
    ...Array(3).fill("shop/changelog pull-request"),
    ...Array(3).fill("shop/no-todo hooks"),
    "shop/no-todo manual",
    "shop/tests hooks",
  ]);
  expect(report.by).toMatchObject({
    "shop/no-todo": { runs: 11, refusals: 4, bypasses: 1, cached: 4, recovery: { recovered: 1, open: 1 } },
    "shop/style": { inPolicy: false, refusals: 0, advisory: 4 },
    "shop/types": { runs: 12, cached: 7, timed: 5 },
  });
  expect(report.flaky).toMatchObject([{ check: "shop/tests", inputs: 1, latest: { branch: "search" } }]);
  expect(report.bypasses.kinds.items).toMatchObject([
    { reason: "no-verify", check: null, count: 3 },
    { reason: "VINAYA_CHECK_EXCLUDE", check: "shop/no-todo", count: 1 },
  ]);
  expect(report.neverFired.map(({ check, runs }) => `${check} ${runs}`)).toEqual([
    "shop/types 12",
    "ai-coauthor 8",
    "shop/size 1",
    "shop/migrations 0",
  ]);
  expect(report.policyChanges).toMatchObject({
    items: [{ branch: "cart", added: ["shop/size"], removed: ["shop/style"], changed: ["shop/no-todo"] }],
    more: 0,
  });
  const parties = ({ items }) =>
    items.map((one) => [one.name, one.runs, one.refusedRuns, one.bypasses].join(" "));
  expect(parties(report.who.branches)).toEqual(["hotfix 5 3 4", "cart 10 5 0", "search 4 1 0"]);
  expect(parties(report.who.roles)).toEqual(["unattributed 15 7 4", "developer 4 2 0"]);
  expect(parties(report.who.hosts)).toEqual(["hook 12 4 4", "ci 4 3 0", "cli 3 2 0"]);

  const results = resultsIn(events);
  let savedMs = 0;
  for (const name of new Set(results.map((result) => result.name))) {
    const own = results.filter((result) => result.name === name);
    const times = own.filter(({ cached }) => !cached).map(({ duration_ms }) => duration_ms);
    savedMs += Math.round((own.length - times.length) * median(times));
    expect(report.by[name], name).toMatchObject({
      ...{ runs: own.length, refusals: own.filter(({ refusal }) => refusal).length },
      ...{ medianMs: median(times), p95Ms: p95(times), totalMs: sum(times) },
    });
  }
  expect(report.cache).toEqual({ hits: 11, results: results.length + 1, savedMs });
  const waits = recoveriesIn(results);
  expect(report.recovery).toEqual({ recovered: 3, open: 1, medianMs: median(waits), p95Ms: p95(waits) });

  // Each next step works as typed, and shows what it promises.
  expect(report.actions.map(({ kind, check }) => [kind, check])).toEqual([
    ["flaky", "shop/tests"],
    ["bypassed", undefined],
    ["late", "shop/changelog"],
  ]);
  const text = (await repo.vinaya("report")).stdout;
  for (const [at, shown] of ["shop/tests", "no-verify", "CHANGELOG.md"].entries()) {
    expect(text).toContain(`\n       ${report.actions[at].command}\n`);
    expect(await repo.sh(report.actions[at].command)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining(shown),
    });
  }
  expect(text).toMatch(/^19 runs in acme\/shop, .*: 9 refused, 4 bypasses logged\./);
  expect(text).toMatch(/Ring 1: pull request +4 +3 +3/);
  expect(text).toContain("Never ran: shop/migrations");
  expect(text).toContain("on cart: added shop/size; removed shop/style; changed shop/no-todo");

  const narrow = await reportOf(repo, "--check", "shop/no-todo", "--branch", "hotfix");
  expect([Object.keys(narrow.by), narrow.totals]).toMatchObject([
    ["shop/no-todo"],
    { refusals: 2, bypasses: 1 },
  ]);

  // The same events as an earlier build wrote them, downloaded twice, give the same figures.
  const added = ["basis", "warnings", "policy", "local_policy"];
  const older = events.map((event) =>
    JSON.stringify(event, function (key, value) {
      return added.includes(key) || (this.status && ["outcome", "refused"].includes(key)) ? undefined : value;
    }),
  );
  repo.write({
    "../from ci/a.ndjson": `${older.join("\n")}\n`,
    "../from ci/b.ndjson": `\uFEFF${older.join("\r\n")}`,
  });
  const old = await reportOf(repo, "../from ci");
  expect(old.read).toMatchObject({ events: events.length, repeated: events.length });
  for (const key of ["totals", "rings", "timeline", "cache", "flaky", "recovery", "bypasses", "who"]) {
    expect(old[key], key).toEqual(report[key]);
  }
  expect(old.policyChanges.items).toMatchObject([{ detailed: false, added: [] }]);
  expect(old.actions[0].command).toBe("vinaya log '../from ci' --check shop/tests --outcome fail");

  const folder = repo.path(".git/vinaya/events");
  const newer = { ...events[1], meta: { ...events[1].meta, schema: 2, run_id: "later" } };
  appendFileSync(
    `${folder}/${readdirSync(folder)[0]}`,
    `not ours\n${JSON.stringify(newer)}\n${older[0].slice(0, 90)}`,
  );
  const damaged = await reportOf(repo);
  expect([damaged.read, damaged.totals]).toMatchObject([{ unreadable: 2, newer: 1 }, report.totals]);
  expect(damaged.stderr).toMatch(/Skipped 2 .*\n.*1 event of a newer schema/);
});
