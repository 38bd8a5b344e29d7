import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appears, isRunning, only, repoWith, shell } from "../support/checks.js";
import { compared, grepping, stateOf } from "./support.js";

test("a check that rewrites files and times out on the target is inconclusive, and the next sees none of it", async () => {
  const rewrite =
    "echo BAD > a.ts; rm b.ts; echo BAD > litter.ts; git add -A; test -e new || sleep 60; exit 1";
  const repo = await repoWith(
    {
      "t/rewrite": shell(rewrite, { timeoutMs: 2000, inPlace: true }),
      "t/next": shell("test -e b.ts && ! grep BAD *.ts"),
      "t/build": shell("mkdir out; echo built > out/app"),
      "t/use": shell("test -e out/app", { after: "t/build" }),
    },
    { files: { "a.ts": "good\n", "b.ts": "good\n" } },
  );
  await repo.commit({ new: "" });
  const before = await stateOf(repo);

  const { exitCode, by, classes } = await compared(repo, "--only-new");
  expect(exitCode).toBe(1);
  expect(new Set(classes("t/rewrite"))).toEqual(new Set(["inconclusive target-timed-out"]));
  expect(by["t/rewrite"]).toMatchObject({ targetStatus: "timeout", modified: ["a.ts", "b.ts", "litter.ts"] });
  for (const name of ["t/next", "t/use"])
    expect(by[name]).toMatchObject({ branchStatus: "pass", targetStatus: "pass", modified: [] });
  expect(await stateOf(repo)).toBe(before);
});

test("what a fixer would change is compared by file, also when it fails on something old", async () => {
  const format = 'for f in {files}; do text=$(tr -d " " < "$f"); echo "$text" > "$f"; done';
  const repo = await repoWith(
    {
      "t/format": shell(format, { include: "*.ts", fix: true }),
      "t/both": shell(`${format}; ! grep -H BAD *.ts`, { include: "*.ts", fix: true }),
    },
    { files: { "a.ts": "a b\n", "b.ts": "BAD\n" } },
  );
  await repo.commit({ "c.ts": "c d\n" });
  const { classes, by } = await compared(repo, "--only-new");
  expect(classes("t/format")).toEqual(["introduced c.ts", "inherited a.ts"]);
  expect(classes("t/both")).toEqual(["introduced c.ts", "inherited b.ts", "inherited a.ts"]);
  expect(by["t/format"].modified).toEqual(["a.ts", "c.ts"]);
  expect(repo.read("c.ts")).toBe("c d\n");
});

test("differing lockfiles are inconclusive until --setup gives each side its own packages", async () => {
  const setup =
    "mkdir -p node_modules .venv\ncp yarn.lock node_modules/version\ntouch .venv/made made\necho >> README.md";
  const checks = {
    "t/lint": grepping(),
    "t/version": shell("cmp yarn.lock node_modules/version && test -e made && git diff --quiet"),
  };
  const repo = await repoWith(checks, {
    files: { ".gitignore": "node_modules\n.venv\n", "yarn.lock": "1\n", "x.ts": "BAD\n" },
  });
  await repo.commit({ "yarn.lock": "2\n" });
  repo.write({ "node_modules/version": "mine\n", ".venv/mine": "" });

  const shared = await compared(repo, "t/lint", "--only-new");
  expect([shared.exitCode, shared.classes("t/lint")]).toEqual([1, ["inconclusive lockfiles-differ"]]);
  expect(shared.data.environment.differingLockfiles).toEqual(["yarn.lock"]);
  const unset = await compared(repo, "--setup");
  expect([unset.exitCode, unset.data.error.code]).toEqual([2, "setup-missing"]);

  await repo.commit({ "vinaya.config.yaml": only(checks, { scratch: { setup } }) });
  const before = await stateOf(repo);
  const own = await compared(repo, "--only-new", "--setup");
  expect([own.exitCode, own.classes("t/lint")]).toEqual([0, ["inherited x.ts"]]);
  expect(own.by["t/version"]).toMatchObject({ branchStatus: "pass", targetStatus: "pass", modified: [] });
  expect(await stateOf(repo)).toBe(before);

  const failing = 'echo "No registry, token ${GH_TOKEN:-unset}"; exit 4';
  await repo.commit({ "vinaya.config.yaml": only(checks, { scratch: { setup: failing } }) });
  const broken = await compared(repo, "--only-new", "--setup", { env: { GH_TOKEN: "secret-token" } });
  expect(broken.exitCode).toBe(3);
  expect(broken.of("t/lint")[0]).toMatchObject({
    code: "setup-failed",
    message: "scratch.setup failed with exit code 4.\nNo registry, token unset",
  });
});

