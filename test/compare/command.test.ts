import { join } from "node:path";
import { expect, test } from "vitest";
import { only, repoWith } from "../support/checks.js";
import { compared, grepping } from "./support.js";

test("flags that make no sense in a comparison are usage errors", async () => {
  const repo = await repoWith({});
  const refused = [
    ...[
      ["--staged"],
      ["--worktree"],
      ["--fix"],
      ["--diff-only"],
      ["--skip-full"],
      ["--fail-fast"],
      ["--plan"],
    ],
    ...[
      ["--base", "main"],
      ["--message-file", "m"],
      ["--shard", "1/2"],
      ["--parallel", "2"],
    ],
    ...[
      ["--stage", "pre-push"],
      ["--", "origin"],
    ],
  ];
  for (const flags of refused) {
    const { exitCode, data } = await compared(repo, ...flags);
    expect([exitCode, data.error.code]).toEqual([2, "usage"]);
    expect(data.error.hint).toContain(flags[0]);
  }
  for (const flag of ["--only-new", "--setup"]) {
    const { exitCode, data } = await repo.check("--all", flag);
    expect([exitCode, data.error.message]).toEqual([2, `${flag} needs --compare.`]);
  }
});

test("a bad target or config exits 2, but a branch may repair the target's config", async () => {
  const repo = await repoWith({ "t/lint": { rnu: "x" } }, { files: { "x.ts": "BAD\n" } });
  for (const target of ["nowhere", "", "HEAD:x.ts"]) {
    const { exitCode, data } = await repo.check("--compare", target);
    expect([exitCode, data.error.code]).toEqual([2, "target-unknown"]);
  }
  const invalid = await compared(repo);
  expect([invalid.exitCode, invalid.checks[0].name]).toEqual([2, "config"]);

  await repo.commit({ "vinaya.config.yaml": only({ "t/lint": grepping() }) });
  const { exitCode, data, classes } = await compared(repo, "--only-new");
  expect([exitCode, classes("t/lint")]).toEqual([0, ["inherited x.ts"]]);
  expect(data.notes).toEqual([expect.stringContaining("The config of main is not valid")]);
});

test("a pull request's merge commit in a shallow clone is compared with its first parent", async () => {
  const repo = await repoWith(
    { "t/lint": grepping(), "t/other": grepping() },
    { files: { "old.ts": "BAD\n" } },
  );
  await repo.commit({ "new.ts": "BAD\n", "vinaya.config.yaml": only({ "t/lint": grepping() }) });
  await repo.git("switch", "-q", "main");
  await repo.commit({ "theirs.ts": "BAD\n" });
  await repo.sh(`git switch -qc merged; git merge -q --no-ff -m Merge feature
    git clone -q --depth 2 "file://$PWD" ../ci; cd ../ci; git switch -q --detach`);
  const ci = repo.at(join(repo.sandbox, "ci"));
  const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: ci.path("../summary") };

  const report = ["--format", "sarif", "--output", "../out.sarif"];
  const job = await ci.vinaya("check", "--compare", "HEAD^1", "--only-new", ...report, { env });
  expect(job.exitCode).toBe(1);
  expect(job.stdout.match(/^::error [^:]*/gm)).toEqual(["::error file=new.ts,line=1,title=t/lint"]);
  expect(job.stdout).toContain("title=policy::This change removes t/other.");
  expect(job.stdout).toContain("::warning title=t/lint::Not counted: 2 findings that HEAD^1 has too.");
  for (const text of [ci.read("../out.sarif"), ci.read("../summary")]) {
    expect(text).toContain("new.ts");
    expect(text).not.toMatch(/old\.ts|theirs\.ts/);
  }

  const beyond = await ci.vinaya("check", "--compare", "HEAD^1^", "--only-new", { env });
  expect(beyond.exitCode).toBe(2);
  expect(beyond.stderr).toContain("fetch-depth: 0");
});
