// What does and does not count, on real runs.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { agentHook } from "../support/agent.js";
import { finding, only, repoWith, shell } from "../support/checks.js";
import { repoOnGitHub } from "../support/judging.js";
import { tempRepo } from "../support/repo.js";
import { reportOf } from "../support/report.js";

test("a refusal is a result that stopped something", async () => {
  const repo = await repoWith({
    "t/fails": { run: "false" },
    "t/crashes": shell("exit 9"),
    "t/lacks": { run: "true", env: { ABSENT: true } },
    "t/advises": { run: "false", advisory: true },
    "t/waits": shell(`${finding({ pending: true })}; exit 1`),
    "t/warns": shell(finding({ severity: "warning" })),
    "t/after": { run: "false", stages: ["post-merge"] },
    "t/stopped": shell("kill -INT $PPID; sleep 30", { stages: ["pre-rebase"] }),
  });
  await repo.check("--all");
  await repo.vinaya("check", "--all", "--stage", "post-merge");
  expect((await repo.vinaya("check", "--all", "--stage", "pre-rebase")).exitCode).not.toBe(0);
  const { totals, by, neverFired, enoughData, actions } = await reportOf(repo);
  expect(totals).toMatchObject({ runs: 3, refusedRuns: 1, refusals: 3 });
  expect(by).toMatchObject({
    "t/fails": { refusals: 1, errors: 0 },
    "t/crashes": { refusals: 1, errors: 1 },
    "t/lacks": { refusals: 1, errors: 1, timed: 0, medianMs: null },
    "t/stopped": { runs: 0, timed: 0 },
  });
  expect(neverFired.map(({ check, remarks }) => `${check} ${remarks}`)).toEqual([
    ...["t/advises 1", "t/after 1", "t/waits 1", "t/warns 1"],
    "t/stopped 0",
  ]);
  expect([enoughData, actions]).toEqual([false, []]);
});

test("a check is not flaky when anything that it could see has changed", async () => {
  const checks = (word) => ({
    "t/definition": { run: word },
    "t/body": shell('test "$PR_BODY" = good', { env: { PR_BODY: true } }),
    "t/body-file": shell('grep -q good "$PR_BODY_FILE"', { env: { PR_BODY_FILE: true } }),
    "t/inherits": shell('test "$PR_BODY" = good', { inheritEnv: true }),
    "t/variable": shell('test "$MOOD" = good', { env: { MOOD: true } }),
    "t/forge": shell('test -e "$HOME/good"', { env: { GH_TOKEN: { optional: true } } }),
    "t/fixer": shell('test -e "$HOME/good"', { fix: true }),
    "t/message": shell('grep -q good "$HOME/message"', { stages: ["commit-msg"] }),
    "t/flaky": shell('test -e "$HOME/good"'),
  });
  const repo = await repoWith(checks("false"));
  await repo.commit({ "a.txt": "a\n" });
  const round = async (word, program) => {
    repo.write({
      "vinaya.config.yaml": stringify(only(checks(program))),
      "../home/message": word,
      [`../home/${word}`]: "",
    });
    await repo.check("--all", { env: { PR_BODY: word, MOOD: word } });
    await repo.check("t/message", "--stage", "commit-msg", "--message-file", "../home/message");
  };
  await round("bad", "false");
  await round("good", "true");
  const report = await reportOf(repo);
  for (const name of Object.keys(checks("true")))
    expect(report.by[name], name).toMatchObject({ runs: 2, refusals: 1 });
  expect(report.flaky.map(({ check }) => check)).toEqual(["t/flaky"]);
});

