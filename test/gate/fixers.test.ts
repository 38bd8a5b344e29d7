import { describe, expect, test } from "vitest";
import { appears, shell } from "../support/checks.js";
import { calls, commit, FORMAT, hookedRepo, LINT, lines, stored } from "../support/fixers.js";
import { COMMIT } from "../support/repo.js";

const fixer = (script, fields = {}) =>
  shell(`for f in {files}; do ${script}; done`, { include: "*.txt", fix: true, ...fields });
const accepted = (result) => expect(result.exitCode, result.all).toBe(0);
const status = (repo) => repo.git("status", "--porcelain");

describe("at commit", () => {
  test("a fix is staged, and the other checks judge the fixed file", async () => {
    const repo = await hookedRepo({
      "t/tidy": shell("! grep '  ' {files}", { include: "*.txt" }),
      "t/format": FORMAT,
    });
    await repo.stage({ "a.txt": "a   b\n" });
    const result = await commit(repo);
    expect(result.all).toMatch(/^vinaya: ok; 2 passed, 1 file fixed[^\n]*$/);
    expect([await stored(repo, "a.txt"), await status(repo)]).toEqual(["a b\n", ""]);
  });

  test.each([false, true])(
    "fixers that share files run in the config's order (partly staged: %s)",
    async (partly) => {
      const repo = await hookedRepo({
        "t/z": fixer('sleep 0.2; echo z >>"$f"'),
        "t/a": fixer('echo a >>"$f"'),
      });
      await repo.stage({ "a.txt": lines({ 5: "staged" }) });
      const edits = partly ? { 1: "unstaged", 5: "staged" } : { 5: "staged" };
      repo.write({ "a.txt": lines(edits) });
      accepted(await commit(repo));
      expect(await stored(repo, "a.txt")).toBe(`${lines({ 5: "staged" })}z\na\n`);
      expect(repo.read("a.txt")).toBe(`${lines(edits)}z\na\n`);
    },
  );

  test("a fixer that exits 1 to say that it changed something runs once more, and that run decides", async () => {
    const repo = await hookedRepo({
      "t/eol": fixer('grep -q end "$f" || { echo end >>"$f"; exit 1; }'),
      "t/never": fixer('echo x >>"$f"; exit 1', { include: "*.md" }),
    });
    await repo.stage({ "b.txt": "new\n" });
    accepted(await commit(repo));
    expect(await stored(repo, "b.txt")).toBe("new\nend\n");
    await repo.stage({ "c.md": "c\n" });
    expect((await commit(repo)).exitCode).toBe(1);
    expect([repo.read("c.md"), await stored(repo, "c.md", "")]).toEqual(["c\n", "c\n"]);
  });

  test.each([false, true])(
    "a generator's outputs are added, changed and removed, then formatted (in scratch: %s)",
    async (dirty) => {
      const generate = shell("rm gen/old.txt; sed 's/ /   /' b.txt >gen/new.txt; echo 2 >gen/kept.txt", {
        include: "b.txt",
        fix: true,
        outputs: "gen/",
      });
      const files = { "gen/old.txt": "old\n", "gen/kept.txt": "1\n" };
      const repo = await hookedRepo(
        { "t/format": { ...FORMAT, include: "gen/", after: "t/gen" }, "t/gen": generate },
        { files },
      );
      await repo.stage({ "b.txt": "a b\n" });
      if (dirty) repo.write({ "b.txt": "not staged\n" });
      accepted(await commit(repo));
      expect(await repo.git("show", "--no-renames", "--name-status", "--format=")).toBe(
        "M\tb.txt\nM\tgen/kept.txt\nA\tgen/new.txt\nD\tgen/old.txt",
      );
      expect([await stored(repo, "gen/new.txt"), await status(repo)]).toEqual([
        "a b\n",
        dirty ? " M b.txt" : "",
      ]);
    },
  );

  test("a fixer that is given no files changes only those of the commit", async () => {
    const repo = await hookedRepo(
      { "t/all": shell("tools/squeeze *.txt", { include: "*.txt", fix: true }) },
      { files: { "old.txt": "o  o\n" } },
    );
    await repo.stage({ "a.txt": "a  a\n" });
    accepted(await commit(repo));
    expect([await stored(repo, "a.txt"), repo.read("old.txt"), await status(repo)]).toEqual([
      "a a\n",
      "o  o\n",
      "",
    ]);
  });

  test("a commit that fixing leaves empty is refused", async () => {
    const repo = await hookedRepo();
    await repo.stage({ "a.txt": lines({ 1: "line   1" }) });
    expect(await commit(repo)).toMatchObject({
      exitCode: 1,
      all: expect.stringContaining("nothing-to-commit"),
    });
  });

  test("after a kill the fixer is gone too, and the next run says how to restore the file", async () => {
    const repo = await hookedRepo({
      "t/slow": fixer('[ -e "$HOME/started" ] && exit; : >"$f"; echo >"$HOME/started"; sleep 600'),
    });
    await repo.stage({ "a.txt": "precious\n" });
    const run = repo.vinaya("check", "--all", ...COMMIT, "--fix");
    await appears(`${repo.env.HOME}/started`);
    run.kill("SIGKILL");
    await run;
    const next = await commit(repo);
    accepted(next);
    await repo.sh(/git cat-file .*/.exec(next.all)[0]);
    expect([repo.read("a.txt"), await stored(repo, "a.txt")]).toEqual(["precious\n", "precious\n"]);
    expect((await repo.vinaya("check", "--all")).all).not.toContain("cat-file");
  });

  test("a fixer with inPlace is kept away from unstaged edits, and says so", async () => {
    const repo = await hookedRepo({ "t/format": { ...FORMAT, inPlace: true } });
    await repo.stage({ "a.txt": "a  1\n", "b.txt": "b  1\n" });
    repo.write({ "b.txt": "b  2\n" });
    expect((await commit(repo)).all).toMatch(/b\.txt: warning.*fix-withheld[\s\S]*ran in place/);
    expect([await stored(repo, "a.txt"), await stored(repo, "b.txt"), repo.read("b.txt")]).toEqual([
      "a 1\n",
      "b  1\n",
      "b  2\n",
    ]);
  });
});

