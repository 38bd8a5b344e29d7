import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { linesOf, only, shell, showing } from "../support/checks.js";
import { TOKEN } from "../support/gitlab/index.js";
import { projectRoot } from "../support/repo.js";
import { branchOnGitLab } from "./gitlab.js";
import { FALSE_BODY, TRUE_BODY } from "./pull-requests.js";

/** The job's clone: one commit checked out, `depth` deep, and no branch. */
async function jobOn(repo, commit, env, depth = 20) {
  const job = repo.at(repo.path(`../job-${commit}-${depth}`));
  await repo.git("init", "-q", job.dir);
  await job.git("remote", "add", "origin", `file://${repo.dir}`);
  await repo.git("update-ref", "refs/pipelines/1", commit);
  await job.git("fetch", "-q", `--depth=${depth}`, "origin", "refs/pipelines/1");
  await job.git("checkout", "-q", "FETCH_HEAD");
  job.env = { ...repo.env, ...env, CI_COMMIT_SHA: commit };
  return job;
}

const ci = (job, env = {}) => job.check("--all", "--diff-only", { env });

test("the default checks need no variable but GitLab's, and see the whole description", async () => {
  const { repo, gitlab, forkPoint, tip } = await branchOnGitLab();
  const padding = `${"A long story. ".repeat(300)}\n\n`;
  const request = gitlab.addPullRequest({ body: padding + TRUE_BODY });
  const variables = gitlab.pipeline(1, { DIFF_BASE_SHA: forkPoint });
  const job = await jobOn(repo, tip, variables);
  const clean = await ci(job);
  expect(clean.checks.flatMap(({ errors }) => errors ?? [])).toEqual([]);
  expect(job.events()[0]).toMatchObject({
    meta: { repo: "acme/web/shop" },
    subject: { pr: 1, branch: "feature" },
  });

  request.body = padding + FALSE_BODY;
  const refused = await ci(job);
  expect([clean.exitCode, refused.exitCode, refused.by["pr-premise-reassert"].status]).toEqual([
    0,
    1,
    "fail",
  ]);

  const blind = await (await jobOn(repo, tip, variables, 1)).vinaya("check", "--all", "--diff-only");
  expect(blind).toMatchObject({ exitCode: 2, all: expect.stringContaining("GIT_DEPTH: 0") });
  expect(blind.all).not.toMatch(/github/i);
});

test("no kind of pipeline blames other people's changes, or hides the branch's own", async () => {
  const env = { PR_NUMBER: true, BRANCH: true };
  const config = only({
    "t/seen": showing('{files} "$PR_NUMBER" "$BRANCH"', { env }),
    "t/not-for-main": { run: "true", skipWhen: { base: "main" } },
  });
  const { repo, gitlab, forkPoint, tip } = await branchOnGitLab({ config });
  gitlab.addPullRequest();
  const on = async (start, ...command) => {
    await repo.git("checkout", "-q", "--detach", start);
    await repo.git(...command);
    return repo.git("rev-parse", "HEAD");
  };
  await repo.git("checkout", "-q", "--detach", forkPoint);
  const target = await repo.commit({ "merged.txt": "" });
  const car = await repo.commit({ "queued.txt": "" });
  const merged = await on(target, "merge", "-q", "--no-ff", "--no-edit", tip);
  const caughtUp = await on(tip, "merge", "-q", "--no-ff", "--no-edit", car);
  const jobFor = (commit, EVENT_TYPE, TARGET_BRANCH_SHA, SOURCE_BRANCH_SHA = tip) =>
    jobOn(
      repo,
      commit,
      gitlab.pipeline(1, { EVENT_TYPE, DIFF_BASE_SHA: forkPoint, TARGET_BRANCH_SHA, SOURCE_BRANCH_SHA }),
    );

  const mergedResult = await jobFor(merged, "merged_result", target);
  for (const job of [
    await jobFor(tip, "detached", "", ""),
    mergedResult,
    await jobFor(await on(car, "merge", "-q", "--no-ff", "--no-edit", tip), "merge_train", target),
    await jobFor(await on(tip, "rebase", "-q", car), "merge_train", car),
    await jobFor(caughtUp, "merge_train", car, caughtUp),
  ]) {
    const { by } = await ci(job);
    expect([linesOf(by["t/seen"]), by["t/not-for-main"].status]).toEqual([
      ["tax.js", "1", "feature"],
      "skipped",
    ]);
  }

  const seen = async (more) => linesOf((await ci(mergedResult, more)).by["t/seen"]);
  expect(await seen({ BASE_SHA: forkPoint })).toEqual(["tax.js", "1", "feature"]);
  expect((await ci(mergedResult, { VINAYA_HOST: "hook", BASE_SHA: target })).codes).toEqual([
    "check-missing-env",
  ]);
  gitlab.addPullRequest();
  expect(await seen({ BASE_SHA: tip, PR_NUMBER: "2", BRANCH: "own" })).toEqual(["merged.txt", "2", "own"]);
});

