import { expect, test } from "vitest";
import { follow } from "../e2e/pull-requests.js";
import { BRIEF, briefWith, frozen, OBJECTIVES, WORKSPACE } from "../support/briefs.js";
import { startGitHub } from "../support/github/index.js";
import { tempRepo } from "../support/repo.js";

const PASSES = { exitCode: 0, status: "pass", errors: [] };
const BAD_TIER = briefWith({ "**Tier:** 1": "Tier: 2" });

/** A task branch whose Issue, number 31, has objectives but no brief yet. Ines is the principal. */
async function task({ branch = "task/issue-31", config = undefined } = {}) {
  const github = await startGitHub({ viewer: "ines" });
  github.setConfig({ principals: ["Ines"] });
  const issue = github.addIssue({ number: 31, body: `Jobs get lost.\n\n${OBJECTIVES}` });
  const repo = await tempRepo({ branch, config, origin: false, files: WORKSPACE });
  Object.assign(repo.env, github.env);
  return {
    github,
    issue,
    repo,
    post: (comment, author = "INES") => github.comment(31, author, comment),
    check: (body = "Closes #31", env = {}) => repo.check("brief-shape", { env: { PR_BODY: body, ...env } }),
  };
}

test.each(["task/issue-31", "task/spring/4"])(
  "on %s the frozen brief is graded, not the body",
  async (branch) => {
    const { post, check } = await task({ branch });
    post(frozen(BRIEF));
    expect(await check(BAD_TIER)).toMatchObject(PASSES);

    post(frozen(BAD_TIER, 2));
    const { exitCode, errors } = await check(BRIEF);
    expect(exitCode).toBe(1);
    expect(errors).toMatchObject([
      { code: "brief-tier", message: expect.stringContaining("v2 on Issue #31") },
    ]);
    expect(errors[0].agent_recovery_prompt).toContain("vinaya issue brief 31 --body-file");
  },
);

test("the forge is not asked about an empty body or another branch", async () => {
  const { github, check } = await task();
  expect(await check("")).toMatchObject(PASSES);
  expect(await check(BRIEF, { BRANCH: "fix/retry" })).toMatchObject(PASSES);
  expect(github.requests).toEqual([]);
});

test.each([
  ["Retries jobs. See #31.", "no closing reference"],
  ["`Closes #31`", "only in code"],
  ["```\nCloses #31\n```", "only in code"],
])("the body %j links no Issue", async (body, words) => {
  const { errors } = await (await task()).check(body);
  expect(errors).toMatchObject([{ code: "brief-unlinked", message: expect.stringContaining(words) }]);
  expect(errors[0].agent_recovery_prompt).toContain("Closes #31");
});

test("the hint for a missing brief, followed as written, clears it", async () => {
  const { repo, check } = await task();
  const { codes, errors } = await check();
  expect(codes).toEqual(["brief-not-frozen"]);

  repo.write({ "brief.md": `\uFEFF${BRIEF}\n \n`.replaceAll("\n", "\r\n") });
  await follow(repo, errors[0].agent_recovery_prompt);
  expect(await check()).toMatchObject(PASSES);
});

test("a brief that the forge gives back trimmed and with CRLF still has its hash", async () => {
  const { post, check } = await task();
  post(frozen(BRIEF).replaceAll("\n", "\r\n").trimEnd());
  expect(await check()).toMatchObject(PASSES);
});

test.each([
  ["another user", "olaf", "olaf is not a principal"],
  ["a deleted account", null, "deleted account"],
])("a brief by %s is not frozen, whatever the checkout says", async (_, author, words) => {
  const { post, check } = await task({ config: { principals: ["olaf"] } });
  post(frozen(BRIEF), author);
  expect(await check()).toMatchObject({
    exitCode: 1,
    errors: [{ code: "brief-not-frozen", message: expect.stringContaining(words) }],
  });
});

test("a brief that was edited, or quoted below other text, is not frozen", async () => {
  const { github, post, check } = await task();
  github.editComment(post(frozen(BAD_TIER)), frozen(BRIEF));
  post(`How about this?\n${frozen(BRIEF)}`);
  const { errors } = await check();
  expect(errors).toMatchObject([{ code: "brief-not-frozen", message: expect.stringContaining("edited") }]);
});

