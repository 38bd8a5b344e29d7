import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { startGitHub } from "../support/github/index.js";
import { DEPENDENT, followSteps, picture, tryCommit } from "../support/install.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

describe("the next steps, followed as typed,", () => {
  test.each(
    [
      ["conventional-commit"],
      ["commit-template"],
      ["commit-discipline"],
      ["conventional-commit", "commit-discipline"],
    ].map((packs) => [packs]),
  )("make a commit that %j take", async (packs) => {
    const repo = await tempRepo({ config: { packs: Object.fromEntries(packs.map((pack) => [pack, true])) } });
    const { all } = await followSteps(repo, (await repo.vinaya("init", "--yes")).stdout);
    expect(all.match(/vinaya: ok; \d+ passed/g), all).toHaveLength(2);
  });

  test("leave a protected branch and commit every file", async () => {
    const repo = await tempRepo({ branch: "main", files: { "package.json": DEPENDENT, "src/a.js": "" } });
    await repo.git("branch", "add-vinaya");
    const cwd = repo.path("src");
    const init = await repo.vinaya("init", "--yes", { cwd });
    expect(init.exitCode).toBe(0);
    expect((await followSteps(repo, init.stdout, { cwd })).all).toContain("vinaya: ok");
    expect(await repo.git("status", "--short", "--branch")).toBe("## add-vinaya-2");
    expect((await repo.run("git", "push", "origin", "HEAD")).exitCode).toBe(0);

    await repo.git("switch", "-C", "main");
    expect((await tryCommit(repo, { "a.txt": "a\n" })).stderr).toContain("main is checked out");
  });

  test("make the first commit of a repository, past a .gitignore", async () => {
    const repo = await emptyRepo();
    repo.write({ ".gitignore": ".*\n" });
    const init = await repo.vinaya("init", "--yes");
    expect((await followSteps(repo, init.stdout)).all).toContain("vinaya: ok");
    expect(await repo.git("ls-files")).toContain(".vinaya/hooks/pre-push");
  });

  test("stay on the default branch with --trunk", async () => {
    const repo = await tempRepo({ branch: "main" });
    await followSteps(repo, (await repo.vinaya("init", "--yes", "--trunk")).stdout);
    expect(await repo.git("status", "--short", "--branch")).toBe("## main...origin/main [ahead 1]");
    expect((await repo.run("git", "push")).exitCode).toBe(0);
  });

  test("commit scripts that run in any clone, with core.fileMode off and core.autocrlf on", async () => {
    const repo = await tempRepo();
    await repo.sh("git config core.fileMode false; git config --global core.autocrlf true");
    expect((await followSteps(repo, (await repo.vinaya("init", "--yes")).stdout)).exitCode).toBe(0);
    expect(await repo.git("ls-tree", "HEAD", ".vinaya/hooks/pre-commit")).toMatch(/^100755/);

    await repo.git("clone", "-q", ".", "../clone");
    const clone = repo.at(join(repo.sandbox, "clone"));
    expect(clone.read("vinaya.config.yaml")).toContain("\r\n");
    expect(clone.read(".vinaya/hooks/pre-commit")).not.toContain("\r");
    await clone.vinaya("install");
    expect((await clone.vinaya("upgrade")).stdout).toContain("Nothing to change.");
    await clone.vinaya("eject", "--yes");
    expect(readdirSync(clone.dir).sort()).toEqual([".git", "README.md"]);
  });
});

