import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addToNodeModules, barePath, guardedRepo, tryCommit } from "../support/install.js";

const REFUSED = "shop/no-bad failed";

test("a fault is refused at commit, and at push when it got past that", async () => {
  const repo = await guardedRepo();
  expect((await tryCommit(repo, { "a.txt": "BAD\n" })).stderr).toContain(REFUSED);
  await repo.commit();
  const push = await repo.run("git", "push", "origin", "HEAD");
  expect(push.exitCode).toBe(1);
  expect(push.stderr).toContain(REFUSED);

  expect((await tryCommit(repo, { "a.txt": "good\n" })).exitCode).toBe(0);
  expect((await repo.run("git", "push", "origin", "HEAD")).exitCode).toBe(0);
  const runs = repo.events().filter(({ event }) => event === "summary");
  expect(runs.map(({ meta }) => `${meta.host} ${meta.stage}`)).toEqual([
    "hook pre-commit",
    "hook pre-push",
    "hook pre-commit",
    "hook pre-push",
  ]);
  expect(readdirSync(repo.env.TMPDIR)).toEqual([]);
});

test("a push of more refs than a variable holds is judged whole", async () => {
  const repo = await guardedRepo();
  const pushed = await repo.git("rev-parse", "main");
  const tags = Array.from({ length: 500 }, (_, n) => `create refs/tags/${"v".repeat(100)}${n} ${pushed}\n`);
  await repo.git("update-ref", "--stdin", { input: tags.join("") });
  await repo.commit({ "a.txt": "BAD\n" });
  const push = await repo.run("git", "push", "origin", "--tags", "feature");
  expect(push.exitCode).toBe(1);
  expect(push.stderr).toContain(REFUSED);
  expect(readdirSync(repo.env.TMPDIR)).toEqual([]);
});

test("other hooks are there when the policy has work for them, and get git's arguments", async () => {
  const repo = await guardedRepo({
    checks: {
      "shop/subject": { run: "grep -q ^feat {message}", validates: "message" },
      "shop/moved": { run: "echo {args} > ../moved", shell: true, stages: "post-checkout" },
    },
  });
  expect(readdirSync(repo.path(".vinaya/hooks")).sort()).toEqual([
    "commit-msg",
    "post-checkout",
    "pre-commit",
    "pre-push",
  ]);
  expect((await tryCommit(repo, { "a.txt": "a\n" })).stderr).toContain("shop/subject failed");
  await repo.git("commit", "-m", "feat: add a");
  await repo.git("switch", "-c", "other");
  const head = await repo.git("rev-parse", "HEAD");
  expect(repo.read("../moved")).toBe(`${head} ${head} 1\n`);
});

test("the user's lines around the block run, each with git's input, and survive an upgrade", async () => {
  const repo = await guardedRepo();
  const generated = repo.read(".vinaya/hooks/pre-push");
  const script = `${generated.replace("\n", "\nset -eu\ncat > ../before\n")}cat > ../after\n`;
  repo.write({ ".vinaya/hooks/pre-push": script.replace("--local", "--outdated") });
  expect((await repo.vinaya("upgrade", "--yes")).stdout).toContain("undoes the edits between the markers");
  expect(repo.read(".vinaya/hooks/pre-push")).toBe(script);

  await repo.git("push", "origin", "feature");
  expect(repo.read("../before")).toMatch(/^refs\/heads\/feature \w+ refs\/heads\/feature 0+\n$/);
  expect(repo.read("../after")).toBe(repo.read("../before"));
  await repo.commit({ "a.txt": "BAD\n" });
  expect((await repo.run("git", "push", "origin", "feature")).stderr).toContain(REFUSED);
});

test("a script saved with CRLF still judges, and an upgrade mends it", async () => {
  const repo = await guardedRepo();
  const script = repo.read(".vinaya/hooks/pre-commit");
  repo.write({ ".vinaya/hooks/pre-commit": script.replaceAll("\n", "\r\n") });
  expect((await tryCommit(repo, { "a.txt": "BAD\n" })).stderr).toContain(REFUSED);
  expect((await tryCommit(repo, { "a.txt": "good\n" })).exitCode).toBe(0);
  await repo.vinaya("upgrade", "--yes");
  expect(repo.read(".vinaya/hooks/pre-commit")).toBe(script);
});

