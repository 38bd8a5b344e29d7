import { appendFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { finding, repoWith, shell } from "../support/checks.js";
import { COMMIT } from "../support/repo.js";

const digest = expect.stringMatching(/^[0-9a-f]{32}$/);

test("a run logs each check that did not pass, then one summary, and no text of the user's", async () => {
  const repo = await repoWith(
    {
      "t/a": { run: "true" },
      "t/b": { run: "true" },
      "t/bad": shell(`echo "$SECRET"; ${finding({ code: "wrong", message: "private words" })}`, {
        env: { SECRET: true },
      }),
      "t/skip": { run: "true", scope: "full" },
    },
    { branch: "task/issue-41" },
  );
  const env = {
    SECRET: "hunter2",
    PR_BODY: "private body",
    VINAYA_HOST: "hook",
    VINAYA_RUN_ID: "run.7",
    VINAYA_REPO: "acme/store",
  };
  await repo.check("--all", ...COMMIT, { env });
  const meta = {
    schema: 1,
    ts: expect.stringMatching(/^\d{4}-.*Z$/),
    run_id: "run.7",
    repo: "acme/store",
    host: "hook",
    stage: "pre-commit",
  };
  const subject = {
    issue: 41,
    sha: await repo.git("rev-parse", "HEAD"),
    branch: "task/issue-41",
    role: "unattributed",
  };
  const events = repo.events();
  expect(events).toMatchObject([
    {
      ...{
        meta: { ...meta, seq: 0 },
        subject,
        kind: "gate",
        event: "checked",
        check: "t/bad",
        outcome: "fail",
        reason: "errors:1",
      },
      ...{
        check_version: digest,
        policy_version: digest,
        input_fingerprint: digest,
        payload: { codes: ["wrong"] },
      },
    },
    {
      meta: { seq: 1 },
      event: "summary",
      ran: 3,
      passed: 2,
      failed: 1,
      skipped: 1,
      failed_checks: ["t/bad"],
    },
  ]);
  expect(events[1].payload.checks.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "t/a pass",
    "t/b pass",
    "t/bad fail",
  ]);
  expect(JSON.stringify(events)).not.toMatch(/hunter2|private/);
  expect(readdirSync(repo.path(".git/vinaya/events"))).toEqual([`${events[0].meta.ts.slice(0, 7)}.ndjson`]);
});

test("the envelope takes what is valid from the environment", async () => {
  const repo = await repoWith({});
  await repo.check("--all", { env: { VINAYA_RUN_ID: "no spaces", VINAYA_HOST: "moon" } });
  await repo.check("--all", {
    env: { GITHUB_ACTIONS: "true", VINAYA_TASK: "9", VINAYA_ROLE: "reviewer", PR_NUMBER: "3" },
  });
  expect(repo.events()).toMatchObject([
    {
      meta: { run_id: expect.stringMatching(/^[0-9a-f-]{36}$/), host: "cli", repo: null },
      subject: { issue: null },
    },
    { meta: { host: "ci", stage: "ci" }, subject: { issue: 9, role: "reviewer", pr: 3 } },
  ]);
});

test("the fingerprint follows the selected content, and not the commit", async () => {
  const repo = await repoWith({ "t/x": { run: "false {files}", include: "*.txt" } });
  for (const files of [{ "a.txt": "1" }, { "b.js": "" }, { "a.txt": "2" }]) {
    await repo.commit(files);
    await repo.check("--all");
  }
  const [first, second, third] = repo.events().flatMap((event) => event.input_fingerprint ?? []);
  expect(second).toBe(first);
  expect(third).not.toBe(first);
});

test("an exclusion is logged as a bypass", async () => {
  const repo = await repoWith({ "t/x": { run: "false" } });
  await repo.check("--all", { env: { VINAYA_CHECK_EXCLUDE: "t/x" } });
  expect(repo.events()).toMatchObject([
    { event: "bypass", check: "t/x" },
    { event: "summary", skipped: 1 },
  ]);
});

test("runs at the same moment, in any worktree, leave whole lines in one log", async () => {
  const repo = await repoWith({ "t/x": { run: "false" } });
  await repo.git("worktree", "add", "-q", "../other");
  const trees = [repo, repo.at(repo.path("../other"))];
  await Promise.all([...trees, ...trees, ...trees].map((tree) => tree.check("--all")));
  expect(repo.events()).toHaveLength(12);
});

test("logs can be moved or switched off, and one that cannot be written changes no verdict", async () => {
  const repo = await repoWith({ "t/x": { run: "true" } }, { config: { logs: { folder: "../logs" } } });
  await repo.check("--all");
  const [file] = readdirSync(repo.path("../logs"));
  appendFileSync(repo.path(`../logs/${file}`), '{"torn');
  await repo.check("--all");
  expect(JSON.parse(repo.read(`../logs/${file}`).split("\n")[2]).event).toBe("summary");

  repo.write({ "vinaya.config.yaml": "logs: { folder: README.md/below }" });
  expect(await repo.vinaya("check", "--all")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("not logged"),
  });
  repo.write({ "vinaya.config.yaml": "logs: false" });
  await repo.check("--all");
  expect(repo.events()).toEqual([]);
});
