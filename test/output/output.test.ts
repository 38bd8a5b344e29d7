import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { finding, repoWith, shell } from "../support/checks.js";
import { tempRepo } from "../support/repo.js";

describe("the terminal", () => {
  test("shows what needs attention, then totals that name the base; --verbose lists all", async () => {
    const repo = await repoWith({
      "t/good": { run: "true" },
      "t/x": shell(finding()),
      "t/idle": { run: "true {files}" },
    });
    const { stdout } = await repo.vinaya("check", "--all");
    expect(stdout).toMatch(
      /^✗ t\/x failed\n {2}Wrong\.\n {4}fix: Mend it\.\nvinaya: refused by 1 check; 1 passed, 1 skipped \(against origin\/main, .*\)$/,
    );
    expect((await repo.vinaya("check", "--all", "--verbose")).stdout).toMatch(
      /t\/good passed[\s\S]*t\/idle skipped: no-files/,
    );
  });

  test("strips control characters, and colours only when asked and allowed", async () => {
    const repo = await repoWith({
      "t/x": shell(`printf 'a\\033[2Jb\\r'; ${finding({ message: "c\u001b]0;title\u0007d\u0008" })}`),
    });
    const { stdout } = await repo.vinaya("check", "--all", { env: { FORCE_COLOR: "1", NO_COLOR: "1" } });
    expect(stdout).toContain("ab\n  cd\n");
    expect(stdout).not.toContain("\u001b");
    expect((await repo.vinaya("check", "--all", { env: { FORCE_COLOR: "1" } })).stdout).toContain(
      "\u001b[31m",
    );
  });
});

describe("on GitHub Actions", () => {
  test("findings become annotations and a summary, and their text commands nothing", async () => {
    const hostile = { message: "50%\n::stop-commands::x ##[error]y ``` <b>", file: "a,b:c.txt", line: 2 };
    const repo = await repoWith({ "t/x": shell(`echo '  ::error::fake'; ${finding(hostile)}`) });
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(repo.sandbox, "summary.md") };
    const { all } = await repo.vinaya("check", "--all", { env });
    expect(all.split("\n").filter((line) => /^\s*::|##\[/.test(line))).toEqual([
      "::error file=a%2Cb%3Ac.txt,line=2,title=t/x::50%25%0A::stop-commands::x # #[error]y ``` <b>%0AMend it.",
    ]);
    const summary = readFileSync(env.GITHUB_STEP_SUMMARY, "utf8");
    expect(summary).toContain("| `t/x` | failed |");
    expect(summary).toMatch(/^````text\n[\s\S]*<b>[\s\S]*\n````$/m);

    const json = await repo.vinaya("check", "--all", "--json", { env });
    expect(json.stdout).not.toContain("##[");
    expect(JSON.parse(json.stdout).data.checks[0].errors[0].message).toBe(hostile.message);
  });

  test("one noisy check does not use up the ten annotations", async () => {
    const repo = await repoWith({
      "t/noisy": shell(`for n in $(seq 30); do ${finding()}; done`),
      "t/quiet": { run: "false" },
    });
    const { stdout } = await repo.vinaya("check", "--all", { env: { GITHUB_ACTIONS: "true" } });
    expect(stdout.match(/^::error /gm)).toHaveLength(10);
    expect(stdout).toContain("title=t/quiet");
  });
});

describe("the command", () => {
  test("has help and a version", async () => {
    const repo = await tempRepo();
    expect((await repo.vinaya("--version")).stdout).toBe(
      JSON.parse(readFileSync("package.json", "utf8")).version,
    );
    expect(await repo.vinaya("--help")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("check"),
    });
  });

  test.each([
    [["check", "--all", "--stagd"], "--staged?"],
    [["chek"], "check?"],
    [["check", "--all", "exec-bits"], "one or the other"],
    [["check", "exec-bit"], "exec-bits?"],
    [["check", "no-disk-state"], "switched off"],
    [["check", "--all", "--parallel", "0"], "from 1"],
    [["check", "--all", "--stage", "lunch"], "pre-commit"],
    [["check", "--", "src"], "--all"],
    [["check", "--all", "--staged", "--worktree"], "cannot be used with"],
    [["check", "--all", "--message-file", "nowhere"], "cannot be read"],
  ])("refuses %j with the cause and the cure, and logs nothing", async (args, cure) => {
    const repo = await tempRepo({ config: "checks: { no-disk-state: false }" });
    const { exitCode, stdout, stderr } = await repo.vinaya(...args);
    expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: "" });
    expect(stderr).toContain(cure);
    expect(stderr.split("\n")).toHaveLength(2);
    expect(repo.events()).toEqual([]);
  });

  test("says so outside a repository and without git, in JSON too", async () => {
    const repo = await tempRepo();
    const outside = await repo.check("--all", { cwd: repo.sandbox });
    expect(outside).toMatchObject({ exitCode: 2, data: { error: { code: "not-a-repository" } } });
    const gitless = await repo.check("--all", { env: { PATH: repo.sandbox } });
    expect(gitless).toMatchObject({ exitCode: 2, data: { error: { code: "git-missing" } } });
    expect(outside.stderr + gitless.stderr).not.toMatch(/^\s+at /m);
  });

  test("works with a damaged or unwritable code cache, and leaves no temporary file", async () => {
    const repo = await tempRepo();
    repo.env.XDG_CACHE_HOME = join(repo.sandbox, "cache");
    await repo.check("exec-bits", "--staged");
    const folder = join(repo.env.XDG_CACHE_HOME, "vinaya/code");
    expect(readdirSync(folder)).not.toEqual([]);
    for (const name of readdirSync(folder)) {
      const bytes = readFileSync(join(folder, name));
      writeFileSync(join(folder, name), bytes.fill(7, bytes.length >> 1));
    }
    expect((await repo.check("exec-bits")).status).toBe("pass");
    expect((await repo.check("exec-bits", { env: { XDG_CACHE_HOME: repo.path("README.md") } })).status).toBe(
      "pass",
    );
    expect(readdirSync(repo.env.TMPDIR)).toEqual([]);
  });
});
