import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { finding, only, shell } from "../support/checks.js";
import { calls, commit, FORMAT, hookedRepo, LINT, TOOLS } from "../support/fixers.js";
import { startGitHub } from "../support/github/index.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const ran = async (repo, ...args) =>
  (await repo.check("--all", ...COMMIT, ...args)).checks.map((one) => (one.cached ? "cached" : one.status));

describe("a pass", () => {
  const check = {
    ...LINT,
    run: "helper tools/no-bad {files}",
    inputs: ["*.rc", "built/"],
    env: { MODE: { optional: true } },
  };
  const helper = (comment) => ({ script: `#!/bin/sh\n# ${comment}\nexec "$@"\n` });
  const files = {
    "lint.rc": "1",
    "package-lock.json": "{}",
    ".gitignore": "built/\nnode_modules/\n.venv/\nlocal.rc\n",
    "other.md": "",
  };

  test.each([
    ["its file", (repo) => repo.stage({ "a.txt": "other\n" })],
    ["its file's mode", (repo) => repo.sh("chmod +x a.txt; git add a.txt")],
    ["an input", (repo) => repo.stage({ "lint.rc": "2" })],
    ["a new input", (repo) => repo.stage({ "deep/more.rc": "" })],
    ["an ignored input", (repo) => repo.write({ "local.rc": "" })],
    ["a file in an ignored input folder", (repo) => repo.write({ "built/a/b": "2" })],
    ["its script", (repo) => repo.stage({ "tools/no-bad": { script: `${TOOLS["tools/no-bad"].script}\n` } })],
    ["its program", (repo) => repo.write({ "node_modules/.bin/helper": helper("2") })],
    ["the lockfile", (repo) => repo.stage({ "package-lock.json": "{ }" })],
    ["what is installed", (repo) => repo.write({ "node_modules/.package-lock.json": "{}" })],
    [
      "a Python package",
      (repo) =>
        repo.write({
          ".venv/pyvenv.cfg": "",
          ".venv/lib/python3.12/site-packages/lint-2.dist-info/RECORD": "",
        }),
    ],
    ["a declared variable", (repo) => Object.assign(repo.env, { MODE: "" })],
    [
      "its definition",
      (repo) => repo.sh("sed -i.bak 's/built\\//built/' vinaya.config.yaml; git add vinaya.config.yaml"),
    ],
  ])("is forgotten when %s changes, and not when something else does", async (_, change) => {
    const repo = await hookedRepo({ "t/lint": check }, { files });
    repo.write({ "node_modules/.bin/helper": helper("1"), "built/a/b": "1" });
    await repo.stage({ "a.txt": "new\n" });
    expect(await ran(repo)).toEqual(["pass"]);
    await repo.stage({ "other.md": "changed" });
    expect(await ran(repo, { env: { OTHER: "1" } })).toEqual(["cached"]);
    await change(repo);
    expect(await ran(repo)).toEqual(["pass"]);
  });

  test("at commit spares the push, a reword and another worktree, even of a file that was fixed", async () => {
    const perFile = { inputs: [], perFile: true };
    const repo = await hookedRepo({
      "t/format": { ...FORMAT, ...perFile },
      "t/lint": { ...LINT, ...perFile },
    });
    for (const change of [{ "a.txt": "a  a\n" }, { "b.txt": "b b\n" }]) {
      await repo.stage(change);
      expect((await commit(repo)).exitCode).toBe(0);
    }
    await calls(repo);
    const rest = await repo.sh(
      "git commit -q --amend -m Reworded; git push -q origin HEAD; git worktree add -q -b w ../w; cd ../w; vinaya check --all",
    );
    expect(rest.all).toMatch(/2 passed, 2 from the cache.*$/);
    expect(await calls(repo)).toEqual([]);
  });

  test("with perFile hands over only the files that have not passed, and repeats each file's warnings", async () => {
    const warn = finding({ severity: "warning", file: "a.txt" });
    const repo = await hookedRepo({
      "t/lint": shell(`set -- {files}; tools/no-bad "$@" && case $1 in a.txt) ${warn};; esac`, {
        inputs: [],
        perFile: true,
      }),
    });
    await repo.stage({ "a.txt": "a\n" });
    await ran(repo);
    await repo.stage({ "b.txt": "BAD\n" });
    expect([await ran(repo), await ran(repo)]).toEqual([["fail"], ["fail"]]);
    await repo.stage({ "b.txt": "good\n" });
    await ran(repo);
    expect((await repo.check("--all", ...COMMIT)).checks).toMatchObject([
      { cached: true, errors: [{ file: "a.txt" }] },
    ]);
    expect(await calls(repo)).toEqual(["no-bad a.txt", "no-bad b.txt", "no-bad b.txt", "no-bad b.txt"]);
    expect(repo.events().at(-1).payload.checks[0].cached).toBe(true);
  });

  test.each([
    ["is changed", "echo more >>lint.rc"],
    ["is changed and put back", "cp lint.rc ../kept; echo more >lint.rc; cp ../kept lint.rc"],
    ["appears", "touch new.rc"],
  ])("is not kept if an input %s while the check runs", async (_, script) => {
    const repo = await hookedRepo({ "t/x": shell(script, { inputs: "*.rc" }) }, { files });
    await ran(repo);
    await repo.sh("git checkout -q .; git clean -qf");
    expect(await ran(repo)).toEqual(["pass"]);
  });

  test("needs inputs, a disk that agrees if it runs in place, and no --no-cache", async () => {
    const repo = await hookedRepo({
      "t/plain": LINT,
      "t/here": { ...LINT, inputs: [], inPlace: true },
      "t/kept": { ...LINT, inputs: [] },
    });
    await repo.stage({ "a.txt": "staged\n" });
    repo.write({ "a.txt": "unstaged\n" });
    await ran(repo, "--no-cache");
    expect(await ran(repo)).toEqual(["pass", "pass", "pass"]);
    expect(await ran(repo)).toEqual(["pass", "pass", "cached"]);
    expect(await ran(repo, "--no-cache")).toEqual(["pass", "pass", "pass"]);
  });

  test("cannot be earned by going easy at commit", async () => {
    const repo = await hookedRepo({ "t/x": shell('[ -n "$VINAYA_COMMIT_HOOK" ]', { inputs: [] }) });
    expect(await ran(repo)).toEqual(["fail"]);
  });
});

