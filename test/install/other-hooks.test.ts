import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { guardedRepo, NO_BAD, picture, tryCommit } from "../support/install.js";
import { tempRepo } from "../support/repo.js";

const hook = (body) => ({ script: `#!/bin/sh\n${body}\n` });
const withHooks = (hooks, checks = {}) => {
  const files = Object.entries(hooks).map(([name, file]) => [`.git/hooks/${name}`, file]);
  return guardedRepo({ checks, before: (repo) => repo.write(Object.fromEntries(files)) });
};

describe("a hook that was there", () => {
  test("runs once with git's arguments and input, as Vinaya does, after two installs", async () => {
    const repo = await withHooks({ "pre-push": hook('{ echo "$1"; cat; } >> ../seen') });
    const before = picture(repo);
    expect((await repo.vinaya("install")).exitCode).toBe(0);
    expect(picture(repo)).toEqual(before);

    await repo.git("branch", "good");
    await repo.commit({ "a.txt": "BAD\n" });
    const push = await repo.run("git", "push", "origin", "good", "feature");
    expect(push.stderr).toMatch(/good: ok[\s\S]*shop\/no-bad failed|shop\/no-bad failed[\s\S]*good: ok/);
    expect(repo.read("../seen")).toMatch(/^origin\n(refs\/heads\/.*\n){2}$/);
  });

  test("stops the commit when it fails", async () => {
    const repo = await withHooks({ "pre-commit": hook("echo theirs; exit 3") });
    expect(await tryCommit(repo, { "a.txt": "a\n" })).toMatchObject({ exitCode: 1, stderr: "theirs" });
  });

  test("stays off if it was not executable", async () => {
    const repo = await withHooks({ "pre-commit": "#!/bin/sh\nexit 1\n" });
    expect((await tryCommit(repo, { "a.txt": "a\n" })).exitCode).toBe(0);
  });

  test("keeps its name, its helpers and its relative symlink", async () => {
    const repo = await withHooks({
      "husky.sh": 'echo "helper for $(basename "$0")"\n',
      "../../tools/dispatch": hook('. "$(dirname "$0")/husky.sh"'),
      "pre-commit": { link: "../../tools/dispatch" },
    });
    const commit = await tryCommit(repo, { "a.txt": "a\n" });
    expect(commit.exitCode).toBe(0);
    expect(commit.stderr).toContain("helper for pre-commit");
  });

  test("is taken over when the policy comes to need its place, and still runs once", async () => {
    const repo = await withHooks({ "pre-commit": hook("true"), "commit-msg": hook("echo ran >> ../seen") });
    repo.write({ "vinaya.config.yaml": 'checks:\n  shop/subject: { run: "true", validates: message }\n' });
    await repo.vinaya("upgrade", "--yes");
    await repo.git("commit", "-am", "Change");
    expect(repo.read("../seen")).toBe("ran\n");
    expect(repo.events().at(-1).meta.stage).toBe("commit-msg");
  });

  test("may be written again by its tool, but a different one is refused", async () => {
    const repo = await withHooks({ "pre-commit": hook("echo one") });
    const installed = picture(repo);
    repo.write({ ".git/hooks/pre-commit": hook("echo one") });
    await repo.vinaya("install");
    expect(picture(repo)).toEqual(installed);

    repo.write({ ".git/hooks/pre-commit": hook("echo two") });
    const before = picture(repo);
    const install = await repo.vinaya("install");
    expect(install.exitCode).toBe(2);
    expect(install.stderr).toContain("a different one is already kept");
    expect(picture(repo)).toEqual(before);
  });

  test("does not start Vinaya again through a shim that it set aside", async () => {
    const repo = await guardedRepo();
    await repo.sh("mv .git/hooks/pre-commit .git/hooks/pre-commit.legacy");
    repo.write({ ".git/hooks/pre-commit": hook('[ ! -e "$0.legacy" ] || "$0.legacy"') });
    await repo.vinaya("install");
    await tryCommit(repo, { "a.txt": "a\n" });
    expect(repo.events()).toHaveLength(1);
  });
});

test.each([
  ["the hooks folder is a symlink", { ".git/hooks": { link: "../../shared" } }, "is a symlink to"],
  [
    "one hook is a symlink to another",
    { ".git/hooks/pre-commit": hook("true"), ".git/hooks/post-merge": { link: "pre-commit" } },
    "copy of that hook",
  ],
])("init refuses when %s", async (_, files, cause) => {
  const repo = await tempRepo();
  repo.write({ ".git/hooks": null, "../shared/readme": "" });
  repo.write(files);
  const init = await repo.vinaya("init", "--yes");
  expect(init.exitCode).toBe(2);
  expect(init.stderr).toContain(cause);
  expect(repo.exists(".vinaya")).toBe(false);
  expect(readdirSync(repo.path("../shared"))).toEqual(["readme"]);
});

describe("with core.hooksPath", () => {
  test.each(["local", "global"])(
    "in the %s config nothing is written, and unsetting it is a cure",
    async (scope) => {
      const repo = await tempRepo();
      repo.write({ "../home/hooks/pre-push": hook("cat") });
      await repo.git("config", `--${scope}`, "core.hooksPath", "~/hooks");
      const before = picture(repo);
      const init = await repo.vinaya("init", "--yes");
      expect(init.exitCode).toBe(2);
      expect(init.stderr).toContain("vinaya init --no-install");
      expect(picture(repo)).toEqual(before);

      expect((await repo.vinaya("init", "--yes", "--no-install")).exitCode).toBe(0);
      expect((await repo.vinaya("install")).exitCode).toBe(2);
      expect(readdirSync(join(repo.env.HOME, "hooks"))).toEqual(["pre-push"]);
      await repo.sh(/git config.*/.exec(init.stderr)[0]);
      expect((await repo.vinaya("install")).exitCode).toBe(0);
    },
  );

  test("a manager that calls the scripts counts as having them on", async () => {
    const stub = hook('exec sh -e ".husky/$(basename "$0")" "$@"');
    const files = { ".husky/_/pre-commit": stub, ".husky/_/pre-push": stub };
    const repo = await tempRepo({ files, config: { checks: { "shop/no-bad": NO_BAD } } });
    await repo.git("config", "core.hooksPath", ".husky/_");
    await repo.vinaya("init", "--yes", "--no-install");
    repo.write({
      ".husky/pre-commit": '.vinaya/hooks/pre-commit "$@"\n',
      ".husky/pre-push": '# .vinaya/hooks/pre-push "$@"\n',
    });
    expect((await repo.vinaya("install")).stderr).toContain('in pre-push: .vinaya/hooks/pre-push "$@"');

    repo.write({ ".husky/pre-push": '.vinaya/hooks/pre-push "$@"\n' });
    expect(await repo.vinaya("install")).toMatchObject({ exitCode: 0, all: "" });
    expect(repo.exists(".git/hooks/pre-commit")).toBe(false);
    expect((await repo.vinaya("doctor")).exitCode).toBe(0);
    expect((await tryCommit(repo, { "a.txt": "BAD\n" })).stderr).toContain("shop/no-bad failed");
    await repo.commit();
    expect((await repo.run("git", "push", "origin", "HEAD")).stderr).toContain("shop/no-bad failed");
    expect((await repo.vinaya("eject", "--yes")).stdout).toContain(".husky/pre-push still calls");
  });
});