describe("without --fix", () => {
  test.each([false, true])(
    "a file that would change fails the push, untouched, and the advice cures it (inPlace: %s)",
    async (inPlace) => {
      const repo = await hookedRepo({ "t/format": { ...FORMAT, inPlace } });
      await repo.commit({ "a.txt": "a  a\n" });
      const push = await repo.run("git", "push", "origin", "HEAD");
      expect(push).toMatchObject({
        exitCode: 1,
        all: expect.stringMatching(/-a {2}a[\s\S]*\+a a[\s\S]*fix-needed/),
      });
      expect(await status(repo)).toBe("");
      accepted(
        await repo.sh(
          `${/run: (vinaya.*)/.exec(push.all)[1]}; git commit -qm Format; git push -q origin HEAD`,
        ),
      );
      expect(await stored(repo, "a.txt")).toBe("a a\n");
    },
  );
});

test("--worktree --fix rewrites the disk and stages nothing", async () => {
  const repo = await hookedRepo();
  repo.write({ "a.txt": "a  a\n", "new.txt": "n  n\n" });
  expect((await repo.check("--all", "--worktree", "--fix")).by["t/format"].fixed).toEqual([
    "a.txt",
    "new.txt",
  ]);
  expect([repo.read("new.txt"), await status(repo)]).toEqual(["n n\n", " M a.txt\n?? new.txt"]);
});

describe("after", () => {
  test("skips what follows a failure, and no more", async () => {
    const repo = await hookedRepo({
      "t/last": { run: "true", after: "t/second" },
      "t/second": { ...LINT, after: ["t/first"] },
      "t/first": { run: "false" },
      "t/free": { run: "true", after: ["t/idle", "exec-bits"] },
      "t/idle": { run: "false", stages: "ci" },
    });
    await repo.stage({ "a.txt": "a\n" });
    const { checks } = await repo.check("--all", ...COMMIT);
    expect(checks.map((one) => one.skipReason ?? one.status)).toEqual([
      "earlier-check-failed",
      "earlier-check-failed",
      "fail",
      "pass",
      "not-in-stage",
    ]);
    expect(await calls(repo)).toEqual([]);
  });

  test("lets a check read what an earlier one built from the candidate", async () => {
    const checks = {
      "t/test": shell("cat out/a {files}; exit 1", { after: "t/build" }),
      "t/build": shell("mkdir -p out; cp a.txt out/a"),
    };
    const repo = await hookedRepo(checks, { files: { ".gitignore": "out/\n" } });
    await repo.stage({ "b.txt": "new\n" });
    repo.write({ "a.txt": "unstaged\n", "out/a": "mine\n" });
    expect((await repo.check("--all", ...COMMIT)).checks[0].output).toBe(`${lines()}new\n`);
    expect(repo.read("out/a")).toBe("mine\n");
  });

  test.each([
    [{ "t/a": { run: "x", after: "t/bb" }, "t/b": { run: "x" } }, 'Did you mean "t/b"'],
    [{ "t/a": { run: "x", after: "t/b" }, "t/b": { run: "x", after: "t/a" } }, "t/a after t/b after t/a"],
  ])("refuses an unknown name and a circle", async (checks, text) => {
    const repo = await hookedRepo({});
    repo.write({ "vinaya.config.yaml": JSON.stringify({ checks }) });
    expect(await repo.vinaya("check", "--all")).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining(text),
    });
  });
});

