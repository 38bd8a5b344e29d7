import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { startedScripts } from "../../apps/cli/src/gate/command/started-scripts.js";
import { resolvePolicy } from "../../apps/cli/src/policy/resolve.js";
import { weakenings } from "../../apps/cli/src/policy/weakenings.js";
import { globMatcher } from "../../checks/kit/index.js";
import { only } from "../support/checks.js";
import { repoOnGitHub } from "../support/judging.js";

const principals = ["Lead"];
const CI = { GITHUB_ACTIONS: "true", PR_NUMBER: "1" };
const QUEUE = {
  GITHUB_ACTIONS: "true",
  GITHUB_EVENT_NAME: "merge_group",
  PR_NUMBER: "",
  BRANCH: `refs/heads/gh-readonly-queue/main/pr-1-${"a".repeat(40)}`,
};

async function openPullRequest(config, files = {}) {
  const { repo, github } = await repoOnGitHub({ config, files });
  github.setConfig(config);
  github.addPullRequest({ head: "feature" });
  return { repo, github, ci: (env = CI, ...flags) => repo.check("--all", "--diff-only", ...flags, { env }) };
}

test("a principal's label waives one check, on the pull request and in the queue", async () => {
  const checks = {
    "t/a": { run: "false" },
    "t/b": { run: "test ! -e b" },
    "t/c": { run: "false", skipWhen: { branch: "feature" } },
  };
  const { repo, github, ci } = await openPullRequest(only(checks, { principals }));
  await repo.commit({ a: "a\n" });
  expect((await ci()).exitCode).toBe(1);

  github.label(1, "author", "vinaya/waiver:t/a");
  const untrusted = await ci();
  expect([untrusted.exitCode, untrusted.codes]).toEqual([1, ["check-failed", "waiver-unverified"]]);

  github.unlabel(1, "lead", "Vinaya/Waiver:t/a");
  github.label(1, "lead", "Vinaya/Waiver:t/a");
  const waived = await ci();
  expect([waived.exitCode, waived.by["t/a"].advisory, waived.codes]).toEqual([
    0,
    true,
    ["check-failed", "check-waived"],
  ]);
  expect(repo.events().filter(({ event }) => event === "bypass")).toMatchObject([
    { check: "t/a", reason: "waiver", actor: "lead" },
  ]);
  const queued = await ci(QUEUE);
  expect([queued.exitCode, queued.by["t/c"].skipReason]).toEqual([0, "skip-when"]);

  github.fail({ on: "issues/list-events-for-timeline", status: 403 });
  expect((await ci()).exitCode).toBe(1);
  github.fail({ status: 403 });
  expect((await ci(QUEUE)).codes).toEqual(["check-failed", "waiver-unverified"]);
  github.heal();

  await repo.commit({ b: "b\n" });
  const other = await ci(CI, "--fail-fast", "--parallel", "1");
  expect([other.exitCode, other.by["t/b"].status]).toEqual([1, "fail"]);
});

test("a pull request cannot switch off its own gate, or make its author a principal", async () => {
  const checks = { "t/lint": { run: "tools/lint" }, "t/test": { run: "false" } };
  const files = {
    "tools/lint": { script: "#!/bin/sh\nexit 1\n" },
    ".vinaya/doc-owners": "src/ README.md\ndb/ README.md\n",
  };
  const { repo, github, ci } = await openPullRequest(only(checks, { principals }), files);
  await repo.commit({
    "vinaya.config.yaml": stringify(only({ ...checks, "t/test": false }, { principals: ["lead", "author"] })),
    "tools/lint": { script: "#!/bin/sh\n" },
    ".vinaya/doc-owners": "\uFEFF# Docs\r\n\r\nsrc/   ./README.md#api\r\n",
  });
  github.label(1, "author", "vinaya/waiver:policy");
  const refused = await ci({ ...CI, VINAYA_CHECK_EXCLUDE: "policy" });
  expect(refused.exitCode).toBe(1);
  expect(
    refused.by.policy.errors.filter(({ severity }) => severity === "error").map(({ message }) => message),
  ).toEqual([
    "This change switches off t/test.",
    "This change changes the principals.",
    "This change edits tools/lint, which t/lint runs.",
    "This change removes the binding of db/ to README.md.",
  ]);
  expect((await ci({})).by.policy).toBeUndefined();

  github.unlabel(1, "lead", "vinaya/waiver:policy");
  github.label(1, "lead", "vinaya/waiver:policy");
  expect((await ci()).exitCode).toBe(0);
  expect(repo.events().at(-3)).toMatchObject({ event: "bypass", check: "policy" });
  github.fail({ status: 500 });
  expect((await ci()).exitCode).toBe(1);
});

