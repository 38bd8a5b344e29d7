import { expect, test } from "vitest";
import { expectQuietPass, expectRefusal, expectWarnings } from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import { hintOf, onActions, taskBranch } from "./support.js";

const judge = (repo, PR_BODY, env = {}) => repo.check("closes-n", { env: { PR_BODY, ...env } });

test("a task branch must close its own Issue", async () => {
  const { repo } = await taskBranch();
  expectQuietPass(await judge(repo, "\uFEFFCloses #59\r\nFixes #58\r\n"));
  const other = await judge(repo, "Closes #59");
  expectRefusal(other, "task-not-closed");
  expect(hintOf(other)).toContain("Closes #58");
  const quoted = await judge(repo, "`Closes #58`");
  expectRefusal(quoted, "task-not-closed");
  expect(quoted.errors[0].message).toContain("only in code");
  expectQuietPass(await judge(repo, "Resolves #59", { BRANCH: "task/issue-59" }));
  expectRefusal(await judge(repo, "Closes #59", { BRANCH: "task/q3/02" }), "task-unresolved");
});

test("only its own branch closes a tranche task, however the reference is written", async () => {
  const { repo, github } = await taskBranch({ branch: "hotfix/x" });
  const refused = await judge(repo, "Closes #58, and fixes #58");
  expectRefusal(refused, "task-closed-elsewhere");
  expect(refused.errors[0].message).toContain("task/q3/2");

  for (const id of [60, 61]) {
    github.addIssue({ number: id, title: `[q3] ${id} - More`, labels: ["vinaya/tranche:q3"] });
  }
  const { number } = github.addPullRequest({
    body: [
      "<!-- VINAYA:CLOSES:START -->Closes #59<!-- VINAYA:CLOSES:END -->",
      "Fixes #58, fixes Acme/Shop#60, and closes: https://github.example/acme/shop/issues/61",
    ].join("\n"),
  });
  const { errors } = await judge(repo, undefined, { PR_NUMBER: `${number}` });
  expect(errors.map(({ message }) => /task\/\S+(?=\.)/.exec(message)[0])).toEqual([
    "task/q3/2",
    "task/q3/60",
    "task/q3/61",
  ]);

  const asked = github.requests.length;
  const flood = Array.from({ length: 201 }, (_, at) => `Closes #${1000 + at}`).join("\n");
  expectRefusal(await judge(repo, flood), "too-many-closed");
  expect(github.requests.length - asked).toBeLessThan(20);
});

test("with no branch checked out, it is the pull request's, and a null body closes nothing", async () => {
  const { repo, github } = await taskBranch();
  const { number } = github.addPullRequest({ head: "task/q3/2" });
  await repo.git("switch", "-q", "--detach");
  expectRefusal(await judge(repo, undefined, { PR_NUMBER: `${number}` }), "task-not-closed");
  expectWarnings(await repo.check("closes-n", onActions("push", { BRANCH: "task/q3/2" })), "pr-unknown");
});

test("a forge that fails is a refusal, unless there was nothing to ask", async () => {
  const { repo, github } = await taskBranch();
  github.fail({ status: 403 });
  expectQuietPass(await judge(repo, "See #58.", { BRANCH: "hotfix/x" }));
  expect(github.requests).toEqual([]);
  expectRefusal(await judge(repo, "Closes #58"), "forge-lookup-failed");
  const ordinary = await judge(repo, "Closes #59", { BRANCH: "hotfix/x" });
  expectRefusal(ordinary, "forge-lookup-failed");
  expect(ordinary.errors[0].message).toContain("Issue #59");
  expectQuietPass(await judge(await tempRepo(), "Closes #58"));
});

test("an ordinary pull request hears nothing from any of these checks", async () => {
  const { repo, github } = await taskBranch({ branch: "feature" });
  await repo.commit({ ".github/dependabot.yml": "version: 2\n" });
  const earlier = github.addPullRequest({ state: "merged" });
  const pulls = [
    { body: null, author: null },
    {
      body: `Closes #59, fixes #999 and fixes #${earlier.number}.\r\n\r\n## Test plan\r\n- [ ] Click around`,
    },
    { body: "Closes other/shop#58\nFixes https://github.example/other/shop/issues/58" },
    { body: "Bumps a.\n<details>\n<li>Fix <a href='x'>#58</a></li>\n</details>", author: "dependabot[bot]" },
  ];
  for (const pull of pulls) {
    const env = { PR_NUMBER: `${github.addPullRequest(pull).number}`, BRANCH: "feature" };
    const { by, checks, exitCode } = await repo.check("--all", "--diff-only", onActions("pull_request", env));
    expect([exitCode, checks.flatMap(({ errors }) => errors)]).toEqual([0, []]);
    for (const name of ["closes-n", "surface-scope", "test-plan", "evidence-fresh"])
      expect(by[name].status).toBe("pass");
    for (const name of ["principal-test-plan-wait", "review-gate", "pr-body-frozen"])
      expect(by[name]).toBeUndefined();
  }
});
