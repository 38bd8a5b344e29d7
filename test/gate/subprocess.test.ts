import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Capture } from "../../apps/cli/src/gate/command/capture.js";
import { appears, finding, isRunning, linesOf, repoWith, shell } from "../support/checks.js";
import { startGitHub } from "../support/github/index.js";
import { COMMIT } from "../support/repo.js";

async function envOf(fields, env, ...flags) {
  const repo = await repoWith({
    "t/env": { run: "node", args: ["-p", "process.exitCode = 1, JSON.stringify(process.env)"], ...fields },
  });
  return JSON.parse((await repo.check("t/env", ...flags, { env })).checks[0].output);
}

describe("the environment", () => {
  const caller = {
    AWS_SECRET: "s3",
    GH_TOKEN: "token-value",
    GIT_DIR: ".git",
    VINAYA_COMMIT_HOOK: "1",
    https_proxy: "p",
    A: "",
    B: "b",
  };

  test("is the baseline alone unless more is declared", async () => {
    expect(Object.keys(await envOf({}, caller)).sort()).toEqual([
      "HOME",
      "LANG",
      "PATH",
      "TMPDIR",
      "https_proxy",
    ]);
    expect(await envOf({}, {}, ...COMMIT)).toHaveProperty("VINAYA_COMMIT_HOOK", "1");
  });

  test("holds what is declared, in each form", async () => {
    const declared = {
      A: true,
      NO: { optional: true },
      X: { anyOf: ["B", "C"] },
      L: "$HOME",
      GIT_DIR: true,
      BRANCH: true,
      BASE_SHA: true,
    };
    const env = await envOf({ env: declared }, caller);
    expect(env).toMatchObject({
      A: "",
      B: "b",
      L: "$HOME",
      GIT_DIR: ".git",
      BRANCH: "feature",
      BASE_SHA: expect.stringMatching(/^\w{40}$/),
    });
    for (const name of ["NO", "X", "C", "AWS_SECRET"]) expect(env).not.toHaveProperty(name);
  });

  test("with inheritEnv, is everything but tokens and git's location", async () => {
    const env = await envOf({ inheritEnv: true }, caller);
    expect(env.AWS_SECRET).toBe("s3");
    for (const name of ["GH_TOKEN", "GIT_DIR", "VINAYA_COMMIT_HOOK"]) expect(env).not.toHaveProperty(name);
  });

  test("gives a declared token and a proxy's password, which still never reach the output", async () => {
    const repo = await repoWith({
      "t/x": shell('echo "${#GH_TOKEN} $GH_TOKEN $https_proxy"; exit 1', { env: { GH_TOKEN: true } }),
    });
    const env = { ...caller, https_proxy: "http://me:s@same@127.0.0.1:9" };
    expect((await repo.check("t/x", { env })).checks[0].output).toBe("11 *** http://me:***@127.0.0.1:9\n");
  });

  test("gives a body of any size by file, and warns when the variable is left out", async () => {
    const repo = await repoWith({
      "t/x": shell('echo "${#PR_BODY}" $(wc -c <"$PR_BODY_FILE"); exit 1', { env: { PR_BODY: true } }),
    });
    expect((await repo.check("t/x", { env: { PR_BODY: "a\r\nb" } })).checks[0].output).toBe("3 3\n");
    repo.write({ body: "x".repeat(200_000) });
    const large = await repo.check("t/x", { env: { PR_BODY_FILE: "body" } });
    expect(large.checks[0].output).toBe("0 200000\n");
    expect(large.codes).toContain("variable-too-large");
  });

  test("VINAYA_CONTEXT describes the change and the pull request, or the check cannot judge", async () => {
    const repo = await repoWith({
      "t/x": shell('cat "$VINAYA_CONTEXT"; exit 1', { env: { VINAYA_CONTEXT: true } }),
    });
    await repo.git("mv", "README.md", "INTRO.md");
    const head = await repo.commit();
    const github = await startGitHub();
    github.addPullRequest({ title: "Rename", body: "Why", author: "ines", labels: ["docs"] });
    const env = { ...github.env, PR_NUMBER: "1" };
    expect(JSON.parse((await repo.check("t/x", "--stage", "ci", { env })).checks[0].output)).toMatchObject({
      ...{
        schema: 1,
        stage: "ci",
        root: repo.dir,
        branch: "feature",
        head,
        base: await repo.git("rev-parse", "main"),
      },
      changed: [{ path: "INTRO.md", oldPath: "README.md", status: "renamed", mode: "100644" }],
      pr: {
        number: 1,
        title: "Rename",
        body: "Why",
        author: "ines",
        baseRef: "main",
        labels: ["docs"],
        draft: false,
      },
    });
    github.fail({ status: 401 });
    expect(await repo.check("t/x", { env })).toMatchObject({
      exitCode: 1,
      status: "error",
      codes: ["forge-denied"],
    });
  });
});

