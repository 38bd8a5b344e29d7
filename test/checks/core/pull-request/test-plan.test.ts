import { expect, test } from "vitest";
import { expectQuietPass, expectRefusal, repoOnGitHub } from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import { defaultBranchCheckout, onActions } from "./support.js";

const WAIT = "principal-test-plan-wait";
const plan = (box) =>
  `## 9. Test Plan\n- [${box}] **[principal]** Refund a real order\n- [ ] **[agent]** Run it\n- [ ] Other\n`;

test("a task needs a plan, and only a principal's unticked box in it waits", async () => {
  const repo = await tempRepo({ branch: "task/issue-58" });
  const rows = [
    ["", [], []],
    ["Closes #58", ["test-plan-missing"], []],
    ["## Test Plan\n<!-- Say how. -->\n\n## Notes\nNone", ["test-plan-missing"], []],
    ["Test Plan: unit-tests-only", [], []],
    [plan(" ").replaceAll(" ", "\u00A0"), ["test-plan-pending"], ["test-plan-pending"]],
    [`## Test Plan\n## Notes\n${plan(" ")}`, ["test-plan-pending"], ["test-plan-pending"]],
    [plan(" ").replaceAll("\n", "\r"), ["test-plan-pending"], ["test-plan-pending"]],
    ["## Test Plan\n```\nnpm test\n```\n## Later\n- [ ] **[principal]** Celebrate", [], []],
    [`${plan("x")}- [X] **[principal]** Again\n\n\`\`\`\n${plan(" ")}\`\`\``, [], []],
    [
      `\uFEFF# Title\r\n\r\n${plan(" ").toUpperCase().replaceAll("\n", "\r\n")}`,
      ["test-plan-pending"],
      ["test-plan-pending"],
    ],
    [
      `${plan("x")}<!-- AEG:TEST-PLAN:START -->\n1. [ ] __[principal]__ Look\n<!-- AEG:TEST-PLAN:END -->`,
      ["test-plan-pending"],
      ["test-plan-pending"],
    ],
  ];
  for (const [PR_BODY, ...expected] of rows) {
    const { checks, exitCode } = await repo.check("test-plan", WAIT, { env: { PR_BODY } });
    expect(
      checks.map(({ errors }) => errors.map(({ code }) => code)),
      PR_BODY,
    ).toEqual(expected);
    expect(exitCode).toBe(expected.flat().length > 0 ? 1 : 0);
  }
});

test("a wait shows as a failure of test-plan, and leaves the run green", async () => {
  const repo = await tempRepo();
  const waiting = await repo.check("test-plan", { env: { PR_BODY: plan(" ") } });
  expect(waiting).toMatchObject({
    status: "fail",
    exitCode: 0,
    errors: [{ severity: "error", pending: true }],
  });
  expect(JSON.stringify(repo.events())).toContain('"outcome":"wait"');
});

test("the wait's own job holds the merge, with the default branch alone checked out", async () => {
  const { repo, github } = await repoOnGitHub();
  const pull = github.addPullRequest({ body: plan(" ") });
  const job = await defaultBranchCheckout(repo);
  const run = () => job.check(WAIT, onActions("pull_request_target", { PR_NUMBER: "1", BRANCH: "feature" }));
  expectRefusal(await run(), "test-plan-pending");
  const queued = await job.check(
    WAIT,
    "review-gate",
    onActions("merge_group", {
      PR_NUMBER: "",
      GITHUB_REF: `refs/heads/gh-readonly-queue/main/pr-1-${"a".repeat(40)}`,
    }),
  );
  expect([queued.exitCode, ...queued.checks.map(({ skipReason }) => skipReason)]).toEqual([
    0,
    "judged-on-pr",
    "judged-on-pr",
  ]);
  pull.body = plan("x");
  expectQuietPass(await run());
  github.fail({ status: 403 });
  expect(await run()).toMatchObject({ status: "error", exitCode: 1 });
});