test("a waiver label counts when a principal added it and the token can see that", async () => {
  const config = only({ "t/a": shell("false") }, { principals: ["ines"] });
  const { repo, gitlab, forkPoint, tip } = await branchOnGitLab({ config });
  gitlab.addPullRequest({ head: "ivo:feature" });
  const job = await jobOn(repo, tip, gitlab.pipeline(1, { DIFF_BASE_SHA: forkPoint }));
  gitlab.label(1, "ivo", "vinaya/waiver:t/a");
  expect((await ci(job, { GITLAB_TOKEN: TOKEN })).exitCode).toBe(1);

  gitlab.unlabel(1, "ines", "vinaya/waiver:t/a");
  gitlab.label(1, "ines", "vinaya/waiver:t/a");
  const withJobToken = await job.vinaya("check", "--all", "--diff-only");
  expect(withJobToken).toMatchObject({ exitCode: 1, all: expect.stringContaining("Set GITLAB_TOKEN") });
  const waived = await job.check("--all", "--diff-only", "--comment", { env: { GITLAB_TOKEN: TOKEN } });
  expect([waived.exitCode, gitlab.commentsOn(1).length]).toEqual([0, 1]);
});

test("review-gate takes principals' comments, and no note that GitLab wrote in their name", async () => {
  const { repo, gitlab, forkPoint, tip } = await branchOnGitLab({ config: { principals: ["ines"] } });
  gitlab.addPullRequest();
  const job = await jobOn(repo, tip, {
    ...gitlab.pipeline(1, { DIFF_BASE_SHA: forkPoint }),
    GITLAB_TOKEN: TOKEN,
  });
  const verdict = (word) => `VERDICT: ${word}\n\nJudged head: ${tip}`;
  gitlab.comment(1, "ines", verdict("REQUEST CHANGES"));
  gitlab.comment(1, "ines", verdict("APPROVE"));
  gitlab.otherNote(1, "ines", verdict("PASS"), "system");
  expect((await job.check("review-gate")).codes).toEqual(["review-missing"]);
  gitlab.comment(1, "ines", verdict("PASS"));
  expect(await job.check("review-gate")).toMatchObject({ status: "pass", errors: [] });
});

test("a check on the kit reaches GitLab with the token that it declares", async () => {
  const script = `#!/usr/bin/env node
import { defineCheck, runCheck } from "vinaya/check";
await runCheck(defineCheck({
  name: "t/kit",
  async run({ forge, prNumber }) {
    return [{ code: "seen", message: (await forge.pullRequestComments(prNumber)).value[0].body, hint: "None." }];
  },
}));
`;
  const config = only({ "t/kit": { run: "./kit.mjs", env: { VINAYA_CONTEXT: true, CI_JOB_TOKEN: true } } });
  const files = { "kit.mjs": { script }, ".gitignore": "node_modules" };
  const { repo, gitlab, forkPoint, tip } = await branchOnGitLab({ config, files });
  gitlab.comment(gitlab.addPullRequest().number, "ivo", "Hello");
  const job = await jobOn(repo, tip, gitlab.pipeline(1, { DIFF_BASE_SHA: forkPoint }));
  mkdirSync(job.path("node_modules"));
  symlinkSync(projectRoot, job.path("node_modules/vinaya"));
  expect((await ci(job)).errors).toMatchObject([{ message: "Hello" }]);
});