test("the highest version is in force, and of equal ones the newest", async () => {
  const { post, check } = await task();
  post(frozen(BAD_TIER, 10));
  post(frozen(BRIEF, 10));
  post(frozen(BAD_TIER, 9));
  post(frozen(BAD_TIER, 11), "olaf");
  expect(await check()).toMatchObject(PASSES);
});

test("a wrong hash fails with no return to an older brief, and the hint clears it", async () => {
  const { repo, post, check } = await task();
  const revised = briefWith({ "five tries": "five  tries" });
  post(frozen(BRIEF));
  post(frozen(BRIEF, 2).replace(BRIEF, revised));
  const { codes, errors } = await check();
  expect(codes).toEqual(["brief-hash-mismatch"]);

  repo.write({ "brief.md": revised });
  await follow(repo, errors[0].agent_recovery_prompt);
  expect(await check()).toMatchObject(PASSES);
});

test.each([
  ["no closing reference", { "Closes #31": "" }, "brief-closes", "no closing reference"],
  ["a closing reference in code", { "Closes #31": "`Closes #31`" }, "brief-closes", "only in code"],
  ["no Objectives", { [OBJECTIVES]: "" }, "brief-objectives", "no Objectives"],
])("a frozen brief fails with %s", async (_, edits, code, words) => {
  const { post, check } = await task();
  post(frozen(briefWith(edits)));
  expect((await check()).errors).toMatchObject([{ code, message: expect.stringContaining(words) }]);
});

test.each([
  ["one word differs", OBJECTIVES.replace("five", "six"), "O2"],
  ["the Issue has one more", `${OBJECTIVES}O3. Each drop is logged.`, "O3"],
])("the Objectives fail when %s", async (_, body, id) => {
  const { issue, post, check } = await task();
  post(frozen(BRIEF));
  issue.body = body;
  expect((await check()).errors).toMatchObject([
    { code: "brief-objectives-differ", message: expect.stringContaining(`Issue's in ${id}.`) },
  ]);
});

test.each([null, "## Objectives\nMake it better."])(
  "an Issue with the body %j binds no Objectives",
  async (body) => {
    const { issue, post, check } = await task();
    post(frozen(briefWith({ [OBJECTIVES]: "" })));
    issue.body = body;
    expect(await check()).toMatchObject(PASSES);
  },
);

test.each([
  [32, []],
  [31, ["brief-objectives"]],
])("with the Objectives rule starting at Issue %d, Issue 31 gets %j", async (objectivesSinceIssue, codes) => {
  const { post, check } = await task({ config: { gateCutovers: { objectivesSinceIssue } } });
  post(frozen(briefWith({ [OBJECTIVES]: "" })));
  expect((await check()).codes).toEqual(codes);
});

test("when the Issue does not exist, the body is graded", async () => {
  const { check } = await task();
  expect(await check(briefWith({ "#31": "#77", five: "six" }))).toMatchObject(PASSES);
  expect((await check(BAD_TIER.replace("#31", "#77"))).codes).toEqual(["brief-tier"]);
});

test("with no principals on the default branch, no brief is trusted", async () => {
  const { github, post, check } = await task({ config: { principals: ["ines"] } });
  github.setConfig({ principals: [] });
  post(frozen(BRIEF));
  expect(await check()).toMatchObject({ exitCode: 1, codes: ["brief-no-principals"] });
});

test.each([
  ["issues/get", "Issue #31"],
  ["issues/list-comments", "the comments on Issue #31"],
  ["repos/get-content", "the principals"],
])("a failure of %s fails the check and names the fetch", async (on, what) => {
  const { github, post, check } = await task();
  post(frozen(BRIEF));
  github.fail({ on, status: 403 });
  expect(await check()).toMatchObject({
    exitCode: 1,
    status: "fail",
    errors: [{ code: "brief-fetch-failed", message: expect.stringContaining(`Could not fetch ${what}`) }],
  });
});

test("a task branch fails in a repository with no forge", async () => {
  const repo = await tempRepo({ branch: "task/issue-31" });
  expect(await repo.check("brief-shape", { env: { PR_BODY: BRIEF } })).toMatchObject({
    exitCode: 1,
    codes: ["brief-fetch-failed"],
  });
});
