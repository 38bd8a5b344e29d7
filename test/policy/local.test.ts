import { expect, test } from "vitest";
import { FALSE_BODY, featureBranch, RING_OFF } from "../e2e/pull-requests.js";
import { repoWith } from "../support/checks.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const LOCAL = "vinaya.local.yaml";
const notesOf = ({ data }) => data.runs[0].notes.filter((note) => !note.startsWith("Uncommitted"));

test("it counts in hooks and by hand, with one note, and never in CI", async () => {
  const repo = await repoWith(
    { "t/slow": { run: "false" } },
    { config: { projects: "a" }, files: { "a/vinaya.config.yaml": 'checks: { t/x: { run: "false" } }' } },
  );
  const checks = {
    "t/slow": false,
    "a:t/x": { advisory: true },
    "gone:t/x": false,
    "me/own": { run: "true" },
  };
  repo.write({ [LOCAL]: { checks } });
  for (const flags of [[], COMMIT]) {
    const run = await repo.check("--all", ...flags);
    expect(run.exitCode).toBe(0);
    expect(notesOf(run)).toEqual([
      `${LOCAL} switches off t/slow; adds me/own; changes a:t/x. CI ignores that file.`,
    ]);
  }
  for (const flags of [
    ["--stage", "ci"],
    [...COMMIT, { env: { CI: "true" } }],
  ]) {
    const run = await repo.check("--all", ...flags);
    expect([run.exitCode, notesOf(run)]).toEqual([1, []]);
  }
});

test("it needs no root config, and has no note when it changes nothing", async () => {
  const repo = await tempRepo();
  repo.write({ [LOCAL]: "checks: { exec-bits: { advisory: false } }" });
  expect(notesOf(await repo.check("exec-bits"))).toEqual([]);
  repo.write({ [LOCAL]: "checks: { exec-bits: false }" });
  expect((await repo.check("--all", ...COMMIT)).by["exec-bits"]).toBeUndefined();
  repo.write({ [LOCAL]: "projects: a\nprincipals: me" });
  expect((await repo.check("--all")).errors).toMatchObject([1, 2].map((line) => ({ file: LOCAL, line })));
});

test("it is refused while git tracks it, and the hint cures that", async () => {
  const repo = await repoWith({ "t/x": { run: "true" } }, { files: { [LOCAL]: "logs: false\n" } });
  expect((await repo.check("--all", "--stage", "ci")).codes).toEqual(["config-local-tracked"]);
  const { errors } = await repo.check("--all", ...COMMIT);
  await repo.sh(errors[0].agent_recovery_prompt.split("run: ")[1]);
  expect((await repo.check("--all", ...COMMIT)).exitCode).toBe(0);
});

test("generated files and the note on missing hooks take no notice of it", async () => {
  const repo = await tempRepo();
  repo.write({ [LOCAL]: "checks: { me/own: { run: x, stages: post-merge } }" });
  for (const command of ["init", "upgrade"]) {
    expect((await repo.vinaya(command, "--yes")).exitCode).toBe(0);
    expect(repo.exists(".vinaya/hooks/post-merge")).toBe(false);
  }
  expect(notesOf(await repo.check("exec-bits"))).toEqual([expect.stringContaining("adds me/own")]);
  const { stdout } = await repo.vinaya("doctor");
  expect(stdout).toContain("adds me/own");
  expect(stdout).not.toContain("post-merge");
});

test("it cannot switch write interception off in silence", async () => {
  const { repo } = await featureBranch();
  repo.write({ [LOCAL]: RING_OFF });
  for (const command of ["create", "edit"]) {
    const { exitCode, stderr } = await repo.vinaya("pr", command, "-t", "Raise", "-b", FALSE_BODY);
    expect(exitCode).toBe(0);
    expect(stderr).toContain(`${LOCAL} switches off write interception`);
  }
});