test("built-in checks are remembered unless they asked the forge", async () => {
  const repo = await tempRepo({ config: { checks: { "no-disk-state": false } } });
  const { env } = await startGitHub();
  await repo.commit({ "aeg-root/tranches/q1.md": "" });
  await ran(repo, { env });
  const { checks } = await repo.check("--all", ...COMMIT, { env });
  expect(checks.filter((one) => one.status === "pass" && !one.cached).map(({ name }) => name)).toEqual([
    "single-plan-pr",
  ]);
  const body = await repo.check("pr-premise-reassert", ...COMMIT, {
    env: { ...env, PR_BODY: "Premise:\n- gone absent: x\n" },
  });
  expect(body.status).toBe("fail");
});

test("a damaged or unwritable cache is a miss", async () => {
  const repo = await hookedRepo({ "t/x": shell(finding({ severity: "warning" }), { inputs: [] }) });
  await ran(repo);
  const folder = repo.path(".git/vinaya/cache/results-1");
  for (const name of readdirSync(folder)) {
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace("Wrong", "Wring"));
  }
  expect([await ran(repo), await ran(repo)]).toEqual([["pass"], ["cached"]]);
  const env = { VINAYA_CACHE_DIR: "README.md/below" };
  expect([await ran(repo, { env }), await ran(repo, { env })]).toEqual([["pass"], ["pass"]]);
});

