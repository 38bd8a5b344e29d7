import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { takeLock } from "../../apps/cli/src/system/lock.js";
import { repoWith } from "../support/checks.js";
import { startCollector } from "../support/collector.js";
import { eventAt, logged, ndjson } from "../support/event-lines.js";
import { emptyRepo, vinayaBin } from "../support/repo.js";

const LOG = ".git/vinaya/events";
const MONTH = `${LOG}/${new Date().toISOString().slice(0, 7)}.ndjson`;
const old = eventAt("2020-01-05");

async function prune(repo, ...flags) {
  const { exitCode, stdout } = await repo.vinaya("log", "prune", "--json", ...flags);
  return { ...JSON.parse(stdout).data, exitCode };
}

/** Runs the command with `action` done just before its first call of `fs[call]` that concerns the log. */
function interrupted(repo, call, action, ...args) {
  const preload = join(repo.sandbox, "interrupt.cjs");
  repo.at(repo.sandbox).write({
    "interrupt.cjs": `const fs = require("node:fs"), { openSync } = fs, real = fs.${call}, logs = new Set();
      const isLog = (file) => logs.has(file) || String(file).endsWith(".ndjson");
      fs.${call} = (...args) => { if (isLog(args[0])) { fs.${call} = real; ${action}; } return real(...args); };
      fs.openSync = (...args) => { const opened = openSync(...args); logs[isLog(args[0]) ? "add" : "delete"](opened); return opened; };`,
  });
  return repo.run(process.execPath, "--require", preload, vinayaBin, ...args);
}

function running(...args) {
  return `require("node:child_process").execFileSync(process.execPath, ${JSON.stringify([vinayaBin, ...args])})`;
}

test("old events go, and later ones, newer schemas and other files stay", async () => {
  const repo = await emptyRepo();
  const [newer, later] = [
    eventAt("2020-02-01", { meta: { schema: 2 } }),
    eventAt("2020-03-20", { pad: "x".repeat(3e6) }),
  ];
  const files = {
    [`${LOG}/2020-01.ndjson`]: ndjson(old, "torn"),
    [`${LOG}/2020-02.ndjson`]: ndjson(newer, eventAt("2020-02-02")),
    [`${LOG}/2020-03.ndjson`]: ndjson(later, eventAt("2020-03-02"), "torn", later),
    [`${LOG}/mine.ndjson`]: ndjson(old),
  };
  repo.write(files);
  expect(await prune(repo)).toMatchObject({ exitCode: 2, error: { code: "usage" } });
  for (const age of ["6m", "last friday", "2920-03-10"])
    expect((await prune(repo, "--older-than", age)).error.code).toBe("bad-date");
  const dry = await repo.vinaya("log", "prune", "--older-than", "2020-03-10", "--dry-run");
  expect(dry.stdout).toContain("Would remove 3 events and 1 unreadable line from before 2020-03-10 00:00:00");
  for (const [file, text] of Object.entries(files)) expect(repo.read(file)).toBe(text);

  const done = await prune(repo, "--older-than", "2020-03-10");
  expect(done).toMatchObject({
    exitCode: 0,
    removed: { events: 3, unreadable: 1 },
    kept: { newer: 1, unsent: 0 },
  });
  const left = readdirSync(repo.path(LOG)).filter((name) => name.endsWith(".ndjson"));
  expect(left.map((name) => repo.read(`${LOG}/${name}`))).toEqual([
    ndjson(newer),
    ndjson(later, "torn", later),
    ndjson(old),
  ]);
});

test("what a collector lacks stays, until it is sent, the collector is forgotten or that is waived", async () => {
  const repo = await repoWith({ "t/a": { run: "true" } });
  const collector = await startCollector();
  const runAndExport = async (path) => {
    await repo.check("--all");
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.url}/${path}` };
    return (await repo.vinaya("log", "export", "--otlp", { env })).exitCode;
  };
  expect(await runAndExport("former")).toBe(0);
  expect(await runAndExport("present")).toBe(0);
  const { stdout } = await repo.vinaya("log", "prune", "--older-than", "now");
  expect(stdout).toMatch(/^Removed 1 event .*\nKept 1 event /);
  await repo.sh(stdout.split("forget it: ")[1]);

  collector.answer = () => ({ status: 401 });
  expect(await runAndExport("present")).toBe(3);
  const unsent = (await logged(repo)).events.slice(1);
  const kept = await repo.vinaya("log", "prune", "--older-than", "now");
  expect(kept.stdout).toMatch(/^Removed 1 event .*\nKept 1 event .* vinaya log export --otlp$/);
  expect((await logged(repo)).events).toEqual(unsent);
  await prune(repo, "--older-than", "now", "--include-unsent");
  expect(repo.exists(MONTH)).toBe(false);
});

test("a kill at any step loses nothing, and the next prune finishes the work", async () => {
  const repo = await emptyRepo();
  const recent = eventAt(Date.now());
  for (const call of ["writeSync", "rmSync"]) {
    repo.write({ [MONTH]: ndjson(old, recent) });
    const killed = await interrupted(
      repo,
      call,
      'process.kill(process.pid, "SIGKILL")',
      "log",
      "prune",
      "--older-than",
      "1d",
    );
    expect(killed.signal).toBe("SIGKILL");
    expect((await logged(repo)).events).toEqual([old, recent]);
    expect((await prune(repo, "--older-than", "1d")).removed.events).toBe(1);
    expect((await logged(repo)).events).toEqual([recent]);
    expect(readdirSync(repo.path(LOG)).filter((name) => name.endsWith(".ndjson"))).toHaveLength(1);
  }
});

test("a run that logs during a prune loses nothing, whichever of them is overtaken", async () => {
  const repo = await repoWith({ "t/a": { run: "true" } });
  const [pruning, checking] = [
    ["log", "prune", "--older-than", "1d"],
    ["check", "--all"],
  ];
  const rows = [
    ["renameSync", checking, pruning],
    ["writeSync", checking, pruning],
    ["writeSync", pruning, checking],
  ];
  for (const [call, inner, outer] of rows) {
    repo.write({ [MONTH]: ndjson(old, eventAt(Date.now())) });
    expect((await interrupted(repo, call, running(...inner), ...outer)).exitCode).toBe(0);
    expect((await logged(repo)).events.map(({ event }) => event)).toEqual(["checked", "summary"]);
  }
});

test("a second prune gives way to the first", async () => {
  const repo = await emptyRepo();
  repo.write({ [MONTH]: ndjson(old) });
  await takeLock(repo.path(`${LOG}/.pruning`), 0);
  expect((await prune(repo, "--older-than", "1d")).error.code).toBe("log-busy");
  expect(repo.read(MONTH)).toBe(ndjson(old));
});
