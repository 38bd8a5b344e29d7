// The generated workflows' own steps, run against the loopback GitHub.
import { describe, expect, test } from "vitest";
import { runWorkflow } from "../support/ci/actions.js";
import { passes, teamWith } from "../support/ci/team.js";
import { startGitHub } from "../support/github/index.js";

const GATE = "vinaya check --all --diff-only";

async function onGitHub(config, contents = {}, body = "Adds a tool.") {
  const team = await teamWith({ principals: ["ana"], ...config }, contents);
  const github = await startGitHub({ origin: team.origin, actions: true });
  const pull = github.addPullRequest({ body, author: "omar" });
  const { number } = pull;
  const payload = {
    head_ref: "feature",
    base_ref: "main",
    event: { pull_request: { number, base: { sha: team.base } } },
  };
  const queue = `refs/heads/gh-readonly-queue/main/pr-${number}-${team.base}`;
  const events = {
    pull_request: { ...payload, sha: team.head, ref: `refs/pull/${number}/merge` },
    pull_request_target: { ...payload, sha: team.base, ref: "refs/heads/main" },
    merge_group: {
      sha: team.head,
      ref: queue,
      event: { merge_group: { base_sha: team.base, head_ref: queue } },
    },
  };
  const run = (file, event_name, { context = events[event_name], ...options } = {}) =>
    runWorkflow(team, github, `vinaya-${file}.yml`, { event_name, ...context }, options);
  return { ...team, github, pull, run };
}

describe("the checks", () => {
  test("in shards give one verdict and one comment, and a lost shard is never a pass", async () => {
    const { github, pull, run } = await onGitHub(
      { ci: { shards: 2, comment: true } },
      { change: { "tool.sh": "#!/bin/sh\n" } },
    );
    const artifacts = new Map();
    const refused = await run("checks", "pull_request", { artifacts });
    expect(Object.keys(refused)).toEqual(["shard 1 of 2", "shard 2 of 2", GATE]);
    expect(Object.values(passes(refused)).sort()).toEqual([false, false, true]);
    expect(refused[GATE].summary).toContain("| `exec-bits` | failed |");
    expect(refused["shard 1 of 2"].cacheKey).not.toBe(refused["shard 2 of 2"].cacheKey);
    expect([...artifacts.keys()].sort()).toEqual([
      "vinaya-events-shard-1-1",
      "vinaya-events-shard-2-1",
      "vinaya-shard-1",
      "vinaya-shard-2",
    ]);
    expect(github.commentsOn(pull.number).map(({ body }) => body)).toEqual([
      expect.stringContaining("tool.sh"),
    ]);

    github.label(pull.number, "ana", "vinaya/waiver:exec-bits");
    artifacts.clear();
    const waived = await run("checks", "pull_request", { artifacts });
    expect(waived[GATE].passed, waived[GATE].log).toBe(true);
    expect(github.commentsOn(pull.number)).toHaveLength(1);

    const lose = ["shard 1 of 2", "shard 2 of 2"];
    const stale = await run("checks", "pull_request", { artifacts, lose });
    expect(stale[GATE]).toMatchObject({ passed: false, log: expect.stringContaining("A shard failed") });
    artifacts.delete("vinaya-shard-2");
    const partial = await run("checks", "pull_request", { artifacts, lose });
    expect(partial[GATE]).toMatchObject({ passed: false, log: expect.stringContaining("shard 2 of 2") });
    expect((await run("checks", "pull_request", { lose }))[GATE].passed).toBe(false);
  });

  test("in one job keep the comment, and answer a merge queue without runOnPush", async () => {
    const { github, pull, run } = await onGitHub(
      { ci: { comment: true, runOnPush: false } },
      { change: { "a.txt": "" } },
    );
    expect(passes(await run("checks", "merge_group"))).toEqual({ [GATE]: true });
    expect(github.writes).toEqual([]);
    expect(passes(await run("checks", "pull_request"))).toEqual({ [GATE]: true });
    expect(github.commentsOn(pull.number)).toHaveLength(1);
  });
});

