// Each folder in stored/ holds what that release wrote, and is never edited. Its event log is cut to one line of
// each kind, and the journal's host is made up.
import { cpSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { digest } from "../../apps/cli/src/system/digest.js";
import { OBJECTIVES } from "../support/briefs.js";
import { startCollector } from "../support/collector.js";
import { startGitHub } from "../support/github/index.js";
import { emptyRepo, projectRoot } from "../support/repo.js";
import { COMMIT_COUNT, COMMIT_PAST_HOOKS, COUNT, DATED, RAISE, START } from "./stored-history.js";

const SAMPLES = join(projectRoot, "test/surface/stored/0.1");
const OWN = ".git/vinaya";
const CONTEXT = ".claude/session-context";
const STATE = "../home/.local/state/vinaya";
const EXPORTED_TO = "http://127.0.0.1:39733/v1/logs";

const sample = (file) => readFileSync(join(SAMPLES, file), "utf8");

/** The clone as the release left it: a locked session, a failed `vinaya commit`, and no hook switched on. */
async function storedClone() {
  const repo = await emptyRepo();
  const place = (from, to) => cpSync(join(SAMPLES, from), repo.path(to), { recursive: true });
  place("committed", ".");
  const history = [START, COUNT, COMMIT_COUNT, "git push -qu origin cart", COMMIT_PAST_HOOKS, RAISE];
  expect((await repo.sh(history.join("\n"), { env: DATED })).stderr).toBe("");
  for (const [from, to] of Object.entries({ git: OWN, context: CONTEXT, state: STATE, shards: "../shards" }))
    place(from, to);

  const only = (folder) => `${folder}/${readdirSync(repo.path(folder))[0]}`;
  const edit = (file, from, to) => repo.write({ [file]: repo.read(file).replace(from, to) });
  const data = async (...args) => JSON.parse((await repo.vinaya(...args)).stdout).data;
  // What depends on the clone's place, or on the clock.
  const reminder = only(`${OWN}/reminders`);
  const here = reminder.replace(/\w{8}-/, `${digest(repo.dir).slice(0, 8)}-`);
  renameSync(repo.path(reminder), repo.path(here));
  edit(only(`${OWN}/grants`), /(?<="at":)\d+/, Date.now());
  edit(only(`${OWN}/journal`), /(?<="since":)\d+/, 0);
  return { repo, only, edit, data };
}

/** A collector at another address, which inherits the record of what was sent. */
async function inheritingCollector(repo) {
  const collector = await startCollector();
  const folder = `${OWN}/otlp/${digest(`${collector.url}/v1/logs`)}`;
  renameSync(repo.path(`${OWN}/otlp/${digest(EXPORTED_TO)}`), repo.path(folder));
  repo.env.OTEL_EXPORTER_OTLP_ENDPOINT = collector.url;
  return { collector, folder };
}

async function forgeFor(repo) {
  const forge = await startGitHub({ origin: join(repo.sandbox, "origin.git") });
  forge.addIssue({ title: "Show a count on the cart" });
  Object.assign(repo.env, forge.env);
  return forge;
}

test("the log, its export, the cache, the switches, a draft and the shards' reports open", async () => {
  const { repo, only, data } = await storedClone();
  const lines = repo
    .read(only(`${OWN}/events`))
    .trimEnd()
    .split("\n");
  const log = await data("log", "--no-limit", "--json");
  expect(log.read).toEqual({ events: lines.length, repeated: 0, unreadable: 0, newer: 0 });
  expect(log.events).toEqual(expect.arrayContaining(lines.map((line) => JSON.parse(line))));
  expect(log.events.find(({ event }) => event === "checked")).toMatchObject({
    check: "no-bypass",
    outcome: "fail",
  });

  const { collector } = await inheritingCollector(repo);
  await repo.vinaya("log", "export", "--otlp");
  expect(collector.records.map(({ eventName }) => eventName.replace("vinaya.", "")).join(" ")).toBe(
    "session.note session.context-saved gate.bypass session.violation commit.granted gate.checked commit.failed discipline.locked discipline.disabled",
  );

  expect((await data("cache", "status", "--json")).results.passes).toBe(76);
  expect(await data("discipline", "status", "--session", "s1", "--json")).toMatchObject({
    disabled: true,
    lock: { reason: "Release at noon" },
    slot: 5,
  });
  await repo.git("config", "branch.cart.vinayaDraft", /([\w-]+)\.md$/.exec(only(`${OWN}/drafts`))[1]);
  expect((await repo.vinaya("pr", "draft")).stdout).toBe(
    "Doc-unchanged: docs/tax.md - the rate is as it was",
  );
  await repo.git("reset", "-q", "--hard", "HEAD~");
  expect((await data("verdict", "../shards", "--json")).checks).toMatchObject([
    { name: "exec-bits", status: "pass", durationMs: 18 },
    { name: "shop/syntax", status: "pass", durationMs: 217 },
  ]);
});

test("the config, the doc owners, the memory, a journal and the install records open", async () => {
  const { repo, data } = await storedClone();
  expect((await data("check", "shop/syntax", "memory-pr", "--plan", "--json")).checks).toMatchObject([
    { name: "memory-pr" },
    { name: "shop/syntax", source: "vinaya.config.yaml", files: ["cart.js"] },
  ]);
  expect(await data("memory", "recall", "--no-pr", "--json")).toMatchObject({
    store: [
      {
        name: "round-last",
        type: "gotcha",
        description: "Round the total, never a line",
        body: "Rounded lines add up to a cent more than the invoice.",
      },
    ],
    commits: [{ subject: "Count the items in the cart", decision: ["count lines, not pieces"] }],
  });

  repo.write({ [`${OWN}/git-discipline-deny`]: null });
  // The journal names the blob that a killed fixer's file had.
  await repo.stage({ "tax.js": "export const rate = 0.25;\n" });
  repo.write({ "tax.js": "torn\n" });
  const { by, data: judged } = await repo.check("doc-coverage", "memory-store", "--staged");
  expect(by["memory-store"]).toMatchObject({ status: "pass", errors: [] });
  expect(by["doc-coverage"].errors).toMatchObject([
    { code: "doc-not-updated", message: expect.stringContaining("docs/tax.md") },
  ]);
  await repo.sh(/git cat-file blob .*/.exec(judged.runs[0].notes.join("\n"))[0]);
  expect(repo.read("tax.js")).toBe("export const rate = 0.25;\n");

  await repo.vinaya("eject", "--yes");
  expect(readdirSync(repo.path(".vinaya"))).toEqual(["doc-owners"]);
  expect([".github", ".claude/settings.json"].filter((path) => repo.exists(path))).toEqual([]);
  expect(JSON.parse(repo.read("package.json")).scripts).toBeUndefined();
  expect(repo.read("vinaya.config.yaml")).toBe(
    sample("committed/vinaya.config.yaml").replace("  agent-guard: true\n", ""),
  );
});

test("a session opens with its notes, receipts, lock and queue, and so does a failed commit", async () => {
  const { repo, edit, data } = await storedClone();
  const forge = await forgeFor(repo);
  const [count, limit] = (await repo.git("rev-parse", "HEAD~", "HEAD")).split("\n");
  // Now only its stamp says that the first commit went through pre-push.
  edit(`${OWN}/sessions/main.json`, '"pushed":true', '"pushed":false');
  const status = await data("session", "status", "--json");
  expect(status).toMatchObject({
    phase: "active",
    locked: true,
    issues: [{ number: 1, title: "Show a count on the cart", state: "open" }],
    commits: [
      { sha: count, tested: true, pushed: true },
      { sha: limit, tested: false, pushed: false },
    ],
    violations: [{ code: "hook-bypass", level: 4, open: true, commit: limit }],
    queued: 2,
  });

  // With the state gone, the next session has the report and the context file to go by.
  const state = repo.read(`${OWN}/sessions/main.json`);
  repo.write({ [`${OWN}/sessions/main.json`]: null });
  await repo.vinaya("install");
  expect(await data("session", "start", "--issue", "1", "--json")).toMatchObject({
    locked: true,
    findings: [
      { code: "session-damaged" },
      { code: "session-locked", message: expect.stringContaining("Limit the cart") },
    ],
    previous: {
      objectives: ["Show the count on the badge"],
      files: ["cart.js"],
      nextSteps: ["Ask about the limit"],
    },
  });
  repo.write({
    [`${OWN}/sessions/main.json`]: state,
    ".git/hooks": null,
    [`${OWN}/git-discipline-deny`]: null,
  });

  await repo.vinaya("session", "review", limit.slice(0, 8), "--reason", "Mine");
  expect(forge.commentsOn(1).map(({ body }) => body)).toEqual(
    ["Ask about the limit", "Level 4 violation", "was reviewed"].map((text) => expect.stringContaining(text)),
  );
  // Without the stored grant, this would be refused for want of approval.
  expect(await data("commit", "--resume", "--json")).toMatchObject({
    status: "committed",
    paths: ["limit.js"],
  });
  expect(await repo.git("log", "-1", "--format=%B")).toBe("Raise the limit to nine\n");

  await repo.stage({ "a.txt": "<<<<<<< ours\n" });
  repo.write({ "../message": "Quote a conflict\n", [`${OWN}/sessions`]: null });
  const granted = await repo.check("conflict-markers", "--local", "--message-file", "../message", {
    env: { VINAYA_HOST: "hook" },
  });
  expect(granted).toMatchObject({ exitCode: 0, errors: [{ severity: "warning", file: "a.txt" }] });
});

test("what was left on the forge opens", async () => {
  const { repo } = await storedClone();
  const forge = await forgeFor(repo);
  await repo.git("reset", "-q", "--hard", "HEAD~");
  const pull = forge.addPullRequest({ head: "cart", body: sample("forge/pull-request.md") });
  forge.comment({ on: "pull", number: pull.number }, "marta", sample("forge/body-hash.md"));
  const judge = async () => {
    const { checks } = await repo.check("pr-body-frozen", "evidence-fresh", "memory-pr", {
      env: { PR_NUMBER: String(pull.number) },
    });
    return checks
      .map(({ name, status, errors }) => [name, status, ...errors.map(({ code }) => code)].join(" "))
      .sort();
  };
  expect(await judge()).toEqual(["evidence-fresh pass", "memory-pr pass", "pr-body-frozen pass"]);
  pull.body = pull.body.replace("a number", "a dot").replace("1\t0\tcart.js", "2\t0\tcart.js");
  expect(await judge()).toEqual([
    "evidence-fresh fail evidence-differs",
    "memory-pr pass",
    "pr-body-frozen fail body-changed",
  ]);

  forge.addIssue({ number: 31, title: "Retry jobs", body: OBJECTIVES });
  const brief = forge.comment({ on: "issue", number: 31 }, "marta", sample("forge/brief.md"));
  await repo.git("switch", "-qc", "task/issue-31");
  const briefFaults = async () =>
    (await repo.check("brief-shape", { env: { PR_BODY: "Closes #31" } })).errors;
  expect(await briefFaults()).toEqual([]);
  brief.body = brief.body.replace("count the tries", "try for ever");
  expect(await briefFaults()).toMatchObject([{ message: expect.stringContaining("does not have the hash") }]);
});

test("a later format is refused or passed over, and left as it is", async () => {
  const { repo, only, edit } = await storedClone();
  /** Runs the command while the file has version 2. */
  const withLater = async (file, ...args) => {
    const before = repo.read(file);
    edit(file, /(?<=(?:schema|version)"?: ?|vinaya-session v)1/g, "2");
    const later = repo.read(file);
    const { exitCode, all } = await repo.vinaya(...args);
    expect(repo.read(file), file).toBe(later);
    repo.write({ [file]: before });
    return `${exitCode} ${all}`;
  };
  const { folder } = await inheritingCollector(repo);
  const staged = await repo.git("write-tree");
  const add = "memory add round-last --type gotcha --description New --body New --replace";
  for (const [file, command, said] of [
    [only(`${OWN}/events`), "log prune --older-than now", /^0 .*21 events of a newer schema/s],
    ["vinaya.config.yaml", "check --all --worktree", /^2 .*format version 2.*config-newer/s],
    [".vinaya/managed.json", "upgrade --yes", /^2 .*format version 2/],
    [".vinaya/agent/installed.json", "agent uninstall claude --yes", /^2 .*format version 2/],
    ["docs/memory/round-last.md", add, /^2 .*schema is not 1/s],
    ["docs/memory/round-last.md", "memory index", /^4 .*schema is not 1/],
    [`${folder}/sent-1.json`, "log export --otlp", /^[12] .*A later version of Vinaya wrote/s],
    [`${OWN}/sessions/main.json`, "session note Hello", /^2 .*newer version of Vinaya/],
    [only(CONTEXT), "session note Hello", /^0 .*context-newer/s],
    ["../shards/1.json", "verdict ../shards", /^2 .*a format that this version of Vinaya does not read/],
    [`${OWN}/commit-attempt.json`, "commit --resume", /^1 .*newer Vinaya/],
    [
      only(`${OWN}/receipts/${staged}`),
      "commit -m Raise -- limit.js",
      /^1 .*newer Vinaya, and may record a failed run/s,
    ],
    [`${OWN}/git-discipline-deny`, "commit -m Raise -- limit.js", /^1 .*git-locked/s],
  ])
    expect.soft(await withLater(file, ...command.split(" ")), command).toMatch(said);
});

test("a later record that has to make room is kept beside the new one", async () => {
  const { repo, only, edit } = await storedClone();
  const [grant, report] = [`${OWN}/commit-grant.json`, only(`${OWN}/sessions/reports/main`)];
  const later = [grant, report].map((file) => {
    edit(file, '"schema":1', '"schema":2');
    return repo.read(file);
  });
  await repo.vinaya("commit", "grant");
  await repo.vinaya("session", "review", /(\w{8})\.json$/.exec(report)[1], "--reason", "Mine");
  expect([grant, report].map((file) => repo.read(`${file}.schema-2`))).toEqual(later);
  expect(JSON.parse(repo.read(report))).toMatchObject({ schema: 1, violation: { open: false } });
});