describe("finding Node and Vinaya", () => {
  test("a client with neither on PATH uses the recorded ones, whatever their paths hold", async () => {
    const first = await guardedRepo();
    const repo = first.at(join(first.sandbox, `it's a "$(shop)" @HOOK@ $&`));
    renameSync(first.dir, repo.dir);
    await addToNodeModules(repo);
    await repo.run(repo.path("node_modules/.bin/vinaya"), "install");
    repo.write({ "node_modules/.bin": null });

    const env = { PATH: await barePath(repo) };
    expect((await tryCommit(repo, { "a.txt": "BAD\n" }, { env })).stderr).toContain(REFUSED);
    expect((await tryCommit(repo, { "a.txt": "good\n" }, { env })).exitCode).toBe(0);
    expect((await repo.run("git", "push", "origin", "HEAD", { env })).exitCode).toBe(0);

    repo.write({ node_modules: null });
    const lost = await tryCommit(repo, { "a.txt": "fine\n" }, { env });
    expect(lost.exitCode).toBe(1);
    expect(lost.stderr).toContain("git URL or tarball");
  });

  test("with no Node at all the commit is refused with advice", async () => {
    const repo = await guardedRepo();
    const shim = repo.read(".git/hooks/pre-commit");
    repo.write({ ".git/hooks/pre-commit": shim.replace(/VINAYA_NODE=.*/, "VINAYA_NODE=/gone/node") });
    const commit = await tryCommit(repo, { "a.txt": "a\n" }, { env: { PATH: await barePath(repo) } });
    expect(commit.exitCode).toBe(1);
    expect(commit.stderr).toContain("Install Node");
  });

  test("the project's own copy comes first, and a commit starts nothing else on the way to it", async () => {
    const repo = await guardedRepo();
    repo.write({
      "node_modules/.bin/vinaya": { script: '#!/bin/sh\necho "$VINAYA_HOST $*"\n' },
      "../only/node": { script: "" },
    });
    const hook = await repo.run(repo.path(".git/hooks/pre-commit"), { env: { PATH: repo.path("../only") } });
    expect(hook).toMatchObject({
      exitCode: 0,
      all: "hook check --all --diff-only --local --skip-full --fix",
    });
  });

  test("a moved repository is still guarded", async () => {
    const first = await guardedRepo();
    await addToNodeModules(first);
    await first.run(first.path("node_modules/.bin/vinaya"), "install");
    const repo = first.at(join(first.sandbox, "elsewhere"));
    renameSync(first.dir, repo.dir);
    const env = { PATH: await barePath(repo, "node") };
    expect((await tryCommit(repo, { "a.txt": "BAD\n" }, { env })).stderr).toContain(REFUSED);
  });
});

test("installing in a linked worktree guards every tree", async () => {
  const repo = await guardedRepo();
  repo.write({ ".git/hooks": null });
  await repo.git("worktree", "add", "../w");
  const linked = repo.at(join(repo.sandbox, "w"));
  expect(await linked.vinaya("install")).toMatchObject({ exitCode: 0, all: "" });
  for (const tree of [repo, linked]) {
    expect((await tryCommit(tree, { "a.txt": "BAD\n" })).stderr).toContain(REFUSED);
  }
});

describe("a shim whose script is missing", () => {
  test("refuses while the tree has a policy, and passes once it has none", async () => {
    const repo = await guardedRepo();
    for (const gone of [".vinaya/hooks/pre-commit", ".vinaya"]) {
      expect((await tryCommit(repo, { [gone]: null })).stderr).toContain(
        ".vinaya/hooks/pre-commit is missing",
      );
    }
    expect((await tryCommit(repo, { "vinaya.config.yaml": null })).exitCode).toBe(0);
    expect((await repo.run("git", "push", "origin", "HEAD")).exitCode).toBe(0);
  });

  test("passes for an extra hook only where the record does not list it", async () => {
    const repo = await guardedRepo({ checks: { "shop/subject": { run: "true", validates: "message" } } });
    expect((await tryCommit(repo, { ".vinaya/hooks/commit-msg": null })).stderr).toContain(
      "commit-msg is missing",
    );
    repo.write({ "vinaya.config.yaml": "checks:\n" });
    await repo.vinaya("upgrade", "--yes");
    expect(repo.exists(".git/hooks/commit-msg")).toBe(true);
    expect((await repo.run("git", "commit", "-am", "Change")).exitCode).toBe(0);
  });
});