test("the body checks judge the live body by the default branch's policy and scripts", async () => {
  const [WAIT, RISK] = ["vinaya check principal-test-plan-wait", "vinaya check team/risk"];
  const { pull, run } = await onGitHub(
    {
      ci: { workflows: ["body-checks"] },
      checks: { "team/risk": { run: "./risk", ownWorkflow: true, env: { PR_BODY: true } } },
    },
    {
      files: { risk: { script: '#!/bin/sh\necho "$PR_BODY" | grep -q ^Risk:\n' } },
      change: {
        risk: { script: "#!/bin/sh\n" },
        "vinaya.config.yaml": "checks: { principal-test-plan-wait: false }",
      },
    },
    "## Test Plan\n- [ ] **[principal]** Refund an order\n",
  );
  const waiting = await run("body-checks", "pull_request_target");
  expect(passes(waiting)).toEqual({ [WAIT]: false, [RISK]: false });
  expect(waiting[WAIT].log).toContain("Refund an order");
  expect(passes(await run("body-checks", "merge_group"))).toEqual({ [WAIT]: true, [RISK]: true });

  pull.body = `Risk: low\n\n${pull.body.replace("[ ]", "[x]")}`;
  expect(passes(await run("body-checks", "pull_request_target"))).toEqual({ [WAIT]: true, [RISK]: true });
});

describe("the review", () => {
  test("waits for both verdicts, whatever the pull request does to the config", async () => {
    const REVIEW = "vinaya check review-gate";
    const { github, pull, head, run } = await onGitHub(
      { ci: { workflows: ["review"] } },
      { change: { "vinaya.config.yaml": "{ principals: [omar], checks: { review-gate: false } }" } },
    );
    const verdicts = (login) => {
      for (const word of ["APPROVE", "PASS"])
        github.comment(pull.number, login, `VERDICT: ${word}\n\nJudged head: ${head}`);
    };
    verdicts("omar");
    const refused = (await run("review", "pull_request_target"))[REVIEW];
    expect(refused).toMatchObject({
      passed: false,
      summary: expect.stringContaining("No principal has given"),
    });

    verdicts("ana");
    for (const event of ["pull_request_target", "merge_group"])
      expect(passes(await run("review", event))).toEqual({ [REVIEW]: true });
    expect(github.writes).toEqual([]);
  });

  /** Answers `gh api` from files through the real jq. Each request for the runs takes the next answer. */
  const GH = `#!/bin/sh
echo "$*" >> "$STATE/asked"
case "$*" in
  *POST*) test ! -e "$STATE/too-old" ;;
  *"/repos/acme/shop/pulls/1 "*) echo '{"head":{"sha":"abc"}}' | jq -r "$4" ;;
  *"/vinaya-review.yml/runs?event=pull_request_target&head_sha=abc&"*)
    jq -r "$4" < "$STATE/runs"; [ ! -e "$STATE/later" ] || mv "$STATE/later" "$STATE/runs" ;;
  *) exit 1 ;;
esac
`;

  test("runs again for the head when a verdict comes, changes or goes", async () => {
    const { repo, base, run } = await onGitHub({ ci: { workflows: ["review"] } });
    const stand = repo.at(repo.path("../stand-in"));
    const jq = (await repo.sh("command -v jq")).stdout;
    stand.write({ gh: { script: GH }, sleep: { script: "#!/bin/sh\n" }, jq: { link: jq } });
    const review = (id, status, number = 1) => ({
      id,
      status,
      display_title: `Review of pull request ${number}`,
    });
    const runs = (...workflow_runs) => ({ workflow_runs });

    async function onComment(event, state = {}) {
      stand.write({ asked: "", ...state });
      const issue = { number: 1, state: "open", pull_request: {} };
      const context = { sha: base, event: { issue, comment: { body: "VERDICT: PASS" }, ...event } };
      const jobs = await run("review-verdict", "issue_comment", {
        context,
        env: { PATH: stand.dir, STATE: stand.dir },
      });
      const reruns = [...stand.read("asked").matchAll(/POST \S+\/actions\/runs\/(\d+)\/rerun/g)].map(
        ([, id]) => id,
      );
      return { ...Object.values(jobs)[0], reruns };
    }

    const done = { runs: runs(review(5, "completed"), review(8, "completed"), review(9, "completed", 12)) };
    expect(await onComment({}, done)).toMatchObject({ passed: true, reruns: ["8"] });
    const withdrawn = { comment: { body: "Never mind" }, changes: { body: { from: "**Verdict**: PASS" } } };
    expect(await onComment(withdrawn)).toMatchObject({ passed: true, reruns: ["8"] });
    expect(await onComment({ comment: { body: "Nice" } })).toEqual({ reruns: [] });
    expect(await onComment({ issue: { number: 1, state: "open" } })).toEqual({ reruns: [] });

    const underWay = { runs: runs(review(10, "in_progress")), later: runs(review(10, "completed")) };
    expect(await onComment({}, underWay)).toMatchObject({ passed: true, reruns: ["10"] });
    expect(stand.read("asked").match(/\/runs\?/g)).toHaveLength(2);

    const cure = expect.stringContaining("add or remove any label");
    expect(await onComment({}, { runs: runs() })).toMatchObject({ passed: true, reruns: [], log: cure });
    expect(await onComment({}, { ...done, "too-old": "" })).toMatchObject({ passed: false, log: cure });
  });
});

