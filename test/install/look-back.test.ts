import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { commitAll } from "../support/history.js";
import { followSteps, picture, tryCommit } from "../support/install.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

const TOKEN = `ghp_${"aB3dE5fG7h".repeat(4).slice(0, 36)}`;
const SCRIPT = "#!/bin/sh\necho hi\n";
const change = (files, message = "Change") => ({ message, files });

/** Five commits, of which `exec-bits` refuses two, and the pack hygiene one with `secrets` and `json-syntax`. */
async function withPast(options = {}) {
  const repo = await tempRepo(options);
  const ids = await commitAll(repo, [
    change({ "bin/a.sh": SCRIPT }),
    change({ "keys.json": `{ "key": ${TOKEN} }\n` }, `Use ${TOKEN}`),
    change({ "bin/b.sh": SCRIPT }),
    change({ "keys.json": null, "note.txt": "BAD\n" }),
  ]);
  await repo.git("reset", "-q", "--hard");
  return { repo, ids };
}

const checksOf = (repo) => parse(repo.read("vinaya.config.yaml")).checks;

async function initJson(repo, ...flags) {
  const { stdout, ...rest } = await repo.vinaya("init", "--json", ...flags);
  return { ...rest, data: JSON.parse(stdout).data };
}

const onTerminal = (repo, command, options) => repo.run("script", "-qec", command, "/dev/null", options);

test("--yes shows what would have been refused, prints no secret and weakens nothing", async () => {
  const { repo, ids } = await withPast();
  const { stdout, all, exitCode } = await repo.vinaya("init", "--yes", "--hygiene");
  expect(exitCode).toBe(0);
  expect(stdout).toContain("on the last 5 commits");
  expect(stdout).toContain(`exec-bits: 2 of 5 commits, such as ${ids[2].slice(0, 12)}, bin/b.sh`);
  expect(stdout).toContain(`secrets: 1 of 5 commits, such as ${ids[1].slice(0, 12)}, keys.json:1`);
  expect(stdout).toContain("json-syntax: 1 of 5");
  expect(all).not.toContain("ghp_");
  expect(stdout).toContain("  exec-bits: { advisory: true }");
  expect(stdout).not.toContain("secrets: { advisory");
  expect(checksOf(repo)).toBeNull();
  expect(repo.events()).toEqual([]);

  const shown = await repo.sh(/shows each finding: (.*)/.exec(stdout)[1]);
  expect(shown.all).toContain("bin/a.sh");

  const before = picture(repo);
  const again = await initJson(repo, "--yes", "--start-advisory");
  expect(again.data).toMatchObject({ applied: false, changes: [], replay: { skipped: "already-set-up" } });
  expect(again.stderr).toContain("already set up");
  expect(picture(repo)).toEqual(before);
});

test("--start-advisory lets those rules warn, but never secrets", async () => {
  const { repo, ids } = await withPast();
  const { data, all } = await initJson(repo, "--yes", "--hygiene", "--start-advisory");
  expect(data).toMatchObject({ applied: true, replay: { builtIn: { planned: 5, commits: 5 } } });
  expect(data.replay.rules).toMatchObject([
    { check: "exec-bits", refused: 2, commits: 5, example: { commit: ids[2] }, advisory: true },
    { check: "secrets", refused: 1, offered: false, advisory: false },
    { check: "json-syntax", refused: 1, advisory: true },
  ]);
  expect(all).not.toContain("ghp_");
  expect(checksOf(repo)).toEqual({ "exec-bits": { advisory: true }, "json-syntax": { advisory: true } });
  expect(repo.read("vinaya.config.yaml")).toContain("advisory: true # It would have refused 2 of the last 5");

  expect((await followSteps(repo, all.slice(0, all.indexOf('{"schema"')))).exitCode).toBe(0);
  const warned = await tryCommit(repo, { "bin/c.sh": SCRIPT });
  expect(warned).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("bin/c.sh") });
  expect((await tryCommit(repo, { "key.txt": `${TOKEN}\n` })).exitCode).toBe(1);
});

