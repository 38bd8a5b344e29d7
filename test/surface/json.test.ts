import { expect, test } from "vitest";
import { fullName } from "../../apps/cli/src/commands/help.js";
import { commandsBelow, makeProgram } from "../../apps/cli/src/commands/table.js";
import { commitOn, day } from "../audit/fixture.js";
import { project, TASK, TITLE } from "../e2e/issues.js";
import { FALSE_BODY, featureBranch, TRUE_BODY } from "../e2e/pull-requests.js";
import { BRIEF, OBJECTIVES } from "../support/briefs.js";
import { startCollector } from "../support/collector.js";
import { eventAt, ndjson } from "../support/event-lines.js";
import { tempRepo } from "../support/repo.js";
import { STATE_FILE, sessionRepo, storedSession } from "../support/session.js";
import { departures, SHAPES } from "./shapes.js";

const FORMS = Object.keys(SHAPES).filter((name) => /^[a-z]/.test(name));
const staged = [];

/** The scene must run each of its forms, and each document is held against the page. */
function scene(forms, play) {
  staged.push(...forms);
  test(`docs/json.md has the keys of ${forms.join(", ")}`, async () => {
    const played = new Set();
    await play(async (repo, form, ...args) => {
      const [command, flag] = form.split(/ (?=--)/);
      const words = [...command.split(" "), "--json", ...(flag ? [flag] : [])];
      const { stdout, stderr } = await repo.vinaya(...words, ...args);
      const { schema, data, ...rest } = JSON.parse(stdout);
      expect({ schema, rest, error: data.error }, stderr).toEqual({ schema: 1, rest: {} });
      expect.soft(departures(data, SHAPES[form]), form).toEqual([]);
      played.add(form);
      return data;
    });
    expect([...played].sort()).toEqual(forms.toSorted());
  });
}

test("the page has every command that takes --json, and a scene plays each of its forms", () => {
  const commands = commandsBelow(makeProgram())
    .filter(({ options }) => options.some(({ long }) => long === "--json"))
    .map((command) => fullName(command).replace("vinaya ", ""));
  expect(FORMS.filter((form) => !form.includes("--")).sort()).toEqual(commands.sort());
  expect(staged.toSorted()).toEqual(FORMS.toSorted());
});

test("a key that is added, dropped or given keys of its own departs from the page", () => {
  expect(departures({ branch: { name: "a" }, path: null, text: "" }, SHAPES["pr draft"])).toEqual([
    "data.body is not printed",
    "data.branch has keys that the page lacks",
    "data.text is not on the page",
  ]);
});

test("a failure is a document too", async () => {
  const repo = await tempRepo({ origin: false });
  const failures = { usage: ["install", "--jsn"], "no-terminal": ["agent", "install", "claude"] };
  for (const [code, words] of Object.entries(failures)) {
    const { stdout, exitCode } = await repo.vinaya(...words, "--json");
    const { data } = JSON.parse(stdout);
    expect([exitCode, data.error.code, ...departures(data, { error: "Problem" })]).toEqual([2, code]);
  }
});

const SCRIPT = { "bin/run.sh": "#!/bin/sh\n" };

scene(
  [
    "init",
    "migrate",
    "install",
    "upgrade",
    "doctor",
    "new check",
    "agent install",
    "agent uninstall",
    "eject",
  ],
  async (json) => {
    const files = { "lefthook.yml": "pre-commit:\n  commands:\n    lint:\n      run: 'true'\n" };
    const repo = await tempRepo({ files });
    await repo.commit(SCRIPT);
    await repo.commit({ "a.txt": "a\n" });
    expect(await json(repo, "init", "--dry-run")).toMatchObject({
      applied: false,
      replay: { rules: [{ check: "exec-bits" }] },
    });
    expect(await json(repo, "migrate", "--yes", "--no-replay")).toMatchObject({
      applied: true,
      tools: ["lefthook"],
      added: ["lefthook/lint"],
    });
    repo.write({ ".git/hooks/pre-commit": null });
    expect(await json(repo, "install")).toMatchObject({
      applied: true,
      changes: [{ path: ".git/hooks/pre-commit" }],
    });
    expect(await json(repo, "upgrade")).toMatchObject({ applied: false, changes: [] });
    await json(repo, "doctor");
    for (const call of [
      ["new check", "t/x"],
      ["agent install", "claude", "-y"],
      ["agent uninstall", "claude", "-y"],
      ["eject", "-y"],
    ])
      expect((await json(repo, ...call)).applied).toBe(true);
  },
);

scene(
  [
    ...["check", "check --plan", "check --shard", "check --compare", "verdict", "replay", "explain"],
    ...["cache status", "cache clear", "log", "log export", "log prune", "report"],
  ],
  async (json) => {
    const config = { checks: { "t/no": { run: "sh -c 'echo No; exit 1'" } } };
    const repo = await tempRepo({ config });
    await repo.commit(SCRIPT);
    await json(repo, "check", { env: { VINAYA_CHECK_EXCLUDE: "t/no" } });
    await json(repo, "check --plan", "--shard", "1/2");
    repo.write({ "../shard.json": { schema: 1, data: await json(repo, "check --shard", "1/1", "--all") } });
    await json(repo, "verdict", "../shard.json");
    expect((await json(repo, "check --compare", "main")).findings).not.toEqual([]);
    expect((await json(repo, "replay", "main..")).commits).toHaveLength(1);
    await json(repo, "explain", "usage");
    await json(repo, "cache status");
    await json(repo, "cache clear");
    await json(repo, "log");
    expect((await json(repo, "report")).bypasses.latest.items).toHaveLength(1);
    const collector = await startCollector();
    await json(repo, "log export", "--otlp", { env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url } });
    await json(repo, "log prune", "--older-than", "now");
  },
);

