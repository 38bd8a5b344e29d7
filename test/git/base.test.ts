import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { linesOf, only, pushing, repoWith, showing } from "../support/checks.js";
import { COMMIT, emptyRepo } from "../support/repo.js";

const checks = { "t/files": showing("{files}", { include: "*.txt" }) };

/** The base's name, then the files that the check is given. */
async function judged(repo, ...args) {
  const { data, checks } = await repo.check("--all", ...args);
  return [data.runs[0].base?.name, ...(checks[0].output ? linesOf(checks[0]) : [])];
}

async function branch(repo, name, from, file) {
  await repo.git("switch", "-q", "--no-track", "-C", name, from);
  return repo.commit({ [file]: file });
}

describe("the base", () => {
  test("is the merge base with the default branch, whatever has happened there since", async () => {
    const repo = await repoWith(checks);
    await branch(repo, "main", "main", "theirs.txt");
    await repo.git("push", "-q", "origin", "main");
    await branch(repo, "feature", "main~1", "mine.txt");
    await repo.git("branch", "-D", "main");
    expect(await judged(repo)).toEqual(["origin/main", "mine.txt"]);
  });

  test("is the nearest of baseBranches: develop for a feature, main for a hotfix", async () => {
    const repo = await repoWith(checks, { config: { baseBranches: ["main", "develop"] } });
    await branch(repo, "develop", "main", "develop.txt");
    await branch(repo, "main", "main", "release.txt");
    await repo.git("push", "-q", "origin", "main", "develop");
    await branch(repo, "feature", "develop", "feature.txt");
    expect(await judged(repo)).toEqual(["origin/develop", "feature.txt"]);
    await branch(repo, "hotfix", "main", "hotfix.txt");
    expect(await judged(repo)).toEqual(["origin/main", "hotfix.txt"]);
  });

  test("of a stacked branch is the one below it; BASE_SHA outranks that, and --base both", async () => {
    const repo = await repoWith(checks);
    const first = await repo.commit({ "1.txt": "1" });
    await repo.commit({ "2.txt": "2" });
    const tip = await branch(repo, "Upper", "feature", "3.txt");
    await repo.git("config", "branch.Upper.vinayaBase", "feature");
    expect(await judged(repo)).toEqual(["feature", "3.txt"]);
    expect(await judged(repo, pushing(["HEAD", tip, "refs/heads/renamed"]))).toEqual(["feature", "3.txt"]);
    const env = { BASE_SHA: first };
    expect(await judged(repo, { env })).toEqual([first.slice(0, 12), "2.txt", "3.txt"]);
    expect(await judged(repo, "--base", "main", { env })).toEqual(["main", "1.txt", "2.txt", "3.txt"]);
  });

  test("in a fork is upstream's branch, when the fork's own is behind", async () => {
    const repo = await repoWith(checks);
    await branch(repo, "ahead", "main", "upstream.txt");
    await repo.sh(
      "git init -q --bare ../up.git; git remote add upstream ../up.git; git push -q upstream ahead:main",
    );
    await branch(repo, "feature", "upstream/main", "mine.txt");
    expect(await judged(repo)).toEqual(["upstream/main", "mine.txt"]);
  });

  test("during a merge leaves out what the other side brings", async () => {
    const repo = await repoWith(checks, { files: { "both.txt": "start\n" } });
    await repo.commit({ "mine.txt": "mine", "both.txt": "mine\n" });
    await repo.git("switch", "-q", "main");
    await repo.commit({ "theirs.txt": "theirs", "both.txt": "theirs\n" });
    await repo.sh("git push -q origin main; git switch -q feature; ! git merge main");
    expect((await repo.check("--all", "--staged")).data.error.code).toBe("unmerged-files");
    await repo.stage({ "both.txt": "resolved\n" });
    expect(await judged(repo, ...COMMIT)).toEqual(["origin/main", "both.txt"]);
    expect(await judged(repo, "--staged")).toEqual(["origin/main", "both.txt", "mine.txt"]);
  });

  test("on CI's trial merge is the first parent, though BASE_SHA is older", async () => {
    const repo = await repoWith(checks);
    const BASE_SHA = await repo.git("rev-parse", "main");
    await repo.commit({ "mine.txt": "mine" });
    await branch(repo, "main", "main", "theirs.txt");
    await repo.sh("git switch -q --detach; git merge -q --no-edit feature");
    const env = {
      GITHUB_ACTIONS: "true",
      GITHUB_REF: "refs/pull/7/merge",
      GITHUB_BASE_REF: "main",
      BASE_SHA,
    };
    expect(await judged(repo, { env })).toEqual(["main", "mine.txt"]);
    // A job that checks out the branch's own tip has no trial merge, even if that tip is a merge.
    expect((await judged(repo, { env: { ...env, GITHUB_SHA: BASE_SHA } })).slice(1)).toEqual([
      "mine.txt",
      "theirs.txt",
    ]);
  });

  test.each([
    [["--base", "nope"], {}],
    [["--base=--output=written"], {}],
    [[], { BASE_SHA: "f".repeat(40) }],
  ])("that names nothing is an error: %j %j", async (flags, env) => {
    const repo = await repoWith(checks);
    expect(await repo.check("--all", ...flags, { env })).toMatchObject({
      exitCode: 2,
      data: { error: { code: "base-unknown" } },
    });
    expect(await repo.git("status", "--porcelain")).toBe("");
  });

  test("missing from a shallow clone makes the change unknown, which CI refuses until the advice is followed", async () => {
    const repo = await repoWith(checks, { files: { "old.txt": "" } });
    await repo.commit({ "new.txt": "new" });
    await repo.sh(
      'git push -q origin feature; git clone -q --depth 1 -b feature "file://$PWD/../origin.git" ../shallow',
    );
    const shallow = repo.at(join(repo.sandbox, "shallow"));
    expect(await judged(shallow, "--diff-only")).toEqual([undefined, "new.txt", "old.txt"]);
    await shallow.stage({ "staged.txt": "" });
    expect(await judged(shallow, ...COMMIT)).toEqual(["HEAD", "staged.txt"]);

    const ci = await shallow.check("--all", { env: { CI: "true" } });
    expect(ci).toMatchObject({ exitCode: 2, data: { error: { code: "base-missing" } } });
    await shallow.sh(/git fetch.*'/.exec(ci.data.error.hint)[0]);
    expect(await judged(shallow, { env: { CI: "true" } })).toEqual(["origin/main", "new.txt"]);
  });

  test("is never the only commit of a shallow clone in CI", async () => {
    const repo = await repoWith(checks, { branch: "main" });
    await repo.commit({ "new.txt": "new" });
    await repo.sh('git push -q; git clone -q --depth 1 "file://$PWD/../origin.git" ../shallow');
    expect(
      (await repo.at(join(repo.sandbox, "shallow")).check("--all", { env: { CI: "true" } })).exitCode,
    ).toBe(2);
  });
});

describe("the candidate", () => {
  test("of a first commit is everything staged, without a file that is only intended", async () => {
    const repo = await emptyRepo();
    await repo.stage({ "vinaya.config.json": only(checks), "a.txt": "a" });
    repo.write({ "later.txt": "later" });
    await repo.git("add", "-N", "later.txt");
    expect(await judged(repo, ...COMMIT)).toEqual(["an empty history", "a.txt"]);
    expect((await repo.check("--all")).data.error.code).toBe("no-commit");
  });

  test("is the index that git names, from any folder, and the real one is left as it was", async () => {
    const repo = await repoWith(checks);
    await repo.stage({ "sub/real.txt": "" });
    repo.write({ "other.txt": "other" });
    const env = { GIT_INDEX_FILE: repo.path(".git/other-index") };
    await repo.sh("git read-tree HEAD; git add other.txt", { env });
    const before = await repo.git("hash-object", ".git/index");
    expect(await judged(repo, ...COMMIT, { env })).toEqual(["origin/main", "other.txt"]);
    expect(await judged(repo, ...COMMIT, { cwd: repo.path("sub") })).toEqual(["origin/main", "sub/real.txt"]);
    expect(await repo.git("hash-object", ".git/index")).toBe(before);
  });

  test("is HEAD by hand, with a line about work that was not judged", async () => {
    const repo = await repoWith(checks);
    expect((await repo.vinaya("check", "--all")).stdout).not.toContain("--worktree");
    repo.write({ "loose.txt": "" });
    expect((await repo.vinaya("check", "--all")).stdout).toMatch(/not judged.*--staged or --worktree/);
  });

  test("may be in a SHA-256 repository", async () => {
    const repo = await emptyRepo();
    await repo.sh("rm -rf .git; git init -q --object-format=sha256");
    await repo.stage({ "bin/go": "#!/bin/sh\n", ".vinaya/doc-owners": "bin/ gone.md\n" });
    const { by } = await repo.check("--all", ...COMMIT);
    expect([by["exec-bits"].status, by["doc-coverage"].status]).toEqual(["fail", "fail"]);
  });
});

describe("a push", () => {
  test("to an empty remote is judged against the empty tree", async () => {
    const repo = await repoWith(checks, { files: { "a.txt": "a" }, origin: false });
    const tip = await repo.commit({ "b.txt": "b" });
    expect(await judged(repo, pushing(["refs/heads/feature", tip]))).toEqual([
      "an empty history",
      "a.txt",
      "b.txt",
    ]);
  });

  test("of the base branch itself is judged against the remote's copy", async () => {
    const repo = await repoWith(checks, { branch: "main" });
    const old = await repo.git("rev-parse", "HEAD");
    const tip = await repo.commit({ "a.txt": "a" });
    const push = pushing(["refs/heads/main", tip, "refs/heads/main", old]);
    expect(await judged(repo, push)).toEqual(["origin/main", "a.txt"]);
    await repo.git("remote", "remove", "origin");
    expect(await judged(repo, push)).toEqual(["the remote's last commit", "a.txt"]);
  });

  test("has a run for each branch, whatever is checked out", async () => {
    const repo = await repoWith(checks);
    const one = await branch(repo, "one", "main", "1.txt");
    const two = await branch(repo, "two", "main", "2.txt");
    await repo.git("switch", "-q", "main");
    const run = await repo.check(
      "--all",
      pushing(["refs/heads/one", one, "refs/heads/uno"], ["refs/heads/two", two]),
    );
    expect(run.checks).toMatchObject([
      { branch: "uno", output: "1.txt\n" },
      { branch: "two", output: "2.txt\n" },
    ]);
    expect(run.errors[0].agent_recovery_prompt).toContain("git switch one && vinaya check t/files");
  });

  test("of deletions, of tags on pushed commits, or of nothing, judges nothing; a tag on new work does", async () => {
    const repo = await repoWith({ "t/no": { run: "false" } });
    await repo.git("tag", "-am", "One", "v1");
    const idle = [
      ["(delete)", undefined, "refs/heads/old"],
      ["refs/tags/v1", await repo.git("rev-parse", "v1")],
    ];
    expect(await repo.check("--all", pushing(...idle))).toMatchObject({ exitCode: 0, checks: [] });
    expect(await repo.vinaya("check", "--all", pushing())).toMatchObject({
      exitCode: 0,
      all: "vinaya: nothing to judge",
    });
    const fresh = await repo.commit();
    for (const ref of ["refs/tags/v2", "refs/for/main"])
      expect((await repo.check("--all", pushing([ref, fresh]))).exitCode).toBe(1);
  });

  test.each(["nonsense", `refs/heads/a ${"1".repeat(40)} refs/heads/a ${"0".repeat(40)}`])(
    "of %j is refused",
    async (text) => {
      const repo = await repoWith(checks);
      const run = await repo.check("--all", { env: { VINAYA_PUSH_REFS: text } });
      expect(run).toMatchObject({ exitCode: 2, data: { error: { code: "push-refs-invalid" } } });
    },
  );
});