describe("verdicts", () => {
  const pending = finding({ pending: true });
  test.each([
    [
      "a missing variable",
      { run: "true", env: { A: true, X: { anyOf: ["B", "C"] } } },
      "error",
      "unavailable_dependency",
      "missing_env:A,B|C",
    ],
    [
      "a missing program",
      { run: "no-such-program" },
      "error",
      "unavailable_dependency",
      "spawn_failed:ENOENT",
    ],
    [
      "a file that is no program",
      { run: "./README.md" },
      "error",
      "unavailable_dependency",
      "spawn_failed:EACCES",
    ],
    [
      "a missing folder",
      { run: "true", cwd: "nowhere" },
      "error",
      "unavailable_dependency",
      "spawn_failed:ENOENT",
    ],
    [
      "an invalid finding",
      shell(finding({ severity: "fatal" })),
      "error",
      "invalid_input",
      "malformed_output",
    ],
    ["pending findings", shell(`${pending}; exit 1`), "fail", "wait", "pending_principal_action"],
    [
      "a pending and a real finding",
      shell(`${pending}; ${finding()}; exit 1`, { principalOwed: true }),
      "fail",
      "fail",
      "errors:2",
    ],
    ["an error finding with exit 0", shell(finding()), "fail", "fail", "errors:1"],
    ["a listed exit code", shell("exit 3", { failCodes: [2, 3] }), "fail", "fail", "errors:1"],
    [
      "another exit code",
      shell("exit 1", { failCodes: 2 }),
      "error",
      "invalid_input",
      "unexpected_exit_code:1",
    ],
    ["a signal", shell("kill -9 $$"), "error", "invalid_input", "unexpected_exit_code:SIGKILL"],
  ])("%s refuses, with an explanation", async (_, check, status, outcome, reason) => {
    const repo = await repoWith({ "t/x": check });
    const run = await repo.check("t/x");
    expect(run).toMatchObject({ exitCode: 1, status, stderr: "" });
    expect(run.errors.at(-1)).toMatchObject({
      severity: "error",
      agent_recovery_prompt: expect.stringMatching(/\w/),
    });
    expect(repo.events()[0]).toMatchObject({ event: "checked", outcome, reason });
  });

  test("output is shown for a failure, with the hint and a command that repeats it, and not for a pass", async () => {
    const repo = await repoWith({
      "t/bad": shell("echo oops; exit 1", { hint: "Say sorry." }),
      "t/good": shell("echo oops"),
    });
    const { stdout, exitCode } = await repo.vinaya("check", "t/bad", ...COMMIT);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(
      /oops[\s\S]*Say sorry\.\n +To run it again: vinaya check t\/bad --staged --skip-full\n/,
    );
    const good = await repo.vinaya("check", "t/good");
    expect(good.exitCode).toBe(0);
    expect(good.all).not.toContain("oops");
  });

  test("findings come from stderr only, and warnings pass", async () => {
    const warning = { severity: "warning", code: "meh", file: "a.txt", line: 3 };
    const repo = await repoWith({
      "t/x": shell(`${finding(warning)}; ${finding().replace(">&2", "")}; echo '{"a":1}' >&2`),
    });
    expect(await repo.check("t/x")).toMatchObject({ exitCode: 0, status: "pass", errors: [warning] });
    expect((await repo.vinaya("check", "t/x")).stdout).toContain(
      "a.txt:3: warning: Wrong. [meh]\n    fix: Mend it.",
    );
  });

  test("advisory checks and owed waits leave the run green", async () => {
    const repo = await repoWith({
      "t/soft": { run: "no-such-program", advisory: true },
      "t/owed": shell(`${pending}; exit 1`, { principalOwed: true }),
      "t/early": { run: "false", advisory: "pre-commit" },
    });
    const commit = await repo.check("--all", ...COMMIT);
    expect(commit.exitCode).toBe(0);
    expect(commit.checks).toMatchObject([
      { status: "error", advisory: true, errors: [{ severity: "warning" }] },
      { status: "fail" },
      { status: "fail", advisory: true },
    ]);
    expect((await repo.check("--all", "--stage", "ci")).exitCode).toBe(1);
  });

  test("of a flood of output, the two ends and a finding in the middle are kept", async () => {
    const flood = "head -c 25000000 /dev/zero | tr '\\0' x";
    const repo = await repoWith({
      "t/x": shell(`echo first; ${flood} >&2; echo >&2; ${finding()}; ${flood}; echo; echo last`),
    });
    const [check] = (await repo.check("t/x")).checks;
    expect(check.errors).toMatchObject([{ message: "Wrong." }]);
    expect([linesOf(check)[0], linesOf(check).at(-1)]).toEqual(["first", "last"]);
    expect(check.output.length).toBeLessThan(110_000);
  });

  test("stderr gives the same findings and output however it is cut into chunks", () => {
    const valid = /'(\{.*\})'/.exec(finding())[1];
    const line = fc.constantFrom(valid, `${valid}\r`, "", "plain", '{"schema"', '{"other":1}');
    fc.assert(
      fc.property(fc.array(line), fc.integer({ min: 1, max: 200 }), (lines, size) => {
        const capture = new Capture();
        const text = lines.map((one) => `${one}\n`).join("");
        for (let at = 0; at < text.length; at += size) capture.stderr(text.slice(at, at + size));
        capture.flush();
        const others = lines.filter((one) => !one.startsWith(valid));
        expect(capture.findings).toHaveLength(lines.length - others.length);
        expect(capture.output()).toBe(others.map((one) => `${one}\n`).join(""));
      }),
      { seed: 5, numRuns: 200 },
    );
  });
});