scene(
  ["test", "commit", "commit summary", "commit --abandon", "commit grant", "commit revoke"],
  async (json) => {
    const repo = await tempRepo();
    repo.write({ "a.txt": "a\n" });
    await json(repo, "test", "--path", "a.txt", "--", "true");
    const message = ["--type", "feat", "-t", "Add a", "--change", "Adds a.", "--from-runs", "--", "a.txt"];
    expect((await json(repo, "commit", "--dry-run", ...message)).diff).toContain("+a");
    await json(repo, "commit", "-y", ...message);
    const { commits } = await json(repo, "commit summary", "--invoked-from", ".");
    expect(commits).toMatchObject([{ verification: [{ evidence: "recorded" }] }]);
    for (const form of ["commit --abandon", "commit grant", "commit revoke"]) await json(repo, form);
  },
);

scene(["pr draft", "pr create", "pr edit", "pr report"], async (json) => {
  const { repo } = await featureBranch();
  await json(repo, "pr draft");
  expect((await json(repo, "pr create", "-t", "Tax", "-b", TRUE_BODY)).written).toBe(true);
  expect((await json(repo, "pr edit", "#1", "-b", FALSE_BODY)).checks).toHaveLength(1);
  expect((await json(repo, "pr report")).evidence.block).toBeDefined();
});

scene(["issue create", "issue edit", "issue brief"], async (json) => {
  const { repo, github } = await project();
  github.setConfig({ principals: ["Marta"] });
  await json(repo, "issue create", "-t", TITLE, "-b", TASK);
  await json(repo, "issue edit", "1", "-t", `${TITLE} soon`);
  github.addIssue({ number: 31, body: OBJECTIVES });
  expect((await json(repo, "issue brief", "31", "-b", BRIEF)).written).toBe(true);
});

scene(["session start", "session status", "session review", "session note", "session end"], async (json) => {
  const { repo } = await sessionRepo();
  await json(repo, "session start", "--issue", "1");
  const at = new Date().toISOString();
  const violation = {
    id: "0a1b2c3d",
    code: "secret",
    level: 4,
    open: true,
    message: "Bad.",
    hint: "Mend it.",
    at,
  };
  repo.write({ [STATE_FILE]: { ...storedSession(repo), violations: [violation] } });
  await json(repo, "session review", "0a1b2c3d", "--reason", "It is a sample.");
  await json(repo, "session note", "Retried.");
  expect((await json(repo, "session status")).violations).toMatchObject([{ open: false }]);
  expect(await json(repo, "session end", "--next", "Rest.")).toMatchObject({ done: true });
  expect((await json(repo, "session start", "--issue", "1")).previous.nextSteps).toEqual(["Rest."]);
});

scene(
  ["memory add", "memory index", "memory recall", "memory verify", "memory pr-body", "memory scan"],
  async (json) => {
    const { repo, github } = await featureBranch();
    github.addPullRequest({
      state: "merged",
      endedAt: day(1),
      body: "## Memory\n\n### Decision\n\nRetry.\n\nDecision: Retry.\n",
    });
    await json(repo, "memory add", "retry", "--type", "gotcha", "--description", "Retry", "-b", "Always.");
    await json(repo, "memory index", "--validate-only");
    await repo.git("add", "-A");
    await repo.commit({}, "Retry\n\nDecision: add jitter");
    expect(await json(repo, "memory recall")).toMatchObject({ store: [{}], commits: [{}], prs: [{}] });
    await json(repo, "memory verify");
    await json(repo, "memory pr-body", "-B", "main", { input: "Retries.\n" });
    repo.write({ "../terms": "Falcon\n" });
    const scanned = await json(repo, "memory scan", "--denylist", "../terms", { input: "falcon\n" });
    expect(scanned.findings).toHaveLength(1);
  },
);

scene(
  [
    ...["discipline disable", "discipline lock", "discipline status", "discipline unlock"],
    ...["discipline enable", "discipline rules", "discipline mark-rebased", "audit"],
  ],
  async (json) => {
    const { repo, github } = await featureBranch({
      config: { packs: { "commit-discipline": true } },
      files: { ".vinaya/doc-owners": "gone/** README.md\n" },
    });
    await commitOn(repo, 9, { "long.txt": "line\n".repeat(9) });
    await repo.git("push", "-q", "origin", "HEAD:task/issue-7");
    github.addPullRequest({ state: "merged", head: "task/issue-7", endedAt: day(1) });
    const bypass = {
      event: "bypass",
      reason: "no-verify",
      mechanism: "flag",
      subject: { branch: "feature" },
    };
    repo.write({ ".git/vinaya/events/2024-01.ndjson": ndjson(eventAt(Date.parse(day(2)), bypass)) });
    const audits = ["direct-push", "dead-branches", "doc-drift", "no-body", "commits", "bypasses"];
    expect(
      await json(repo, "audit", "--dry-run", ...audits, { env: { VINAYA_AUDIT_POLL_MS: "0" } }),
    ).toMatchObject({
      deadBranchAudit: { findings: [{}] },
      docDrift: { findings: [{}] },
      bypasses: { events: [{}] },
    });

    await json(repo, "discipline disable", "--session", "s1");
    await json(repo, "discipline lock", "Release");
    expect(await json(repo, "discipline status")).toMatchObject({ sentinels: [{}], lock: {} });
    await json(repo, "discipline unlock");
    await json(repo, "discipline enable", "--global");
    await json(repo, "discipline rules");
    expect((await json(repo, "discipline mark-rebased", "origin/main..HEAD")).marked).not.toEqual([]);
  },
);
