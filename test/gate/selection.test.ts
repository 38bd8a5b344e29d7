import { describe, expect, test } from "vitest";
import { commitChecks } from "../../checks/core/commit/index.js";
import { linesOf, pushing, repoWith, shell, showing } from "../support/checks.js";
import { startGitHub } from "../support/github/index.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const passes = (fields = {}) => ({ run: "true", ...fields });
const reasons = ({ checks }) =>
  Object.fromEntries(checks.map((one) => [one.name, one.skipReason ?? one.status]));

describe("which checks run", () => {
  test("with no config, a commit runs the commit checks and prints one line, which counts no others", async () => {
    const repo = await tempRepo();
    await repo.stage({ "a.txt": "a\n" });
    const { checks } = await repo.check("--all", ...COMMIT);
    expect(checks.filter(({ status }) => status === "pass").map(({ name }) => name)).toEqual(
      commitChecks.map(({ name }) => name),
    );
    expect((await repo.vinaya("check", "--all", ...COMMIT)).all).toMatch(
      new RegExp(`^vinaya: ok; ${commitChecks.length} passed, \\d+ from the cache \\(.*$`),
    );
  });

  test("include decides by the staged paths at commit", async () => {
    const repo = await repoWith({ "t/db": passes({ include: "db/**" }) });
    await repo.stage({ "db/1.sql": "" });
    expect(reasons(await repo.check("--all", ...COMMIT))).toEqual({ "t/db": "pass" });
    await repo.commit();
    await repo.stage({ "README.md": "new" });
    expect(reasons(await repo.check("--all", ...COMMIT))).toEqual({ "t/db": "no-matching-include-glob" });
    expect(reasons(await repo.check("--all", "--diff-only"))).toEqual({ "t/db": "pass" });
  });

  test("a deletion and the old name of a rename count for include, and give no file", async () => {
    const checks = { "t/any": passes({ include: "db/" }), "t/files": showing("{files}", { include: "db/" }) };
    const repo = await repoWith(checks, { files: { "db/1.sql": "one\n" } });
    await repo.git("mv", "db/1.sql", "moved.sql");
    expect(reasons(await repo.check("--all", ...COMMIT))).toEqual({ "t/any": "pass", "t/files": "no-files" });
  });

  test("the first skip rule that applies gives the reason, and required env is not examined", async () => {
    const never = { run: "false", env: { UNSET: true }, include: "none" };
    const repo = await repoWith({
      "t/one": { ...never, requiresOpenPr: true },
      "t/two": { ...never, requiresOpenPr: true, scope: "full" },
      "t/three": { ...never, scope: "full", stages: "ci" },
      "t/four": { ...never, stages: "pre-push", skipWhen: { branch: "feat*" } },
      "t/five": { ...never, skipWhen: { branch: "feat*" } },
      "t/six": never,
    });
    const run = await repo.check("--all", ...COMMIT, { env: { VINAYA_CHECK_EXCLUDE: "x, t/one" } });
    expect(Object.values(reasons(run))).toEqual([
      "excluded-by-caller",
      "requires-open-pr, local-only",
      "full-scope, pre-commit",
      "not-in-stage",
      "skip-when",
      "no-matching-include-glob",
    ]);
    expect(run.exitCode).toBe(0);
    expect(run.checks[1]).toMatchObject({ status: "skipped", exitCode: null, errors: [], durationMs: 0 });
  });

  test("stages, and naming a check, decide where it runs", async () => {
    const repo = await repoWith({
      "t/push": passes({ stages: "pre-push" }),
      "t/ci": passes({ stages: "ci" }),
      "t/merge": passes({ stages: "post-merge" }),
      "t/own": passes({ ownWorkflow: true }),
    });
    const tip = await repo.commit({ "a.txt": "" });
    const ran = async (...args) =>
      (await repo.check(...args)).checks.filter((one) => !one.skipReason).map(({ name }) => name);
    expect(await ran("--all")).toEqual(["t/push", "t/ci"]);
    expect(await ran("--all", pushing(["refs/heads/feature", tip]))).toEqual(["t/push"]);
    expect(await ran("--all", { env: { CI: "true" } })).toEqual(["t/ci"]);
    expect(await ran("--all", "--stage", "post-merge")).toEqual(["t/merge"]);
    expect(await ran("t/own", "t/ci", ...COMMIT)).toEqual(["t/ci", "t/own"]);
    expect((await repo.check("--all")).by).not.toHaveProperty("t/own");
  });

  test("skipWhen sees the base, a merge, and the pull request's author and labels", async () => {
    const repo = await repoWith({
      "t/base": passes({ skipWhen: { base: "main" } }),
      "t/merging": passes({ skipWhen: "merging" }),
      "t/author": passes({ skipWhen: { author: "renovate[bot]" } }),
      "t/label": passes({ skipWhen: { label: ["WIP*"] } }),
    });
    const github = await startGitHub();
    github.addPullRequest({ author: "Renovate[bot]", labels: ["wip-2"] });
    const env = { ...github.env, PR_NUMBER: "1" };
    expect(Object.values(reasons(await repo.check("--all", { env })))).toEqual([
      "skip-when",
      "pass",
      "skip-when",
      "skip-when",
    ]);
    expect(github.requests).toHaveLength(1);

    github.fail({ status: 401 });
    const blind = await repo.check("t/author", { env });
    expect(blind.status).toBe("pass");
    expect(blind.data.runs[0].notes).toEqual([expect.stringContaining("skipWhen")]);

    await repo.sh(
      "git switch -qc side; git commit -q --allow-empty -m s; git switch -q -; git merge --no-ff --no-commit side",
    );
    expect((await repo.check("t/merging", ...COMMIT)).checks[0].skipReason).toBe("skip-when");
  });

  test("a merge queue skips what reads the pull request", async () => {
    const repo = await tempRepo();
    const run = reasons(await repo.check("--all", { env: { CI: "true", GITHUB_EVENT_NAME: "merge_group" } }));
    expect(run).toMatchObject({ "brief-shape": "judged-on-pr", "exec-bits": "pass" });
  });

  test("a pass names the checks that an advisory failure held back", async () => {
    const repo = await repoWith({
      "t/a": { run: "false", advisory: true },
      "t/b": { run: "true", after: "t/a" },
    });
    const { exitCode, stdout } = await repo.vinaya("check", "--all");
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("Not judged: t/b.")]);
  });

  test("--fail-fast starts nothing after a failure and stops what runs; without it all run", async () => {
    const repo = await repoWith({
      "t/a": { run: "false" },
      "t/b": { run: "touch b" },
      "t/c": { run: "sleep 600" },
    });
    const fast = await repo.check("--all", "--fail-fast", "--parallel", "1");
    expect(Object.values(reasons(fast))).toEqual(["fail", "earlier-check-failed", "earlier-check-failed"]);
    expect(repo.exists("b")).toBe(false);
    expect(reasons(await repo.check("t/a", "t/c", "--fail-fast"))["t/c"]).toBe("earlier-check-failed");
    expect(Object.values(reasons(await repo.check("t/a", "t/b", "--parallel", "1")))).toEqual([
      "fail",
      "pass",
    ]);
  });

  test("eight commands run at once, and --parallel limits that", async () => {
    const meet = (n) =>
      shell(`touch "$TMPDIR/at-${n}"; until [ $(ls "$TMPDIR" | grep -c at-) = 8 ]; do sleep 0.05; done`);
    const eight = await repoWith(Object.fromEntries([...Array(8).keys()].map((n) => [`t/n${n}`, meet(n)])));
    expect((await eight.check("--all")).exitCode).toBe(0);

    const alone = shell('mkdir "$TMPDIR/lock" && sleep 0.1 && rmdir "$TMPDIR/lock"');
    const three = await repoWith({ "t/a": alone, "t/b": { ...alone }, "t/c": { ...alone } });
    expect((await three.check("--all", "--parallel", "1")).exitCode).toBe(0);
  });
});