test("nor when only the commit's message, the branch or a file beside those that it is handed has", async () => {
  const repo = await repoWith({
    "t/message": shell("git log -1 | grep -q Good"),
    "t/branch": shell("git branch --show-current | grep -q good"),
    "t/beside": shell("test -e settings && cat {files}", { include: "*.txt" }),
  });
  await repo.commit({ "a.txt": "a\n" }, "Bad");
  for (const step of [
    "true",
    "git commit -q --amend -m Good",
    "git switch -qc good",
    "touch settings && git add . && git commit -qm Good",
  ]) {
    await repo.sh(step);
    await repo.check("--all");
  }
  const { flaky, recovery } = await reportOf(repo);
  // On the first branch, two were never mended.
  expect([flaky, recovery]).toMatchObject([[], { recovered: 2, open: 2 }]);
});

test("a label makes no check flaky, and a waiver counts once however many runs see it", async () => {
  const labelled = shell('test "$PR_LABELS" != "${PR_LABELS#*ready}"', {
    env: { PR_LABELS: { optional: true } },
  });
  const config = only({ "t/label": labelled, "t/no": { run: "false" } }, { principals: ["lead"] });
  const { repo, github } = await repoOnGitHub({ config });
  github.setConfig(config);
  github.addPullRequest({ head: "feature" });
  await repo.commit({ a: "a\n" });
  const ci = () => repo.check("--all", { env: { GITHUB_ACTIONS: "true", PR_NUMBER: "1" } });
  await ci();
  for (const label of ["ready", "vinaya/waiver:t/no"]) github.label(1, "lead", label);
  await ci();
  await ci();
  expect(repo.events().filter(({ event }) => event === "bypass")).toHaveLength(2);
  expect(await reportOf(repo)).toMatchObject({
    flaky: [],
    by: { "t/label": { runs: 3, refusals: 1 }, "t/no": { refusals: 1, advisory: 2, bypasses: 1 } },
    who: { actors: { items: [{ name: "lead", bypasses: 1 }] } },
  });
});

test("what both the agent hook and git's hooks log counts once", async () => {
  const checks = {
    "commit-body": false,
    reminders: false,
    "t/x": { run: "false", stages: ["pre-commit", "commit-msg"] },
  };
  const repo = await tempRepo({ config: only(checks, { packs: { "commit-discipline": true } }) });
  await repo.vinaya("init", "--yes");
  await repo.stage({ "a.txt": "a\n" });
  expect((await agentHook(repo, "git commit -m 'Add a file.'")).verdict).toBe("deny");
  expect((await agentHook(repo, "git -C . status")).verdict).toBe("deny");
  const skipping = "git commit --no-verify -m 'Add a file'";
  expect((await agentHook(repo, skipping)).verdict).not.toBe("deny");
  await repo.sh(skipping);
  const sha = await repo.git("rev-parse", "HEAD");
  await repo.git("commit", "--allow-empty", "-m", "Add nothing", { env: { VINAYA_CHECK_EXCLUDE: "t/x" } });
  expect(repo.events().filter(({ event }) => event === "bypass")).toHaveLength(4);

  const { totals, by, bypasses } = await reportOf(repo);
  expect(totals).toMatchObject({ runs: 5, refusedRuns: 2, refusals: 2, bypasses: 2 });
  expect(by).toMatchObject({
    "commit-subject": { refusals: 1 },
    "git-dash-c": { refusalsByRing: { hooks: 1 } },
  });
  expect(bypasses.latest.items).toMatchObject([{ check: "t/x" }, { reason: "no-verify", sha }]);
});

test("a local file is one change, however often it comes and goes, and a broken config is none", async () => {
  const repo = await repoWith({ "t/a": { run: "true" } });
  const local = stringify({ checks: { "me/own": { run: "true" } } });
  for (const text of [undefined, local, null, local, "checks: 7\n", null]) {
    if (text !== undefined) repo.write({ "vinaya.local.yaml": text });
    await repo.vinaya("check", "--all");
  }
  const { policyChanges, by, recovery } = await reportOf(repo);
  expect(policyChanges.items).toMatchObject([{ local: true, added: ["me/own"], removed: [], changed: [] }]);
  expect([by.config.refusals, recovery.open]).toEqual([1, 0]);
});
