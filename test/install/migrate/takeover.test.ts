import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { checksOf, commitCalls, migrate, spoken, takeCalls, teamWith } from "./support.js";

const LEFTHOOK = { "lefthook.yml": "pre-commit:\n  commands:\n    lint: { run: record new }\nrc: ~/.rc\n" };
const OLD_HOOK = {
  script: '#!/bin/sh\ncall_lefthook() { record old; }\ncall_lefthook run "pre-commit" "$@"\n',
};
const HUSKY = {
  "package.json": {
    scripts: { prepare: "husky && tsc", staged: "lint-staged" },
    devDependencies: { vinaya: "1" },
    "lint-staged": { "*.js": "record staged" },
  },
  ".husky/pre-commit": "npm run staged\nrecord rest\n",
  ".husky/commit-msg": 'record "$(basename "$0")" "$(cat "$1")"\n',
};

test("it warns before it asks, and changes nothing without consent", async () => {
  const repo = await teamWith(LEFTHOOK, null);
  repo.write({ ".git/hooks/pre-commit": OLD_HOOK });
  const dry = await repo.vinaya("migrate", "--dry-run");
  expect(dry.exitCode).toBe(0);
  expect(dry.stdout).toMatch(/This switches lefthook off, so nothing will run .*\nThis was a dry run/);
  expect((await repo.vinaya("migrate")).exitCode).toBe(2);
  expect(await repo.git("status", "--porcelain")).toBe("");
  expect(repo.read(".git/hooks/pre-commit")).toBe(OLD_HOOK.script);
});

test.each([false, true])(
  "the old hook stops, and eject brings it back (after init: %s)",
  async (afterInit) => {
    const repo = await teamWith(LEFTHOOK, null);
    repo.write({
      ".git/hooks/pre-commit": OLD_HOOK,
      ".git/hooks/pre-push": { script: "#!/bin/sh\nrecord mine\n" },
    });
    const [start, inGit] = [await repo.git("rev-parse", "HEAD"), readdirSync(repo.path(".git/hooks"))];
    if (afterInit) await repo.vinaya("init", "--yes");
    await migrate(repo);
    expect(spoken(await commitCalls(repo, { "README.md": "# Store\n" }))).toEqual(["new"]);
    await repo.run("git", "push", "origin", "feature");
    expect(spoken(takeCalls(repo))).toEqual(["mine"]);
    expect((await repo.vinaya("migrate", "--yes")).stdout).toContain("Nothing to change.");

    expect((await repo.vinaya("eject", "--yes")).exitCode).toBe(0);
    expect(await repo.git("diff", "--name-only", start)).toBe("README.md");
    expect(readdirSync(repo.path(".git/hooks"))).toEqual(inGit);
    expect(readdirSync(repo.path(".git")).filter((name) => name.startsWith("hooks."))).toEqual([]);
    expect(spoken(await commitCalls(repo, { b: "1" }))).toEqual(["old"]);
  },
);

test("a config keeps its comments and checks, and an edited check is not written again", async () => {
  const config = "# Ours.\nchecks:\n  team/own: { run: 'true' } # keep\n";
  const repo = await teamWith(LEFTHOOK, config);
  await migrate(repo);
  expect(repo.read("vinaya.config.yaml").startsWith(config)).toBe(true);
  repo.write({ "vinaya.config.yaml": repo.read("vinaya.config.yaml").replace("record new", "record newer") });
  expect(await migrate(repo)).toContain("already has another lefthook/lint");
  expect(Object.values(checksOf(repo)).map(({ run }) => run)).toEqual(["true", "record newer"]);
});

test("husky and its call of lint-staged are replaced, and eject undoes that", async () => {
  const repo = await teamWith(HUSKY);
  await repo.git("config", "core.hooksPath", ".husky/_");
  const start = await repo.git("rev-parse", "HEAD");
  expect(await migrate(repo)).toContain("unset   core.hooksPath");
  expect(JSON.parse(repo.read("package.json")).scripts.prepare).toBe("tsc && (vinaya install || exit 0)");
  const calls = await commitCalls(repo, { "a.js": "1" }, "Add a");
  expect(spoken(calls)).toEqual(["staged a.js", "rest", "commit-msg Add a"]);
  expect((await repo.vinaya("migrate", "--yes")).stdout).toContain("Nothing to change.");

  await repo.vinaya("eject", "--yes");
  expect(await repo.git("diff", "--name-only", start)).toBe("a.js");
  expect(await repo.git("config", "--local", "--get-regexp", "hookspath")).toBe("core.hookspath .husky/_");
});

test("install switches the old managers off in a teammate's clone", async () => {
  const repo = await teamWith({ ...LEFTHOOK, ".husky/pre-commit": "record husky\n" });
  await migrate(repo);
  await repo.git("clone", "-q", ".", "../mate");
  const mate = repo.at(`${repo.sandbox}/mate`);
  mate.write({ ".git/hooks/pre-commit": OLD_HOOK });
  await mate.git("config", "core.hooksPath", ".husky/_");
  expect((await mate.vinaya("install")).exitCode).toBe(0);
  expect(spoken(await commitCalls(mate, { a: "1" })).sort()).toEqual(["husky", "new"]);
});

test("husky 4's commands get git's arguments in HUSKY_GIT_PARAMS", async () => {
  const hooks = { "commit-msg": "record msg $HUSKY_GIT_PARAMS", update: "true" };
  const repo = await teamWith({ "package.json": { husky: { hooks } } });
  repo.write({ ".git/hooks/commit-msg": { script: "#!/bin/sh\n# husky\nrecord old\n" } });
  expect(await migrate(repo)).toContain("package.json: husky.hooks.update: Vinaya has no stage");
  expect(spoken(await commitCalls(repo, { a: "1" }))).toEqual(["msg .git/COMMIT_EDITMSG"]);
});

test("a core.hooksPath that is not husky's is left alone", async () => {
  const repo = await teamWith(HUSKY);
  await repo.git("config", "--global", "core.hooksPath", "~/hooks");
  const { exitCode, stderr } = await repo.vinaya("migrate", "--yes");
  expect(exitCode).toBe(2);
  expect(stderr).toContain("git config --global --unset core.hooksPath");
  expect(await repo.git("status", "--porcelain")).toBe("");
});
