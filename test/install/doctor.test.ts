import { describe, expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { DEPENDENT, followSteps, picture } from "../support/install.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

const WORKFLOW = ".github/workflows/vinaya-checks.yml";

async function healthyRepo(files = {}) {
  const repo = await tempRepo({ files: { "package.json": DEPENDENT, ...files } });
  await followSteps(repo, (await repo.vinaya("init", "--yes")).stdout);
  return repo;
}

async function doctor(repo, env = {}) {
  const { exitCode, stdout } = await repo.vinaya("doctor", "--json", { env });
  const { items } = JSON.parse(stdout).data;
  const faults = items.filter(({ level }) => level !== "ok");
  return { exitCode, items, faults, found: faults.map(({ level, code }) => `${level} ${code}`) };
}

test("a fresh set-up with no forge is healthy, and looking changes nothing", async () => {
  const repo = await healthyRepo();
  const state = async () => [picture(repo), await repo.git("count-objects"), repo.events()];
  const before = await state();
  const { exitCode, items, found } = await doctor(repo);
  expect([exitCode, found]).toEqual([0, []]);
  expect(items.map(({ code }) => code)).toEqual(
    expect.arrayContaining(["hook-armed", "base-found", "forge-none"]),
  );
  expect((await repo.vinaya("doctor")).stdout).toMatch(/vinaya: 0 errors, 0 warnings$/);
  expect(await state()).toEqual(before);
});

test("an empty repository is told to run init", async () => {
  const repo = await emptyRepo();
  const { exitCode, stdout } = await repo.vinaya("doctor");
  expect(exitCode).toBe(1);
  expect(stdout).toContain("[not-set-up]\n    fix: Run: vinaya init");
  expect(stdout).not.toContain("run-on-push-off");
});

describe("a fault is cured by the command that comes with it", () => {
  const edit = (path, from, to) => (repo) => repo.write({ [path]: repo.read(path).replaceAll(from, to) });
  const shell = (script) => (repo) => repo.sh(script);
  test.each([
    ["error hook-missing", shell("rm .vinaya/hooks/pre-push")],
    ["error hook-not-executable", shell("chmod -x .vinaya/hooks/pre-push")],
    ["error hook-not-executable", shell("git update-index --chmod=-x .vinaya/hooks/pre-push")],
    ["error hook-not-armed", shell("rm .git/hooks/pre-push")],
    ["error hook-not-armed", shell("chmod -x .git/hooks/pre-push")],
    ["error hook-edited", edit(".vinaya/hooks/pre-commit", "fix || exit", "fix || true")],
    ["error hook-line-ends", edit(".vinaya/hooks/pre-commit", "\n", "\r\n")],
    ["warning shim-outdated", edit(".git/hooks/pre-commit", "VINAYA_NODE=", "VINAYA_NODE=/old")],
    ["error workflow-missing", shell(`rm ${WORKFLOW}`)],
    ["warning workflow-drift", edit("vinaya.config.yaml", "runOnPush: true", "runOnPush: true\n  shards: 2")],
    ["warning workflow-edited", edit(WORKFLOW, "ubuntu-latest", "self-hosted")],
    ["warning default-branch-unknown", shell("git remote set-head origin -d")],
  ])("%s", async (fault, spoil) => {
    const repo = await healthyRepo();
    await spoil(repo);
    const { exitCode, found, faults } = await doctor(repo);
    expect(found).toEqual([fault]);
    expect(exitCode).toBe(fault.startsWith("error") ? 1 : 0);
    await repo.sh(/run: (.*)$/i.exec(faults[0].hint)[1].replace("upgrade", "upgrade --yes"));
    expect((await doctor(repo)).found).toEqual([]);
  });
});

test("faults of the policy are each named", async () => {
  const repo = await healthyRepo({
    ".changeset/config.json": { fixed: [["shop"]] },
    "package.json": { name: "shop", files: ["dist"] },
    "tools/lint": "",
  });
  repo.write({
    "vinaya.config.yaml": `checks:
      exec-bits: { run: "true" }
      shop/absent: { run: no-such-program, include: ["*.md", "!old/", "*.sql"] }
      shop/plain: { run: ./lint, cwd: tools }\n`,
    ".vinaya/doc-owners": "src/** README.md\ntools/** docs/gone.md\nalone\n",
  });
  await repo.vinaya("upgrade", "--yes");
  await repo.sh("git remote remove origin; git branch -D main");
  expect((await doctor(repo)).found).toEqual([
    "warning check-replaced",
    "error program-missing",
    "error program-not-executable",
    "warning glob-unmatched",
    "warning ci-setup-missing",
    "warning run-on-push-off",
    "error doc-owners-invalid",
    "warning doc-owners-unmatched",
    "error doc-owners-doc-missing",
    "warning changeset-member-ships-nothing",
    "warning base-missing",
  ]);
});

test("a broken config or record does not hide the other faults", async () => {
  const repo = await healthyRepo();
  repo.write({ "vinaya.config.yaml": "\nchekcs:\n", ".vinaya/managed.json": "{" });
  await repo.git("config", "core.hooksPath", "elsewhere");
  const { faults, found } = await doctor(repo);
  expect(found).toEqual([
    "error config-unknown-key",
    "error managed-damaged",
    "error hook-not-armed",
    "error hook-not-armed",
  ]);
  expect(faults[0].message).toContain("vinaya.config.yaml:2:1");
});

test("with a forge it reports the login and empty principals", async () => {
  const [repo, github] = [await healthyRepo(), await startGitHub()];
  const signedIn = await doctor(repo, github.env);
  expect(signedIn.items.find(({ code }) => code === "forge-login").message).toContain("marta");
  expect(signedIn.found).toEqual(["warning principals-empty"]);
  expect((await doctor(repo, { ...github.env, GH_TOKEN: undefined })).found).toContain(
    "warning forge-no-login",
  );
  expect((await doctor(repo, { ...github.env, GH_TOKEN: "expired" })).found).toContain(
    "warning forge-denied",
  );
  expect(github.writes).toEqual([]);
});
