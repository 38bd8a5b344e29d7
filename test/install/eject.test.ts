import { describe, expect, test } from "vitest";
import { DEPENDENT, guardedRepo, picture, tryCommit } from "../support/install.js";
import { tempRepo } from "../support/repo.js";

const WORKFLOW = ".github/workflows/vinaya-checks.yml";
const DEPENDS = '"devDependencies": { "vinaya": "file:v.tgz" }';

describe("init then eject restores every byte", () => {
  test.each([
    ["a plain repository", {}],
    [
      "other workflows and Vinaya files",
      {
        ".github/workflows/ci.yml": "on: push\n",
        ".vinaya/doc-owners": "# ours\n",
        ".vinaya/.gitattributes": "* -diff",
      },
    ],
    ["a hook script of the user's", { ".vinaya/hooks/pre-commit": { script: "#!/bin/bash\nexit 0\n" } }],
    [
      "foreign hooks",
      {
        ".git/hooks/pre-push": { script: "#!/bin/sh\n" },
        ".git/hooks/pre-commit": { link: "../../gone" },
        ".git/hooks/lib/a.sh": "",
      },
    ],
    ["a package.json with tabs and CRLF", { "package.json": `\uFEFF{\r\n\t${DEPENDS}\r\n}` }],
    ["empty scripts", { "package.json": `{"scripts": { }, ${DEPENDS}}\n` }],
    [
      "a prepare script",
      { "package.json": `{\n    "scripts": {"prepare" : "a \\u0026\\u0026 b"},\n    ${DEPENDS}\n}\n` },
    ],
    ["a YAML config with CRLF", { "vinaya.config.yml": "# Ours\r\nprincipals: marta" }],
    ["a JSON config", { "vinaya.config.json": { checks: { "main-branch-refusal": { advisory: true } } } }],
  ])("with %s", async (_, files) => {
    const repo = await tempRepo();
    repo.write(files);
    const before = picture(repo);
    expect((await repo.vinaya("init", "--yes", "--trunk")).exitCode).toBe(0);
    expect(repo.exists(".vinaya/managed.json")).toBe(true);
    const eject = await repo.vinaya("eject", "--yes");
    expect(eject.exitCode).toBe(0);
    expect(eject.stdout).not.toContain("note:");
    expect(picture(repo)).toEqual(before);
  });

  test("and the index, with core.fileMode off", async () => {
    const repo = await tempRepo();
    await repo.git("config", "core.fileMode", "false");
    await repo.vinaya("init", "--yes");
    await repo.vinaya("eject", "--yes");
    expect(await repo.git("status", "--short")).toBe("");
  });
});

test("eject keeps what the user edited, and the event log", async () => {
  const repo = await tempRepo({ files: { "package.json": DEPENDENT } });
  await repo.vinaya("init", "--yes");
  await tryCommit(repo, { "a.txt": "a\n" });
  const edited = {
    "vinaya.config.yaml": `${repo.read("vinaya.config.yaml")}  exec-bits: false\n`,
    [WORKFLOW]: repo.read(WORKFLOW).replace("ubuntu-latest", "self-hosted"),
  };
  const manifest = JSON.parse(repo.read("package.json"));
  repo.write({
    ...edited,
    ".vinaya/hooks/pre-commit": `${repo.read(".vinaya/hooks/pre-commit")}echo mine\n`,
    "package.json": { ...manifest, scripts: { ...manifest.scripts, test: "vitest" } },
  });

  expect((await repo.vinaya("eject", "--yes")).stdout).toContain(
    "vinaya.config.yaml was edited, so it is kept",
  );
  for (const [path, text] of Object.entries(edited)) expect(repo.read(path)).toBe(text);
  expect(repo.read(".vinaya/hooks/pre-commit")).toBe("#!/bin/sh\necho mine\n");
  expect(JSON.parse(repo.read("package.json")).scripts).toEqual({ test: "vitest" });
  expect(repo.events()).toHaveLength(1);
  expect((await tryCommit(repo, { "a.txt": "b\n" })).all).not.toContain("vinaya");
});

test("eject overwrites no hook that came after it", async () => {
  const repo = await guardedRepo({
    before: (at) => at.write({ ".git/hooks/pre-commit": { script: "old" } }),
  });
  repo.write({ ".git/hooks/pre-commit": { script: "new" } });
  expect((await repo.vinaya("eject", "--yes")).stdout).toContain("is not put back");
  expect(repo.read(".git/hooks/pre-commit")).toBe("new");
  expect(repo.read(".git/hooks.before-vinaya/pre-commit")).toBe("old");
});

test("upgrade and eject change nothing without consent", async () => {
  const repo = await guardedRepo();
  repo.write({ [WORKFLOW]: null });
  const before = picture(repo);
  for (const command of ["upgrade", "eject"]) {
    expect((await repo.vinaya(command)).exitCode).toBe(2);
    expect((await repo.vinaya(command, "--dry-run", "--yes")).exitCode).toBe(0);
  }
  expect(picture(repo)).toEqual(before);
});

describe("a record that cannot be trusted refuses every command", () => {
  const listing = (path) => (record) => ({ ...record, files: { [path]: "0" } });
  test.each([
    ["a path above the root", listing("../home/.gitconfig"), "leads outside"],
    ["an absolute path", (record, repo) => ({ ...record, folders: [repo.env.TMPDIR] }), "leads outside"],
    ["a path in .git", listing(".GIT/config"), "leads outside"],
    ["a path through a symlink", listing("away/.gitconfig"), "leads outside"],
    ["conflict markers", () => "<<<<<<< HEAD\n", "git checkout HEAD -- .vinaya/managed.json"],
    ["a wrong shape", (record) => ({ ...record, blocks: 3 }), '"blocks" is missing or wrong'],
    ["a newer format", () => ({ version: 2 }), "Update Vinaya"],
  ])("with %s", async (_, alter, cause) => {
    const repo = await guardedRepo();
    const record = alter(JSON.parse(repo.read(".vinaya/managed.json")), repo);
    repo.write({ "../away/.gitconfig": "", away: { link: "../away" }, ".vinaya/managed.json": record });
    const before = picture(repo);
    for (const args of [["init", "--yes"], ["install"], ["upgrade", "--yes"], ["eject", "--yes"]]) {
      const result = await repo.vinaya(...args);
      expect(result.exitCode).toBe(2);
      expect(result.stderr).toContain(cause);
    }
    expect(picture(repo)).toEqual(before);
  });
});
