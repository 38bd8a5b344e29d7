import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isSwitchFile, sentinelFile } from "../../apps/cli/src/discipline/switches.js";
import { disciplinedRepo, json } from "./fixture.js";

test("a lock stops commits and pushes, with its reason", async () => {
  const repo = await disciplinedRepo();
  await repo.vinaya("discipline", "lock", "release", "freeze");
  for (const command of ["commit --allow-empty -m Keep", "push origin :main"]) {
    const refused = await repo.run("git", ...command.split(" "));
    expect(refused.exitCode).toBe(1);
    expect(refused.stderr).toMatch(/locked: release freeze.*git-locked/s);
  }
  repo.write({ ".git/vinaya/git-discipline-deny": null, ".git/git-discipline-deny": "\uFEFFby\r\nhand\r\n" });
  expect(await json(repo, "discipline", "status")).toMatchObject({
    pack: "on",
    lock: { reason: "by hand" },
    hooks: { "prepare-commit-msg": true, "commit-msg": true, "post-commit": true, "pre-push": true },
    slot: 4,
  });
  expect(await json(repo, "discipline", "unlock")).toMatchObject({ locked: false, changed: true });
  await repo.git("commit", "--allow-empty", "-m", "Keep");
  const toggles = repo.events().filter(({ kind }) => kind === "discipline");
  expect(toggles.map(({ event }) => event)).toEqual(["locked", "unlocked"]);
});

test("sentinels are set for a session or for all", async () => {
  const repo = await disciplinedRepo();
  const state = join(repo.env.HOME, ".local/state/vinaya");
  expect((await repo.vinaya("discipline", "disable")).exitCode).toBe(2);
  await repo.vinaya("discipline", "disable", "--session", "abc-1");
  await repo.vinaya("discipline", "disable", "--global", { cwd: repo.sandbox });
  expect(readdirSync(state)).toEqual(["git-discipline-disabled-abc-1", "git-discipline-disabled-global"]);
  expect((await repo.vinaya("discipline", "status")).stdout).toContain("Sentinels: abc-1, global");
  expect((await repo.vinaya("discipline", "enable", "--session", "abc-1")).stdout).toContain("still holds");
  expect(await json(repo, "discipline", "enable", "--global")).toMatchObject({ disabled: false });
  expect(readdirSync(state)).toEqual([]);
  expect(repo.events().map(({ event, scope }) => `${event} ${scope}`)).toEqual([
    "disabled session",
    "enabled session",
    "enabled global",
  ]);
  expect((await repo.vinaya("discipline", "rules")).stdout).toMatch(/^ 4 {2}essentie +\w/m);
});

test("any session id gives a protected name of its own in the state folder", () => {
  const env = { XDG_STATE_HOME: "/state" };
  const ids = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("../../x", "global", "a/b", "x".repeat(999)),
  );
  const property = fc.property(ids, (id) => {
    const file = sentinelFile(env, id);
    expect(file).toMatch(/^\/state\/vinaya\/git-discipline-disabled-[\w.-]{1,128}$/);
    expect(file).not.toBe(sentinelFile(env));
    expect(isSwitchFile(file.toUpperCase())).toBe(true);
  });
  fc.assert(property, { seed: 6 });
});