describe("placeholders", () => {
  test("{files} is the staged set at commit, the branch's change otherwise, or everything", async () => {
    const checks = {
      "t/f": showing("{files}", { include: "*.txt" }),
      "t/full": showing("{files}", { include: "*.txt", scope: "full" }),
    };
    const repo = await repoWith(checks, { files: { "old.txt": "old" } });
    await repo.commit({ "one.txt": "1" });
    await repo.stage({ "two.txt": "2", "link.txt": { link: "one.txt" } });
    repo.write({ "loose.txt": "3" });
    const files = async (...args) => linesOf((await repo.check(...args)).checks[0]);
    expect(await files("t/f", ...COMMIT)).toEqual(["two.txt"]);
    expect(await files("t/f")).toEqual(["one.txt"]);
    expect(await files("t/f", "--staged")).toEqual(["one.txt", "two.txt"]);
    expect(await files("t/f", "--worktree")).toEqual(["loose.txt", "one.txt", "two.txt"]);
    expect(await files("t/f", "--all-files")).toEqual(["old.txt", "one.txt"]);
    expect(await files("t/full")).toEqual(["old.txt", "one.txt"]);
    expect(await repo.git("status", "--porcelain", "loose.txt")).toBe("?? loose.txt");
  });

  test.each([
    ["a shell", showing('"{files}"')],
    ["args", { run: "sh", args: ["-c", 'printf "%s\\n" "$@"; exit 1', "sh", "{files}"] }],
  ])("file names stay text with %s", async (_, check) => {
    const repo = await repoWith({ "t/f": check });
    const names = ["$(touch pwned).txt", "*.txt", "-n.txt", "a b.txt", "it's\"; touch pwned; .txt", "é.txt"];
    await repo.stage(Object.fromEntries(names.map((name) => [name, name])));
    expect(linesOf((await repo.check("t/f", ...COMMIT)).checks[0])).toEqual(names.with(2, "./-n.txt"));
    expect(repo.exists("pwned")).toBe(false);
  });

  test("cwd makes files and a relative program relative to it, and node_modules/.bin comes first", async () => {
    const script = { script: '#!/bin/sh\necho "${PWD##*/}" "$@"; exit 1\n' };
    const checks = {
      "t/rel": { run: "./tool {files}", cwd: "web/", include: "*.js" },
      "t/bin": { run: "true $HOME *" },
    };
    const repo = await repoWith(checks, { files: { "web/tool": script, "node_modules/.bin/true": script } });
    await repo.commit({ "web/a.js": "a", "b.js": "b" });
    const { by } = await repo.check("--all");
    expect(by["t/rel"].output).toBe("web ../b.js a.js\n");
    expect(by["t/bin"].output).toBe("repo $HOME *\n");
  });

  test("{tests} holds changed tests, siblings of changed files, and those that always run", async () => {
    const tests = ["a.test.ts", "b.test.ts", "c.test.ts", "gone.test.ts", "smoke/s.test.ts", "x/a.test.ts"];
    const files = Object.fromEntries([...tests, "a.ts", "gone.ts"].map((name) => [name, name]));
    const repo = await repoWith(
      { "t/t": showing("{tests}") },
      { files, config: { prePush: { alwaysRun: "smoke/" } } },
    );
    await repo.commit({ "a.ts": "new", "b.test.ts": "new", "gone.ts": null });
    expect(linesOf((await repo.check("t/t")).checks[0])).toEqual([
      "a.test.ts",
      "b.test.ts",
      "gone.test.ts",
      "smoke/s.test.ts",
    ]);
  });

  test("more files than one command line holds go in batches, and a failure in one hides no other", async () => {
    const repo = await repoWith({ "t/count": shell("set -- {files}; echo $#; exit 1") });
    const names = [...Array(1500).keys()].map((n) => [`many/${"x".repeat(200)}${n}`, ""]);
    repo.write(Object.fromEntries(names));
    await repo.git("add", "many");
    const counts = linesOf((await repo.check("t/count", ...COMMIT)).checks[0]).map(Number);
    expect(counts.length).toBeGreaterThan(1);
    expect(counts.reduce((sum, count) => sum + count)).toBe(1500);
  });

  test("{args} holds what follows --, and a hook after a move judges that move", async () => {
    const repo = await repoWith({ "t/moved": showing("{args} {files}", { stages: "post-checkout" }) });
    const before = await repo.commit({ "a.txt": "a" });
    const after = await repo.commit({ "b.txt": "b" });
    const { checks } = await repo.check("--all", "--stage", "post-checkout", "--", before, after, "1");
    expect(linesOf(checks[0])).toEqual([before, after, "1", "b.txt"]);
  });
});

