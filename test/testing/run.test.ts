import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { runsOn } from "../../apps/cli/src/testing/receipts.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

const latestOn = (repo, tree) => runsOn({ commonDir: repo.path(".git") }, tree).latest;

async function tested(repo, ...args) {
  const result = await repo.vinaya("test", "--json", ...args);
  return { ...result, data: JSON.parse(result.stdout).data };
}

async function isRunning(repo, pid) {
  return /^[^Z]/.test((await repo.run("ps", "-o", "stat=", "-p", pid.trim())).stdout.trim());
}

describe("vinaya test", () => {
  test("takes the working tree, the staged tree or the listed files", async () => {
    const repo = await tempRepo({ files: { "app/a": "0\n", ".gitignore": "built\n" } });
    repo.write({ "app/a": "1\n", "app/b": "new\n", built: "kept\n" });
    const whole = await tested(repo, "--", "cat", "app/b");
    expect(whole.data).toMatchObject({ source: "worktree", place: "worktree", result: "passed" });
    expect(whole.stderr).toMatch(/^new\n/);
    expect(await repo.git("ls-tree", "-r", "--name-only", whole.data.tree)).not.toContain("built");

    const listed = await tested(repo, "--path", "app/b", "--", "cat", "app/a", "app/b", "built");
    expect(listed.data).toMatchObject({ source: "paths", place: "scratch" });
    expect(listed.stderr).toContain(
      "scratch checkout, since the work tree differs in app/a.\n0\nnew\nkept\n",
    );

    await repo.git("add", "app/a");
    const staged = await tested(repo.at(repo.path("app")), "ls", "-1");
    expect(staged.data).toMatchObject({ source: "staged", place: "scratch", cwd: "app" });
    expect(staged.stderr).toMatch(/\.\na\nvinaya: Passed on the staged tree/);
    expect(latestOn(repo, await repo.git("write-tree"))).toMatchObject([{ argv: ["ls", "-1"], cwd: "app" }]);

    await repo.git("add", "app/b");
    expect((await tested(repo, "--", "true")).data).toMatchObject({
      tree: whole.data.tree,
      place: "worktree",
    });

    repo.write({ "fresh/c": "" });
    const lost = await tested(repo.at(repo.path("fresh")), "true");
    expect([lost.exitCode, lost.data.error.message]).toEqual([2, "The tree under test has no folder fresh."]);
    expect((await tested(repo, "--path", "app", "true")).data.error.code).toBe("bad-path");
  });

  test("a broken file that is staged fails though its repair is on disk, which stays as it is", async () => {
    const repo = await tempRepo();
    await repo.stage({ "a.js": "let = ;\n" });
    repo.write({ "a.js": "let a = 1;\n" });
    const index = readFileSync(repo.path(".git/index"));
    const result = await repo.vinaya("test", "--", "node", "--check", "a.js");
    expect(result.exitCode).toBe(1);
    expect(result.stderr).toContain("SyntaxError");
    expect(repo.read("a.js")).toBe("let a = 1;\n");
    expect(readFileSync(repo.path(".git/index"))).toEqual(index);
  });

  test("passes bytes and the exit status through, and logs no argument", async () => {
    const repo = await emptyRepo();
    const script = "cat; printf '\\377%s' \"$1\"; exit 7";
    const options = { input: "in", encoding: "buffer", env: { GH_TOKEN: "token-of-mine" } };
    const result = await repo.vinaya(
      "test",
      "--",
      "sh",
      "-c",
      script,
      "token-of-mine",
      "$HOME hunter2",
      options,
    );
    expect(result.exitCode).toBe(7);
    expect(Buffer.from(result.stdout).toString("latin1")).toBe("in\xFF$HOME hunter2");

    repo.write({ "plain.sh": "true\n" });
    const missing = await repo.vinaya("test", "--", "KEY=hunter2", "true");
    expect([missing.exitCode, missing.stderr]).toEqual([
      127,
      expect.stringContaining("Set the variable ahead"),
    ]);
    expect((await repo.vinaya("test", "--", "./plain.sh")).exitCode).toBe(126);
    expect((await repo.vinaya("test", "--", "sh", "-c", "kill -KILL $$")).exitCode).toBe(137);
    expect((await repo.vinaya("test", "--timeout", "0", "true")).exitCode).toBe(2);

    const events = repo.events();
    expect(events.map((event) => event.result)).toEqual(["failed", "not-started", "not-started", "failed"]);
    expect(events[0]).toMatchObject({ kind: "test", event: "run", program: "sh", exit_code: 7 });
    expect(JSON.stringify(events)).not.toContain("hunter2");
    expect(latestOn(repo, events[0].tree)[0].argv).toContain("***");
    expect(latestOn(repo, events[1].tree)).toHaveLength(1);
  });

  test("a run that changes a file of the tree is stale, wherever it runs", async () => {
    const repo = await tempRepo();
    await repo.stage({ a: "1\n" });
    expect((await tested(repo, "sh", "-c", "touch a; echo > report")).data.result).toBe("passed");
    const hidden = await tested(repo, "sh", "-c", "echo 2 > a; git add a");
    expect(hidden.data).toMatchObject({ place: "scratch", result: "stale", exitCode: 0, changed: ["a"] });
    expect(repo.read("a")).toBe("1\n");
    repo.write({ report: null });
    const here = await tested(repo, "rm", "README.md");
    expect(here.data).toMatchObject({ place: "worktree", result: "stale", changed: ["README.md"] });
  });

  test("a timeout, Ctrl-C and a kill each end the whole process group", async () => {
    const repo = await tempRepo();
    const tree = await repo.git("rev-parse", "HEAD^{tree}");
    const hang = (name) => [
      "sh",
      "-c",
      `sleep 300 & echo $! > ../${name}.tmp; mv ../${name}.tmp ../${name}; wait`,
    ];
    const pidOf = (name) => vi.waitFor(() => readFileSync(join(repo.sandbox, name), "utf8"), 30_000);
    const ended = (pid) => vi.waitFor(async () => expect(await isRunning(repo, pid)).toBe(false), 30_000);

    for (const signal of ["SIGINT", "SIGKILL"] as const) {
      const running = repo.vinaya("test", "--", ...hang(signal));
      const pid = await pidOf(signal);
      expect(await isRunning(repo, pid)).toBe(true);
      running.kill(signal);
      expect((await running).exitCode).toBe(signal === "SIGINT" ? 130 : undefined);
      await ended(pid);
    }
    expect(readdirSync(repo.path(".git/vinaya"))).not.toContain("receipts");

    expect((await repo.vinaya("test", "--timeout", "1", "--", ...hang("late"))).exitCode).toBe(124);
    await ended(await pidOf("late"));
    expect(latestOn(repo, tree)).toMatchObject([{ result: "timeout", exitCode: 124 }]);
  });

  test("runs at the same moment keep a receipt each", async () => {
    const repo = await tempRepo();
    await repo.stage({ a: "1\n" });
    repo.write({ a: "2\n" });
    const runs = await Promise.all(["1", "1", "2"].map((text) => repo.vinaya("test", "grep", text, "a")));
    expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0, 1]);
    const results = latestOn(repo, await repo.git("write-tree")).map(({ result }) => result);
    expect(results.sort()).toEqual(["failed", "passed"]);
  });
});