test("cache status shows results and scratch checkouts, and cache clear removes those and nothing else", async () => {
  const repo = await hookedRepo({ "t/lint": { ...LINT, inputs: [] } });
  repo.env.VINAYA_CACHE_DIR = join(repo.sandbox, "shared");
  await repo.stage({ "a.txt": "staged\n" });
  repo.write({ "a.txt": "unstaged\n", "../shared/theirs": "" });
  await ran(repo);
  const status = async () => JSON.parse((await repo.vinaya("cache", "status", "--json")).stdout).data;
  expect(await status()).toMatchObject({
    results: { passes: 1 },
    scratch: [expect.stringContaining(repo.env.HOME)],
  });
  expect((await repo.vinaya("cache", "clear")).stdout).toBe("Removed 1 result and 1 scratch checkout.");
  expect(await status()).toMatchObject({ results: { passes: 0 }, scratch: [] });
  expect(readdirSync(repo.env.VINAYA_CACHE_DIR)).toEqual(["theirs"]);
  expect(await ran(repo)).toEqual(["pass"]);
});

test("the compiled policy is made again when any file behind it changes, or when it is damaged", async () => {
  const named = (name) => ({ checks: { [name]: { run: "true" } } });
  const repo = await tempRepo({
    config: only({}, { extends: "./base.json", projects: "pkg/**" }),
    files: { "base.json": named("t/one") },
  });
  const names = async () => (await repo.check("--all", ...COMMIT)).checks.map(({ name }) => name);
  expect([await names(), await names()]).toEqual([["t/one"], ["t/one"]]);
  await repo.stage({ "base.json": named("t/two") });
  expect(await names()).toEqual(["t/two"]);
  await repo.stage({ "pkg/a/b/vinaya.config.json": named("t/new") });
  repo.write({ "vinaya.local.yaml": named("t/mine") });
  expect(await names()).toEqual(["t/two", "pkg/a/b:t/new", "t/mine"]);
  repo.write({ ".git/vinaya/policy": repo.read(".git/vinaya/policy").replace("t/two", "t/bad") });
  expect(await names()).toContain("t/two");
});

describe("what inputs do not name", () => {
  const reads = (path, inputs) => ({ "t/x": shell(`! grep -Rq BAD ${path}`, { inputs }) });
  const files = {
    "src/lib": { link: "../v1" },
    "v1/a.txt": "good\n",
    "v2/a.txt": "BAD\n",
    ".gitignore": "node_modules\n",
  };

  test("a link to a folder counts, staged or on disk", async () => {
    const repo = await hookedRepo(reads("src", "*.txt"), { files });
    expect([await ran(repo), await ran(repo)]).toEqual([["pass"], ["cached"]]);
    await repo.sh("ln -sfn ../v2 src/lib; git add src; ln -sfn ../v1 src/lib");
    expect(await ran(repo)).toEqual(["fail"]);
  });

  test.each([
    ["files behind a link", reads("src", "src/**/*.txt"), "src/lib is a symlink"],
    ["a config's import", reads("src", "*.config.js"), "imports rules/index.js"],
  ])("%s keep it from being cached, with the reason", async (_, checks, reason) => {
    const repo = await hookedRepo(checks, {
      files: {
        ...files,
        "src/lib": reason.includes("symlink") ? files["src/lib"] : "",
        "x.config.js": 'require("./rules")',
        "rules/index.js": "",
      },
    });
    await ran(repo);
    expect((await repo.vinaya("check", "--all", ...COMMIT)).all).toMatch(
      new RegExp(`not cached.*${reason}.*\\n.*1 passed \\(`),
    );
  });

  test("a package that is linked in from outside counts", async () => {
    const repo = await hookedRepo(reads("node_modules", []), { files });
    repo.write({ "../lib/a": "good\n", "node_modules/@s/lib": { link: "../../../lib" } });
    expect([await ran(repo), await ran(repo)]).toEqual([["pass"], ["cached"]]);
    repo.write({ "../lib/a": "BAD\n" });
    expect(await ran(repo)).toEqual(["fail"]);
  });
});