describe("forbid", () => {
  const checks = { "t/todo": { forbid: "(?i)todo$", include: "*.txt", hint: "Do it now." } };
  const places = ({ errors }) => errors.map(({ file, line }) => `${file}:${line}`);

  test("refuses added lines only, whatever the line ends, and never a binary file", async () => {
    const repo = await hookedRepo(checks, {
      files: { "a.txt": lines({ 3: "old TODO" }), "moved.txt": lines({ 1: "TODO", 2: "other" }) },
    });
    await repo.git("mv", "moved.txt", "renamed.txt");
    await repo.stage({
      "a.txt": lines({ 3: "old TODO", 9: "new todo" }),
      'q "n".txt': "\uFEFFfine\r\nTODO\r\n",
      "bin.txt": "\0TODO\n",
      "x.md": "TODO\n",
    });
    repo.write({ "a.txt": lines() });
    const run = await repo.check("t/todo", ...COMMIT);
    expect(places(run)).toEqual(["a.txt:9", 'q "n".txt:2']);
    expect(run.errors[0]).toMatchObject({ code: "forbidden-line", agent_recovery_prompt: "Do it now." });
    expect(places(await repo.check("t/todo", "--all-files"))).toEqual(["a.txt:3", "moved.txt:1"]);
  });

  test("a runaway pattern times out, and a broken one refuses the config", async () => {
    const repo = await hookedRepo({ "t/slow": { forbid: "^(a+)+$", timeoutMs: 300 } });
    await repo.stage({ "a.txt": `${"a".repeat(80)}!\n` });
    expect((await repo.check("t/slow", ...COMMIT)).status).toBe("timeout");
    repo.write({ "vinaya.config.yaml": "checks: { t/x: { forbid: '(' } }" });
    expect(await repo.check("--all")).toMatchObject({ exitCode: 2, codes: ["config-command"] });
  });
});

describe("a check that runs git add", () => {
  const env = { GIT_INDEX_FILE: { optional: true } };
  const partlyStage = async (repo) => {
    await repo.stage({ "a.txt": lines({ 1: "a  a" }) });
    repo.write({ "a.txt": lines({ 1: "a  a", 20: "unstaged" }) });
  };

  test("in the real tree refuses the commit, which was not judged", async () => {
    const repo = await hookedRepo({ "t/x": { run: "git add {files}", inPlace: true, env } });
    await partlyStage(repo);
    expect(await commit(repo)).toMatchObject({ exitCode: 1, all: expect.stringContaining("index-changed") });
  });

  test("in a scratch checkout is told that it was lost", async () => {
    const repo = await hookedRepo({ "t/x": shell("cp a.txt out; git add out") });
    await partlyStage(repo);
    expect((await commit(repo)).all).toContain("What t/x staged is not in your index");
  });

  test("from lefthook becomes a fixer, which commits no unstaged line and works with commit -a", async () => {
    const jobs = [
      { glob: "*.txt", run: "tools/squeeze {staged_files} && git add {staged_files}" },
      { glob: "*.txt", run: "head -1 a.txt >first && git add first" },
    ];
    const repo = await hookedRepo({}, { files: { "lefthook.json": { "pre-commit": { jobs } } } });
    accepted(await repo.sh("vinaya migrate --yes; git add -A; git commit -qnm Migrate"));
    await partlyStage(repo);
    accepted(await commit(repo));
    expect([await stored(repo, "a.txt"), await stored(repo, "first")]).toEqual([
      lines({ 1: "a a" }),
      "a a\n",
    ]);
    repo.write({ "a.txt": "b  b\n" });
    accepted(await commit(repo, "-a"));
    expect([await stored(repo, "first"), await status(repo)]).toEqual(["b b\n", ""]);
  });
});