test("the user's config keeps its text and its own word on a rule, and eject gives it back", async () => {
  const config =
    "\uFEFF# Ours\r\npacks: { hygiene: true }\r\nchecks:\r\n  json-syntax: { advisory: false } # firm\r\n";
  const { repo } = await withPast({ config });
  const { stdout } = await repo.vinaya("init", "--yes", "--start-advisory");
  expect(stdout).toContain("json-syntax is left as it is");
  expect(repo.read("vinaya.config.yaml").replace(/ # It would .*/, "")).toBe(
    `${config}  exec-bits:\r\n    advisory: true\r\n`,
  );
  await repo.vinaya("eject", "--yes");
  expect(repo.read("vinaya.config.yaml")).toBe(config);
});

describe("the project's commands", () => {
  const lint = { run: 'touch "$HOME/linted"; ! grep BAD {files}', shell: true, env: { HOME: true } };
  const tests = { ...lint, run: 'touch "$HOME/tested"', stages: ["pre-push"] };
  const config = { checks: { "app/lint": { ...lint, include: "*.txt" }, "app/test": tests } };
  const ran = (repo) => readdirSync(repo.env.HOME).filter((name) => /^(linted|tested)$/.test(name));

  test("never run under --dry-run or --yes alone, and the command that is given tries them", async () => {
    const { repo } = await withPast({ config });
    const before = picture(repo);
    const dry = await initJson(repo, "--dry-run", "--replay-commands");
    expect(dry.data).toMatchObject({ applied: false, replay: { notTried: ["app/lint", "app/test"] } });
    expect(dry.stderr).toContain("add --start-advisory");
    expect(picture(repo)).toEqual(before);

    const { stdout } = await repo.vinaya("init", "--yes");
    expect(ran(repo)).toEqual([]);
    await repo.sh(/Not tried: .* run: (.*)/.exec(stdout)[1]);
    expect(ran(repo)).toEqual(["linted", "tested"]);
  });

  test.runIf(process.platform === "linux")("and each rule are questions on a terminal", async () => {
    const { repo } = await withPast({ config });
    const init = (input) => onTerminal(repo, "vinaya init --trunk --no-hygiene", { input });
    const declined = await init("\n\nn\n");
    expect(declined.all).toMatch(/Also run app\/lint on.*Start exec-bits as advisory.*Nothing was changed/s);
    expect(ran(repo)).toEqual([]);

    const { all } = await init("y\n\ny\ny\n");
    expect(all).toContain("app/lint: 1 of 5 commits");
    expect(ran(repo)).toEqual(["linted"]);
    expect(checksOf(repo)["app/lint"].advisory).toBe(true);
    expect(checksOf(repo)["exec-bits"]).toBeUndefined();
  });

  test.runIf(process.platform === "linux")("can be stopped with Ctrl-C, and nothing is written", async () => {
    const hang = { ...lint, run: 'touch "$HOME/linted"; sleep 600' };
    const { repo } = await withPast({ config: { checks: { "app/lint": hang } } });
    const before = picture(repo);
    const child = onTerminal(repo, "exec vinaya init --yes --replay-commands", { stdin: "pipe" });
    await expect.poll(() => ran(repo), { timeout: 60_000 }).toEqual(["linted"]);
    child.stdin.write("\x03");
    expect(await child).toMatchObject({ exitCode: 130, all: expect.stringContaining("nothing was changed") });
    expect(picture(repo)).toEqual(before);
  });
});

test("it stops at 50 commits, at the edge of a shallow clone, and is left out where it cannot help", async () => {
  const repo = await tempRepo();
  const look = async (place, ...flags) => (await initJson(place, "--dry-run", ...flags)).data.replay;
  expect(await look(await emptyRepo())).toEqual({ skipped: "short-history" });
  expect(await look(repo)).toEqual({ skipped: "short-history" });

  const later = Array.from({ length: 50 }, (_, at) => change({ "a.txt": `${at}\n` }));
  await commitAll(repo, [change({ "bin/a.sh": SCRIPT }), ...later]);
  expect(await look(repo)).toMatchObject({ builtIn: { planned: 50 }, rules: [] });
  expect(await look(repo, "--no-replay")).toEqual({ skipped: "no-replay" });
  expect((await repo.vinaya("init", "--no-replay", "--start-advisory")).exitCode).toBe(2);

  await repo.git("config", "uploadpack.allowFilter", "true");
  const clone = async (name, flag) => {
    await repo.git("clone", "-q", flag, `file://${repo.dir}`, `../${name}`);
    return repo.at(join(repo.sandbox, name));
  };
  // The oldest commit there seems to add bin/a.sh, and must not be blamed for it.
  expect(await look(await clone("shallow", "--depth=4"))).toMatchObject({
    shallow: true,
    builtIn: { planned: 3, commits: 3 },
    rules: [],
  });
  expect(await look(await clone("partial", "--filter=blob:none"))).toEqual({ skipped: "partial-clone" });
});

test("a history that git cannot read does not stop the set-up", async () => {
  const repo = await tempRepo();
  const lost = await repo.git("rev-parse", "HEAD");
  for (const name of ["a", "b", "c", "d"]) await repo.commit({ [name]: name });
  rmSync(repo.path(`.git/objects/${lost.slice(0, 2)}/${lost.slice(2)}`));
  repo.write({ "vinaya.config.yaml": "checks: { app/lint: { run: 'true' } }\n" });
  const { exitCode, stdout } = await repo.vinaya("init", "--yes", "--start-advisory");
  expect(stdout).toMatch(/The replay failed.*Vinaya is set up/s);
  expect(exitCode).toBe(0);
});

test("migrate makes the same offer", async () => {
  const { repo } = await withPast({ files: { ".lintstagedrc": { "*.txt": "cat" } } });
  const { stdout } = await repo.vinaya("migrate", "--yes", "--start-advisory");
  expect(stdout).toContain("exec-bits: 2 of 5 commits");
  expect(checksOf(repo)["exec-bits"]).toEqual({ advisory: true });
});