describe("message checks", () => {
  const checks = {
    "t/msg": shell("cat {message}; ! grep -q oops {message}", { validates: "message" }),
    "t/other": { run: "true" },
  };

  test("judge the message that git will store, and nothing else runs", async () => {
    const repo = await repoWith(checks);
    const scissors = "# ------------------------ >8 ------------------------";
    repo.write({
      edited: `\uFEFFoops\r\n\r\n\r\nBody  \r\n# note\r\n${scissors}\r\n+diff\r\n`,
      inline: "#12 oops\n",
    });
    expect((await repo.check("--all", "--message-file", "edited")).checks).toMatchObject([
      { output: "oops\n\nBody\n" },
    ]);
    expect((await repo.check("--all", "--message-file", "inline")).exitCode).toBe(0);
    expect(
      (await repo.check("--all", "--message-file", "inline", { env: { GIT_EDITOR: ":" } })).exitCode,
    ).toBe(1);
  });

  test("judge each commit in CI, and are left out at commit and by hand", async () => {
    const repo = await repoWith(checks);
    const bad = await repo.commit({}, "oops");
    await repo.commit({}, "Fine");
    const { by } = await repo.check("--all", "--stage", "ci");
    expect(by["t/msg"]).toMatchObject({ status: "fail", output: expect.stringContaining(bad.slice(0, 12)) });
    expect(Object.keys((await repo.check("--all")).by)).toEqual(["t/other"]);
    expect(Object.keys((await repo.check("--all", ...COMMIT)).by)).toEqual(["t/other"]);
  });
});
