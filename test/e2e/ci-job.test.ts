import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { interpolate } from "../support/ci/expressions.js";
import { startGitHub, TOKEN } from "../support/github/index.js";
import { addToNodeModules, barePath, DEPENDENT } from "../support/install.js";
import { tempRepo } from "../support/repo.js";

const WORKFLOW = ".github/workflows/vinaya-checks.yml";
const SCRIPT = "#!/bin/sh\n";
const premise = (text) => `Adds a tool.\n\nPremise:\n- README.md contains: ${text}\n`;

/** A team that has merged Vinaya, a branch with `files`, and on `main` someone else's later fault. */
async function team(files) {
  const repo = await tempRepo({ branch: "main", files: { "package.json": DEPENDENT } });
  await repo.vinaya("init", "--yes", "--no-install");
  await repo.git("add", "-A");
  const forkPoint = await repo.commit({}, "Add Vinaya");
  await repo.git("switch", "-c", "feature");
  await repo.commit(files);
  await repo.git("switch", "main");
  const mainTip = await repo.commit({ "theirs.sh": SCRIPT });
  await repo.git("push", "origin", "main", "feature");
  const github = await startGitHub({ origin: repo.path("../origin.git") });

  await repo.git("clone", "-q", "../origin.git", "../runner");
  const runner = repo.at(join(repo.sandbox, "runner"));
  await runner.sh(
    "git switch -q --detach; git branch -D main; git remote set-head origin -d; git merge --no-ff -m Merge origin/feature",
  );
  await addToNodeModules(runner);
  const machinePath = await barePath(runner, "node");
  const workflow = parse(runner.read(WORKFLOW));

  /** Runs the job's own `run` steps that follow the installation of dependencies. */
  async function runJob(context) {
    const sha = await runner.git("rev-parse", "HEAD");
    const all = { ...context, token: TOKEN, workspace: runner.dir, workflow: workflow.name };
    runner.write({ "../path": "", "../summary": "" });
    const env = {
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITHUB_API_URL: github.url,
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_EVENT_NAME: context.event_name,
      GITHUB_REF: context.ref,
      GITHUB_BASE_REF: context.base_ref ?? "",
      GITHUB_SHA: sha,
      GITHUB_WORKSPACE: runner.dir,
      GITHUB_PATH: runner.path("../path"),
      GITHUB_STEP_SUMMARY: runner.path("../summary"),
    };
    const { steps } = workflow.jobs.checks;
    let result = {};
    for (const step of steps.filter(({ run }) => run).slice(1)) {
      const own = Object.entries(step.env ?? {}).map(([name, value]) => [
        name,
        interpolate(value, { github: all }),
      ]);
      const PATH = [...runner.read("../path").split("\n").filter(Boolean), machinePath].join(delimiter);
      result = await runner.sh(step.run, { env: { ...env, ...Object.fromEntries(own), PATH } });
    }
    return {
      ...result,
      summary: runner.read("../summary"),
      uploads: interpolate(steps.at(-1).with.path, { github: all }),
      group: interpolate(workflow.concurrency.group, { github: all }),
    };
  }

  const onPullRequest = ({ number }, head_ref = "feature") =>
    runJob({
      event_name: "pull_request",
      ref: `refs/pull/${number}/merge`,
      base_ref: "main",
      head_ref,
      event: { pull_request: { number, base: { sha: forkPoint } } },
    });
  function inMergeQueue() {
    const ref = `refs/heads/gh-readonly-queue/main/pr-1-${mainTip}`;
    return runJob({
      event_name: "merge_group",
      ref,
      event: { merge_group: { base_sha: mainTip, head_ref: ref } },
    });
  }
  return { runner, github, onPullRequest, inMergeQueue };
}

test("the job judges the pull request's own change and its live body", async () => {
  const { github, onPullRequest } = await team({ "tool.sh": { script: SCRIPT } });
  const pull = github.addPullRequest({ body: premise("Warehouse") });
  const failed = await onPullRequest(pull);
  expect(failed.exitCode).toBe(1);
  expect(failed.stdout).toMatch(/^::error .*title=pr-premise-reassert::/m);
  expect(failed.summary).toContain("| `pr-premise-reassert` | failed |");

  pull.body = premise("Shop");
  const passed = await onPullRequest(pull);
  expect(passed.exitCode, passed.all).toBe(0);
  expect(passed.stdout).not.toContain("::error");
  expect(passed.summary).toContain("| `pr-premise-reassert` | passed |");
  expect(passed.group).toBe("vinaya-checks-1");
});

test("a fault that got past the hooks is annotated, and its events are where the upload looks", async () => {
  const { runner, github, onPullRequest } = await team({ "tool.sh": SCRIPT });
  const job = await onPullRequest(github.addPullRequest({ body: "Adds a tool." }), "$(touch${IFS}owned)");
  expect(job.exitCode).toBe(1);
  expect(job.stdout.match(/^::error file=[^,]*/gm)).toEqual(["::error file=tool.sh"]);
  expect(runner.exists("owned")).toBe(false);
  const events = await runner.sh("cat $PATTERN", { env: { PATTERN: job.uploads } });
  expect(JSON.parse(events.stdout.split("\n")[0])).toMatchObject({
    meta: { host: "ci" },
    subject: { pr: 1 },
    check: "exec-bits",
  });
});

test.each([
  [0, { script: SCRIPT }],
  [1, SCRIPT],
])(
  "a fork's pull request with no body and a read-only token exits %i by its findings alone",
  async (exitCode, tool) => {
    const { github, onPullRequest } = await team({ "tool.sh": tool });
    github.addFork("visitor/shop");
    for (const on of ["issues/create-label", "issues/add-labels", "pulls/update", "pulls/create"])
      github.fail({ on, status: 403 });
    const pull = github.addPullRequest({
      body: null,
      head: "visitor:main",
      headSha: "a".repeat(40),
      files: ["tool.sh"],
    });
    const job = await onPullRequest(pull, "main");
    expect(job.exitCode, job.all).toBe(exitCode);
    expect(job.stdout.includes("tool.sh")).toBe(exitCode === 1);
    expect(github.writes).toEqual([]);
  },
);

test.each([
  [0, { script: SCRIPT }],
  [1, SCRIPT],
])("in a merge queue it exits %i by the queued change alone", async (exitCode, tool) => {
  const { inMergeQueue } = await team({ "tool.sh": tool });
  const job = await inMergeQueue();
  expect(job.exitCode, job.all).toBe(exitCode);
  expect(job.stdout).not.toContain("theirs.sh");
  expect(job.summary).toContain("| `brief-shape` | skipped: judged-on-pr |");
  expect(job.group).toContain("gh-readonly-queue/main/pr-1");
});