describe("the config", () => {
  test("takes an appended check, runs on push and names the schema of a dependency", async () => {
    const repo = await tempRepo({ files: { "package.json": DEPENDENT } });
    await repo.vinaya("init", "--yes");
    const text = repo.read("vinaya.config.yaml");
    expect(text).toContain("$schema=node_modules/vinaya/config/vinaya.schema.json");
    expect(parse(text)).toEqual({ ci: { runOnPush: true }, checks: null });
    repo.write({ "vinaya.config.yaml": `${text}  shop/ok: { run: "true" }\n` });
    expect((await repo.check("shop/ok")).status).toBe("pass");
  });

  test("has examples that are valid once uncommented", async () => {
    const repo = await tempRepo();
    await repo.vinaya("init", "--yes");
    const text = repo.read("vinaya.config.yaml").replace(/^( *)# ( *[\w/-]+:(?: .*)?)$/gm, "$1$2");
    repo.write({ "vinaya.config.yaml": text });
    expect(Object.keys((await repo.check("--plan")).by)).toContain("team/lint");
  });

  test("protects origin's main when origin/HEAD is not set", async () => {
    const repo = await tempRepo({ branch: "main" });
    await repo.git("remote", "set-head", "origin", "--delete");
    const init = await repo.vinaya("init", "--yes");
    expect(parse(repo.read("vinaya.config.yaml")).protectedBranches).toEqual(["main"]);
    expect(init.stdout).toContain("git switch -c add-vinaya");
  });

  test("is kept when there is one, and --trunk lists its edits", async () => {
    const config = "# Ours.\r\nchecks:\r\n  exec-bits: false # for now\r\n";
    const repo = await tempRepo({ config });
    await repo.vinaya("init", "--yes");
    expect(repo.read("vinaya.config.yaml")).toBe(config);
    const { stdout } = await repo.vinaya("init", "--yes", "--trunk");
    expect(stdout).toContain(
      "vinaya.config.yaml (with main-branch-refusal: false, audits.directPush: false)",
    );
    expect(repo.read("vinaya.config.yaml")).toBe(
      `${config}  main-branch-refusal: false\r\naudits:\r\n  directPush: false\r\n`,
    );
  });
});

describe("the pack hygiene", () => {
  const OFFER = "vinaya init --hygiene";
  const packsOf = (repo) => parse(repo.read("vinaya.config.yaml")).packs;

  test("is a comment and one closing line after --yes, and --hygiene then switches it on", async () => {
    const repo = await tempRepo();
    const first = await repo.vinaya("init", "--yes");
    expect(first.stdout.split("\n").filter((line) => line.includes("hygiene"))).toEqual([
      expect.stringContaining(OFFER),
    ]);
    await followSteps(repo, first.stdout);
    const before = repo.read("vinaya.config.yaml");
    expect(before).toContain("\n# packs: { hygiene: true }\n");

    const second = await repo.vinaya("init", "--yes", "--hygiene");
    expect(second.stdout).toContain("vinaya.config.yaml (with packs.hygiene: true)");
    expect(second.stdout).not.toContain(OFFER);
    expect(repo.read("vinaya.config.yaml")).toBe(before.replace(/# packs.*/, "packs:\n  hygiene: true"));
    expect((await followSteps(repo, second.stdout)).exitCode).toBe(0);
    expect((await tryCommit(repo, { "a.json": "{" })).stderr).toContain("json-invalid");
  });

  test("is added to a config that the team has edited, and eject takes out only that", async () => {
    const config = "# Ours.\r\n# packs: { hygiene: true }\r\nchecks: {}\r\n";
    const repo = await tempRepo({ config });
    await repo.vinaya("init", "--yes", "--hygiene", "--trunk");
    expect(parse(repo.read("vinaya.config.yaml"))).toEqual({
      packs: { hygiene: true },
      checks: { "main-branch-refusal": false },
      audits: { directPush: false },
    });
    await repo.vinaya("eject", "--yes");
    expect(repo.read("vinaya.config.yaml")).toBe(config);
  });

  test("keeps the options that it has", async () => {
    const repo = await tempRepo({ config: { packs: { hygiene: { maxFileKb: 9 } } } });
    for (const flag of ["--hygiene", "--no-hygiene"]) await repo.vinaya("init", "--yes", flag);
    expect(packsOf(repo)).toEqual({ hygiene: { maxFileKb: 9 } });
  });

  test.runIf(process.platform === "linux").each([
    ["", "n\n\ny\n", { hygiene: true }],
    ["", "n\nn\ny\n", undefined],
    ["--no-hygiene", "n\ny\n", undefined],
  ])("is a question on a terminal (%j, answers %j)", async (flag, input, packs) => {
    const repo = await tempRepo();
    const { all } = await repo.run("script", "-qec", `vinaya init ${flag}`, "/dev/null", { input });
    expect(all.includes("Switch on the pack hygiene")).toBe(flag === "");
    expect(all).not.toContain(OFFER);
    expect(packsOf(repo)).toEqual(packs);
  });
});

describe("the prepare script", () => {
  test("is offered only to a project that depends on Vinaya", async () => {
    const repo = await tempRepo({ files: { "package.json": { name: "shop" } } });
    await repo.vinaya("init", "--yes");
    expect(await repo.git("diff", "--name-only")).toBe("");
  });

  test("switches the hooks on in a fresh clone, and never hides a failure of the script before it", async () => {
    const repo = await tempRepo({
      files: { "package.json": { ...DEPENDENT, scripts: { prepare: "test -e built" } } },
    });
    await followSteps(repo, (await repo.vinaya("init", "--yes")).stdout);
    await repo.git("clone", "-q", ".", "../clone");
    const clone = repo.at(join(repo.sandbox, "clone"));
    const prepare = () => clone.run("sh", "-c", JSON.parse(clone.read("package.json")).scripts.prepare);

    expect((await prepare()).exitCode).toBe(1);
    clone.write({ built: "" });
    expect(await prepare()).toMatchObject({ exitCode: 0, all: "" });
    expect(clone.exists(".git/hooks/pre-commit")).toBe(true);
    clone.write({ ".git": null });
    expect((await prepare()).exitCode).toBe(0);
  });
});

describe("labels", () => {
  test("are created with --labels, once, and not with --yes alone", async () => {
    const [repo, github] = [await tempRepo(), await startGitHub()];
    await repo.vinaya("init", "--yes", { env: github.env });
    await repo.vinaya("init", "--dry-run", "--labels", { env: github.env });
    expect(github.requests).toEqual([]);
    for (const _ of [1, 2]) await repo.vinaya("init", "--yes", "--labels", { env: github.env });
    expect(github.labels.map(({ name }) => name)).toEqual([
      "vinaya/waiver:docs",
      "vinaya/override:docs",
      "vinaya/waiver:review",
      "vinaya/waiver:policy",
    ]);
  });

  test("that the forge refuses are a warning", async () => {
    const [repo, github] = [await tempRepo(), await startGitHub()];
    github.fail({ status: 403 });
    const init = await repo.vinaya("init", "--yes", "--labels", { env: github.env });
    expect(init.exitCode).toBe(0);
    expect(init.stderr).toContain("warning: The labels were not created.");
    expect(repo.exists(".git/hooks/pre-commit")).toBe(true);
  });
});

describe("nothing changes", () => {
  test("in a dry run, without a terminal, or in a second run", async () => {
    const repo = await tempRepo({ files: { "package.json": DEPENDENT } });
    const before = picture(repo);
    const [dry, unasked] = [
      await repo.vinaya("init", "--dry-run"),
      await repo.vinaya("init", { input: "y\n" }),
    ];
    expect([dry.exitCode, unasked.exitCode]).toEqual([0, 2]);
    expect(dry.stdout).toContain("create  .vinaya/hooks/pre-commit");
    expect(unasked.stderr).toContain("--yes");
    expect(picture(repo)).toEqual(before);

    await repo.vinaya("init", "--yes", "--trunk");
    const after = picture(repo);
    expect((await repo.vinaya("init", "--yes")).stdout).toContain("Nothing to change.");
    expect(picture(repo)).toEqual(after);
  });

  test.each([
    ["a broken config", { "vinaya.config.yaml": "chekcs: {}\n" }, 'Did you mean "checks"?'],
    ["a broken package.json", { "package.json": "{" }, "package.json is not valid JSON"],
    ["a file in a folder's place", { ".github": "" }, "because .github is a file"],
    ["a symlink out of the repository", { ".github": { link: "../outside" } }, "through a symlink"],
    ["a symlink into .git", { ".vinaya": { link: ".git" } }, "through a symlink"],
    [
      "a hook in another language",
      { ".vinaya/hooks/pre-push": "#!/usr/bin/env python3\n" },
      "not a shell script",
    ],
  ])("with %s", async (_, files, cause) => {
    const repo = await tempRepo();
    mkdirSync(repo.path("../outside"));
    repo.write(files);
    const before = picture(repo);
    const init = await repo.vinaya("init", "--yes");
    expect(init.exitCode).toBe(2);
    expect(init.stderr).toContain(cause);
    expect(picture(repo)).toEqual(before);
    expect(readdirSync(repo.path("../outside"))).toEqual([]);
  });

  test.each([["init", "--yes"], ["install"], ["upgrade"], ["eject"], ["doctor"], ["new", "check", "a/b"]])(
    "outside a repository: %s",
    async (...args) => {
      const repo = await emptyRepo();
      const result = await repo.vinaya(...args, { cwd: repo.env.HOME });
      expect(result.exitCode).toBe(2);
      expect(result.stderr).toContain("not in a git work tree");
      expect(existsSync(join(repo.env.HOME, "vinaya.config.yaml"))).toBe(false);
    },
  );
});