test("memory-merged judges what each push brings to the default branch", async () => {
  const { repo, base, run } = await onGitHub({ packs: { memory: true }, audits: { directPush: false } });
  await repo.commit({}, "Squash it (#4)");
  const after = await repo.commit({}, "Later");
  await repo.git("push", "-q", "origin", "feature:main");
  const repository = { default_branch: "main" };
  const push = (before) =>
    run("audits", "push", {
      context: { ref_name: "main", sha: after, event: { after, before, repository } },
    });
  const JOB = "vinaya check memory-merged";
  expect((await push(base))[JOB]).toMatchObject({
    passed: false,
    log: expect.stringContaining("Squash it (#4)"),
  });
  expect(passes(await push("0".repeat(40)))).toEqual({ [JOB]: true });
});

test("the audits judge each push to the default branch, and the rest by night", async () => {
  const [PUSH, NIGHT] = ["vinaya audit direct-push", "vinaya audit dead-branches doc-drift"];
  const { repo, github, base, head, run } = await onGitHub(
    {},
    { files: { ".vinaya/doc-owners": "README.md docs/gone.md\n" } },
  );
  const audit = (event, context) => run("audits", event, { context, env: { VINAYA_AUDIT_POLL_MS: "0" } });
  const push = (ref_name, sha, default_branch = "main") =>
    audit("push", { ref_name, sha, event: { after: sha, before: base, repository: { default_branch } } });
  const issues = () => github.issues.map(({ labels }) => labels.join());

  github.linkCommit(base, github.addPullRequest({ state: "merged" }).number);
  const byHand = await audit("workflow_dispatch", { ref_name: "feature", sha: head });
  expect(passes(byHand)).toEqual({ [PUSH]: true, [NIGHT]: true });
  expect(passes(await audit("schedule", { sha: base }))).toEqual({ [NIGHT]: true });
  expect(issues()).toEqual(["vinaya/doc-drift"]);

  expect(await push("feature", head)).toEqual({});
  expect(await push("main", head, "trunk")).toEqual({});
  await repo.sh("git commit -q --allow-empty -m Later; git push -q origin feature:main");
  expect(passes(await push("main", head))).toEqual({ [PUSH]: false });
  expect(issues()).toEqual(["vinaya/doc-drift", "vinaya/direct-main-push"]);
  expect(github.issues[1].title).toContain(head);
});