test("the target's results are reused while the commit, the definition and the variables match", async () => {
  const counting = (word) => shell(`cat side >> "$HOME/runs"; echo ${word}; exit 1`, { env: { MODE: true } });
  const repo = await repoWith({ "t/count": counting("Wrong") }, { files: { side: "t" } });
  await repo.commit({ side: "b" });
  repo.env.MODE = "one";
  const runs = async (...args) => {
    repo.write({ "../home/runs": "" });
    expect((await compared(repo, "--only-new", ...args)).exitCode).toBe(0);
    return readFileSync(join(repo.env.HOME, "runs"), "utf8");
  };
  expect([await runs(), await runs(), await runs("--no-cache")]).toEqual(["bt", "b", "bt"]);
  await repo.sh('for f in .git/vinaya/cache/*/slot-*; do echo damaged >> "$f"; done');
  expect([await runs(), await runs({ env: { MODE: "two" } })]).toEqual(["bt", "bt"]);
  await repo.commit({ "vinaya.config.yaml": only({ "t/count": counting("Other") }) });
  expect([await runs(), await runs()]).toEqual(["bt", "b"]);
  await repo.sh("git switch -q main; git commit -q --allow-empty -m Later; git switch -q feature");
  expect(await runs()).toBe("btt");
});

test("Ctrl-C during the target's run ends its check, changes nothing and leaves no verdict", async () => {
  const wait =
    'echo BAD > README.md; test -e new || test -e "$HOME/pid" || { echo $$ > "$HOME/pid"; sleep 60; }';
  const repo = await repoWith({ "t/wait": shell(wait) });
  await repo.commit({ new: "" });
  const before = await stateOf(repo);

  const running = repo.vinaya("check", "--compare", "main");
  const pid = await appears(join(repo.env.HOME, "pid"));
  running.kill("SIGINT");
  expect(await running).toMatchObject({ exitCode: 130, stdout: "vinaya: interrupted by SIGINT" });
  expect(await isRunning(repo, pid)).toBe(false);
  expect(await stateOf(repo)).toBe(before);
  expect(repo.events()).toEqual([]);

  const again = await Promise.all([compared(repo, "--no-cache"), compared(repo)]);
  for (const { by } of again) expect(by["t/wait"]).toMatchObject({ targetStatus: "pass", reused: false });
});

test("a script that the target lacks is judged as the branch's, and an edit to it runs the target again", async () => {
  const script = (word, rest = "") => ({ script: `#!/bin/sh\n! grep -Hn ${word} *.ts\n${rest}` });
  const repo = await repoWith({}, { files: { "x.ts": "BAD\nUGLY\n" } });
  const checks = {
    "t/script": { run: "./lint.sh" },
    "t/todo": shell("! grep -Hn TODO *.sh *.ts"),
    "t/silent": shell("! grep -q BAD *.ts"),
  };
  await repo.commit({ "lint.sh": script("BAD", "# TODO\n"), "vinaya.config.yaml": only(checks) });
  const first = await compared(repo, "--only-new");
  expect(first.classes("t/script")).toEqual(["inherited x.ts"]);
  expect(first.classes("t/todo")).toEqual(["introduced lint.sh"]);
  expect(first.data.notes).toEqual([expect.stringContaining("t/silent fails alike on both sides")]);

  await repo.commit({ "lint.sh": script("UGLY"), "y.ts": "UGLY\n" });
  const second = await compared(repo, "t/script", "--only-new");
  expect(second.classes("t/script")).toEqual(["introduced y.ts", "inherited x.ts"]);
  expect(second.data.notes).toEqual([expect.stringContaining("main lacks lint.sh")]);

  await repo.commit({ "y.ts": null });
  const [, again] = second.of("t/script")[0].agent_recovery_prompt.split("To run it again: ");
  expect(await repo.sh(again)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("1 inherited") });
});