test("with no principals a weaker policy warns, and a stricter one is never mentioned", async () => {
  const { repo, ci } = await openPullRequest(only({ "t/a": { run: "true" } }));
  await repo.commit({
    "vinaya.config.yaml": stringify(only({ "t/b": { run: "true" }, "t/a": { run: "true" } })),
  });
  expect((await ci()).by.policy).toBeUndefined();
  await repo.commit({ "vinaya.config.yaml": null });
  const deleted = await ci();
  expect([deleted.exitCode, deleted.by.policy.errors]).toMatchObject([
    0,
    [{ severity: "warning", message: "This change removes t/a." }],
  ]);
});

test("the change that brings Vinaya in has nothing to weaken", async () => {
  const { repo } = await repoOnGitHub({});
  await repo.commit({ "vinaya.config.yaml": stringify(only({})) });
  expect((await repo.check("--all", { env: CI })).checks).toEqual([]);
});

const check = (fields) => ({
  checks: { "t/soft": { run: "x", advisory: true }, "t/a": { run: "x", ...fields } },
});
const pack = (options) => ({ packs: { "pull-request": options } });
const compare = (before, after) => weakenings(resolvePolicy(before).policy, resolvePolicy(after).policy);

test.each([
  [check({}), check({ include: "*.ts" }), "narrows the include"],
  [check({ include: ["*.ts", "*.js"] }), check({ include: "*.ts" }), "narrows the include"],
  [
    check({ include: ["*.js", "*.ts", "!gen/"] }),
    check({ include: ["*.ts", "!gen/"] }),
    "narrows the include",
  ],
  [check({ include: "*.ts" }), check({ include: ["*.ts", "!gen/"] }), "narrows the include"],
  [pack({ sections: ["a", "b"] }), pack({ sections: "a" }), "sections"],
  [check({}), check({ exclude: "src/" }), "widens the exclude"],
  [{}, { defaults: { exclude: "**" } }, "exec-bits, ci-shard-coverage"],
  [check({}), check({ stages: ["pre-commit", "pre-push"] }), "out of ci"],
  [check({ advisory: "pre-commit" }), check({ advisory: true }), "advisory"],
  [check({}), check({ skipWhen: { author: "me" } }), "skipWhen"],
  [check({}), check({ skipWhen: "merging" }), "skipWhen"],
  [check({ scope: "full" }), check({}), "changed files"],
  [check({}), check({ ownWorkflow: true }), "--all"],
  [check({}), check({ requiresOpenPr: true }), "hooks"],
  [check({}), check({ principalOwed: true }), "wait"],
  [check({}), check({ after: "t/soft" }), "whenever t/soft fails"],
  [check({ fix: true }), check({}), "rewrite"],
  [check({ inputs: ["a", "b"] }), check({ inputs: "a" }), "cache"],
  [check({ validates: "body" }), check({}), "validated"],
  [{}, { checks: { "exec-bits": false } }, "switches off exec-bits"],
  [pack(true), {}, "removes pr-title"],
  [pack({ maxLines: 10 }), pack({ maxLines: 11 }), "maxLines"],
  [pack({ maxFiles: 10 }), pack(true), "maxFiles"],
  [pack({ labels: ["a", "b"] }), pack({ labels: "a" }), "labels"],
  [pack({ exemptAuthors: [] }), pack({ exemptAuthors: "me" }), "exemptAuthors"],
  [pack({ companions: { a: "b", c: "d" } }), pack({ companions: { a: "b" } }), "companions"],
  [{}, { rings: { ring2_asyncAudits: false } }, "ring2"],
  [{}, { ci: { workflows: "checks" } }, "audits out of"],
  [{}, { logs: false }, "event log"],
])("%j to %j is weaker, and the way back is not", (strict, lax, words) => {
  expect(compare(strict, lax).join("\n")).toContain(words);
  expect(compare(lax, strict)).toEqual([]);
});