describe("stopping", () => {
  const stubborn = `trap '' TERM; sleep 600 & echo $$ $! >"$TMPDIR/pids"; wait`;
  const survivors = async (repo) => {
    const pids = (await appears(join(repo.env.TMPDIR, "pids"))).split(" ");
    return (await Promise.all(pids.map((pid) => isRunning(repo, pid)))).filter(Boolean);
  };

  test("a check and its child that ignore SIGTERM time out and leave no survivor", async () => {
    const repo = await repoWith({ "t/x": shell(stubborn, { timeoutMs: 200 }), "t/y": { run: "true" } });
    const { checks, exitCode } = await repo.check("--all");
    expect([exitCode, ...checks.map(({ status }) => status)]).toEqual([1, "timeout", "pass"]);
    expect(await survivors(repo)).toEqual([]);
    expect(repo.events()[0]).toMatchObject({ outcome: "timeout", reason: "timeout_ms:200" });
  });

  test("the time limit starts with the check, not with the queue", async () => {
    const repo = await repoWith({
      "t/slow": { run: "sleep 3" },
      "t/quick": { run: "true", timeoutMs: 2500 },
    });
    expect((await repo.check("--all", "--parallel", "1")).exitCode).toBe(0);
  });

  test("neither reading stdin nor leaving a child on the pipes holds up the run", async () => {
    const repo = await repoWith({
      "t/cat": { run: "cat" },
      "t/bg": shell('sleep 600 & echo $! >"$TMPDIR/pids"'),
    });
    expect((await repo.check("--all", { stdin: "pipe" })).exitCode).toBe(0);
    expect(await survivors(repo)).toEqual([]);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s ends every group, is logged, and exits %i", async (signal, code) => {
    const repo = await repoWith({ "t/x": shell(stubborn) });
    const run = repo.vinaya("check", "--all");
    await appears(join(repo.env.TMPDIR, "pids"));
    run.kill(signal);
    expect(await run).toMatchObject({
      exitCode: code,
      all: expect.stringContaining("vinaya: 1 check did not finish;"),
    });
    expect(await survivors(repo)).toEqual([]);
    expect(repo.events()).toMatchObject([
      { outcome: "cancelled", reason: `signal:${signal}` },
      { ran: 1, failed: 1 },
    ]);
  });
});

test("a hook says when a check's script was left out of the commit", async () => {
  const repo = await repoWith({ "t/x": { run: "./x.sh" } });
  repo.write({ "x.sh": { script: "#!/bin/sh\n" } });
  await repo.sh(/Run: (.*)/.exec((await repo.vinaya("check", "--all", ...COMMIT)).all)[1]);
  expect((await repo.vinaya("check", "--all", ...COMMIT)).all).toMatch(/^vinaya: ok[^\n]*$/);
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is named as the cause", async () => {
  const repo = await repoWith({ "t/x": { run: "cat {files}" } });
  await repo.sh(`touch "$(printf 'b\\377.js')"; git add -A`);
  expect(await repo.check("t/x", ...COMMIT)).toMatchObject({
    status: "error",
    codes: ["file-name-not-utf8"],
  });
});
