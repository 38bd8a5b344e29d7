// The generated GitLab pipeline's own scripts, run against the loopback GitLab.
import { expect, test } from "vitest";
import { runPipeline } from "../support/ci/pipeline.js";
import { passes, SETUP, teamWith } from "../support/ci/team.js";
import { startGitLab, TOKEN } from "../support/gitlab/index.js";

const FAULT = { "tool.sh": "#!/bin/sh\n" };

async function onGitLab(config, contents = {}, body = "Adds a tool.") {
  const team = await teamWith({ principals: ["ann"], ...config }, contents);
  const gitlab = await startGitLab({ origin: team.origin });
  const merge = gitlab.addPullRequest({ body, author: "bo" });
  const { CI_API_V4_URL, CI_PROJECT_PATH, ...about } = gitlab.pipeline(merge.number, {
    DIFF_BASE_SHA: team.base,
  });
  const project = { CI_API_V4_URL, CI_PROJECT_PATH, CI_DEFAULT_BRANCH: "main", GITLAB_TOKEN: TOKEN };
  const run = (source, variables, options = {}) =>
    runPipeline(team, { ...project, CI_PIPELINE_SOURCE: source, ...variables }, options);
  const onMergeRequest = (options = {}) =>
    run("merge_request_event", { ...about, CI_COMMIT_SHA: team.head }, options);
  return { ...team, gitlab, merge, thread: { on: "pull", number: merge.number }, run, onMergeRequest };
}

test("a merge request gets reports, events and a comment, and waits for its principal", async () => {
  const { gitlab, merge, thread, head, onMergeRequest } = await onGitLab(
    {
      ci: {
        workflows: ["gitlab", "checks", "body-checks", "review", "audits"],
        comment: true,
        setup: `${SETUP}\ncd /`,
      },
    },
    { change: FAULT },
    "## Test Plan\n- [ ] **[principal]** Refund an order\n",
  );
  const names = ["vinaya-checks", "vinaya-check-principal-test-plan-wait", "vinaya-check-review-gate"];
  const all = (passed) => Object.fromEntries(names.map((name) => [name, passed]));
  const refused = await onMergeRequest();
  expect(passes(refused)).toEqual(all(false));
  const { reports, artifacts } = refused["vinaya-checks"];
  expect(JSON.parse(reports.codequality).map(({ location }) => location.path)).toContain("tool.sh");
  expect(reports.junit).toMatch(/name="exec-bits"[^>]*>\s*<failure/);
  const events = Object.keys(artifacts).find((path) => path.endsWith(".ndjson"));
  expect(String(artifacts[events])).toContain('"check":"exec-bits"');
  expect(gitlab.commentsOn(thread).map(({ body }) => body)).toEqual([expect.stringContaining("tool.sh")]);

  merge.body = merge.body.replace("[ ]", "[x]");
  gitlab.label(thread, "ann", "vinaya/waiver:exec-bits");
  for (const word of ["APPROVE", "PASS"])
    gitlab.comment(thread, "ann", `VERDICT: ${word}\n\nJudged head: ${head}`);
  expect(passes(await onMergeRequest())).toEqual(all(true));
});

test("the shards' last job gives the verdict, and refuses when one is lost", async () => {
  const { gitlab, thread, onMergeRequest } = await onGitLab(
    { ci: { workflows: ["gitlab"], shards: 2 }, logs: { folder: "our $logs" } },
    { change: FAULT },
  );
  const refused = await onMergeRequest();
  expect(refused["vinaya-checks"]).toMatchObject({
    passed: false,
    reports: { codequality: expect.stringContaining("tool.sh") },
  });
  expect(
    Object.keys(refused["vinaya-checks"].artifacts).filter((path) => path.endsWith(".ndjson")),
  ).toHaveLength(2);

  gitlab.label(thread, "ann", "vinaya/waiver:exec-bits");
  expect(passes(await onMergeRequest())).toEqual({
    "vinaya-shard 1/2": true,
    "vinaya-shard 2/2": true,
    "vinaya-checks": true,
  });
  const partial = await onMergeRequest({ lose: ["vinaya-shard 2/2"] });
  expect(partial["vinaya-checks"]).toMatchObject({
    passed: false,
    log: expect.stringContaining("shard 2 of 2"),
  });
});

test("the audits run on the default branch alone", async () => {
  const { gitlab, base, head, run } = await onGitLab(
    { ci: { workflows: ["gitlab"] } },
    { files: { ".vinaya/doc-owners": "README.md docs/gone.md\n" } },
  );
  const onMain = { CI_COMMIT_BRANCH: "main", CI_COMMIT_SHA: base, VINAYA_AUDIT_POLL_MS: "0" };
  expect(await run("push", { CI_COMMIT_BRANCH: "feature", CI_COMMIT_SHA: head })).toEqual({});
  expect(passes(await run("push", onMain))).toEqual({ "vinaya-direct-push": false });
  expect(passes(await run("schedule", onMain))).toEqual({ "vinaya-audits": true });
  expect(gitlab.issues.map(({ labels }) => labels.join())).toEqual([
    "vinaya/direct-main-push",
    "vinaya/doc-drift",
  ]);
});

test("memory-merged judges what a push brings to the default branch", async () => {
  const config = {
    packs: { memory: true },
    audits: { directPush: false },
    ci: { workflows: ["gitlab", "audits"] },
  };
  const { repo, base, run } = await onGitLab(config);
  await repo.commit({}, "Squash it (!4)");
  const tip = await repo.commit({}, "Later");
  await repo.git("push", "-q", "origin", "feature:main");
  const jobs = await run("push", {
    CI_COMMIT_BRANCH: "main",
    CI_COMMIT_SHA: tip,
    CI_COMMIT_BEFORE_SHA: base,
  });
  expect(jobs).toMatchObject({
    "vinaya-memory-merged": { passed: false, log: expect.stringContaining("Squash it (!4)") },
  });
});

test("ci.setup stays text, and cannot pass a job by ending its shell", async () => {
  const text = "${{ a }} $[[ inputs.b ]] é: #";
  const { onMergeRequest } = await onGitLab({
    ci: { workflows: ["gitlab"], setup: `echo '${text}'\nexit 0` },
  });
  const { passed, log } = (await onMergeRequest())["vinaya-checks"];
  expect([passed, ...log.split("\n").sort()]).toEqual([
    false,
    text,
    "ci.setup failed or called exit, so nothing was checked.",
  ]);
});

test("doctor notices workflows for GitHub after a move to GitLab", async () => {
  const { repo, gitlab } = await onGitLab({});
  await repo.git("remote", "set-url", "origin", "https://code.example.invalid/acme/shop.git");
  const warns = async () =>
    (await repo.vinaya("doctor", { env: gitlab.env })).stdout.includes("[workflow-other-forge]");
  expect(await warns()).toBe(false);
  repo.write({ ".gitlab-ci.yml": "" });
  expect(await warns()).toBe(true);
});