test.each([
  [check({ run: "true" }), "replaces the command of t/a"],
  [check({ env: { SKIP: "1" } }), "changes the variables of t/a"],
  [check({ cwd: "empty" }), "runs t/a in another folder"],
  [check({ include: ["**", "!src/"] }), "narrows the include of t/a"],
  [{ checks: { ...check({}).checks, "exec-bits": { run: "true" } } }, "replaces the command of exec-bits"],
  [{ ...check({}), protectedBranches: "none" }, "changes protectedBranches"],
])("%j has an unknown effect, so it counts", (after, text) => {
  expect(compare(check({}), after)).toEqual([text]);
});

test("a template's sections, or an exception among ignored files, cannot be dropped unseen", () => {
  expect(compare(pack(true), pack({ sections: [] }))).toEqual(["changes packs.pull-request.sections"]);
  expect(compare(pack({ sizeIgnores: ["**", "!src/"] }), pack({ sizeIgnores: "**" }))).toEqual([
    "changes packs.pull-request.sizeIgnores",
  ]);
});

test("an include that is not called narrower loses no file", () => {
  const globs = fc.array(fc.constantFrom("*.ts", "*.js", "gen/", "!gen/", "!*.ts"), {
    minLength: 1,
    maxLength: 3,
  });
  const paths = ["a.ts", "a.js", "a.md", "gen/a.ts", "gen/a.js", "gen/a.md"];
  const property = fc.property(globs, globs, (before, after) => {
    if (compare(check({ include: before }), check({ include: after })).length > 0) return;
    expect(paths.filter(globMatcher(after))).toEqual(
      expect.arrayContaining(paths.filter(globMatcher(before))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["npm ci && sh tools/a.sh | ./b", ["tools/a.sh", "./b"]],
  ["env A=1 ./tools/a src/b.js", ["./tools/a"]],
  ["npx tsx --no-cache 'my tools/a.ts' src/b.js", ["my tools/a.ts"]],
  ["bash -c 'python3 a.py'", ["a.py"]],
  ["node --test test/a.js; eslint src/b.js", []],
])("%s starts %j", (script, started) => {
  expect(startedScripts({ kind: "shell", script })).toEqual(started);
});

test("a change to what the policy extends from the disk is listed", async () => {
  const file = "node_modules/acme-policy/vinaya.config.yaml";
  const strict = "checks: { t/a: { run: 'true' } }\n";
  const config = only({}, { principals, extends: ["acme-policy", "./rules/more.yaml"] });
  const { repo, ci } = await openPullRequest(config, { [file]: strict });
  const commitInRules =
    "git -C rules add -A && git -C rules commit -qm Rules && git add rules && git commit -qm Rules";
  repo.write({ "rules/more.yaml": strict.replace("t/a", "t/b") });
  await repo.sh(`git init -q rules && ${commitInRules} && git push -q origin HEAD:main`);
  await repo.commit({ a: "a\n" });
  expect((await ci()).exitCode).toBe(0);

  repo.write({ "rules/more.yaml": "checks: {}\n" });
  await repo.sh(commitInRules);
  await repo.commit({ [file]: "checks: {}\n" });
  expect((await ci()).by.policy.errors.map(({ message }) => message)).toEqual([
    `This change changes ${file}, which the policy extends.`,
    "This change changes rules, which the policy extends.",
  ]);
});

test("a pull request cannot choose its own base, and an outage is told once", async () => {
  const config = { principals, checks: { "t/a": { run: "false" } } };
  const { repo, github, ci } = await openPullRequest(config);
  await repo.commit({ "vinaya.config.yaml": stringify({ principals, baseBranches: "feature" }) });
  await repo.git("push", "-q", "origin", "feature");
  expect((await ci({ ...CI, GITHUB_BASE_REF: "main" })).by.policy.status).toBe("fail");

  github.fail({ status: 403 });
  const { stdout } = await repo.vinaya("check", "brief-shape", "test-plan", { env: { PR_NUMBER: "1" } });
  expect(stdout).toContain("PR_NUMBER=1 vinaya check brief-shape");
  expect(stdout).toContain("test-plan could not judge, for the same reason as brief-shape");
});
