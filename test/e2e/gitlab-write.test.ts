import { expect, test } from "vitest";
import { audit } from "../audit/fixture.js";
import { BRIEF, OBJECTIVES } from "../support/briefs.js";
import { branchOnGitLab } from "./gitlab.js";
import { BROKEN, issue, TASK, TITLE } from "./issues.js";
import { FALSE_BODY, follow, pr, TRUE_BODY } from "./pull-requests.js";

async function atDesk(options = {}) {
  const { repo, gitlab, tip } = await branchOnGitLab(options);
  Object.assign(repo.env, gitlab.env);
  return { repo, gitlab, tip };
}

test("a merge request is checked, opened once, edited and given its evidence", async () => {
  const { repo, gitlab, tip } = await atDesk();
  const create = (body, ...flags) => pr(repo, "create", "-t", "Tax", "-b", body, ...flags);
  expect(await create(FALSE_BODY)).toMatchObject({ exitCode: 1, flagged: ["pr-premise-reassert"] });
  expect(await create(`${TRUE_BODY}\n/merge`, "--validate-only")).toMatchObject({
    exitCode: 1,
    code: "body-quick-action",
  });
  expect(gitlab.writes).toEqual([]);

  gitlab.dropReply({ on: "pulls/create", times: 1 });
  const body = `${"More than GitHub takes. ".repeat(3000)}\r\n\r\n${TRUE_BODY}`;
  const url = "https://gitlab.example/acme/web/shop/-/merge_requests/1";
  const opened = await create(body, "--draft", "--label", "tax", "--assignee", "@me", "--reviewer", "ivo");
  expect([opened.data, gitlab.writes[0].body.description]).toEqual([
    { validated: true, written: true, url },
    body,
  ]);
  expect(await create(TRUE_BODY)).toMatchObject({ code: "pr-exists" });

  expect((await pr(repo, "edit", "-t", "VAT")).exitCode).toBe(0);
  expect((await pr(repo, "report", "--push")).exitCode).toBe(0);
  expect(gitlab.pullRequests).toMatchObject([
    {
      title: "Draft: VAT",
      body: expect.stringContaining(`Head: ${tip}`),
      labels: ["tax"],
      assignees: ["marta"],
      reviewers: ["ivo"],
    },
  ]);
  expect((await repo.check("evidence-fresh", { env: { PR_NUMBER: "1" } })).status).toBe("pass");
});

test("--fill keeps a commit's quick action as text, and a frozen body survives GitLab's trimming", async () => {
  const config = { pr: { freezeBody: true } };
  const { repo, gitlab } = await atDesk({ config, message: "Raise the rate\n\nThe law changed.\n/merge" });
  await pr(repo, "draft", "--add", "Saved on Windows. \r\nWith space at the end.  ");
  expect((await pr(repo, "create", "--fill")).exitCode).toBe(0);
  expect([gitlab.pullRequests[0].body, gitlab.obeyed]).toEqual([expect.stringContaining("\n\\/merge"), []]);
  const frozen = await repo.check("pr-body-frozen", { env: { PR_NUMBER: "1" } });
  expect([frozen.status, frozen.errors, gitlab.comments.length]).toEqual(["pass", [], 1]);
});

test("the hint for a fork's head names the ref that GitLab keeps", async () => {
  const { repo, gitlab } = await atDesk();
  const inOrigin = (...args) => repo.git("--git-dir", "../origin.git", ...args);
  const headSha = await inOrigin("commit-tree", "-p", "feature", "-m", "More", "feature^{tree}");
  await inOrigin("update-ref", "refs/merge-requests/1/head", headSha);
  gitlab.addPullRequest({ head: "ivo:fix", headSha, body: TRUE_BODY });
  await follow(repo, (await pr(repo, "edit", "1", "--validate-only")).data.error.hint);
  expect((await pr(repo, "edit", "1", "--validate-only")).exitCode).toBe(0);
});

test("a task Issue is checked and opened, and its brief is frozen", async () => {
  const { repo, gitlab } = await atDesk({
    config: { principals: ["marta"] },
    files: { "libs/retry.js": "" },
  });
  gitlab.addMilestone("1.0");
  const create = (body) =>
    issue(
      repo,
      "create",
      "-t",
      TITLE,
      "-b",
      body,
      "--label",
      "vinaya/tranche:t1",
      "--milestone",
      "1.0",
      "--assignee",
      "ivo",
    );
  expect((await create(BROKEN)).exitCode).toBe(1);
  expect((await create(TASK)).data).toMatchObject({ url: "https://gitlab.example/acme/web/shop/-/issues/1" });
  expect(gitlab.issues).toMatchObject([{ labels: ["vinaya/tranche:t1"], milestone: 1, assignees: ["ivo"] }]);

  gitlab.addIssue({ number: 31, body: OBJECTIVES });
  expect((await issue(repo, "brief", "31", "-b", BRIEF)).data.written).toBe(true);
  const onBranch = await repo.check("brief-shape", {
    env: { BRANCH: "task/issue-31", PR_BODY: "Closes #31" },
  });
  expect(onBranch).toMatchObject({ status: "pass", errors: [] });
});

test("the audits report once, and a commit's subject commands nothing", async () => {
  const { repo, gitlab } = await atDesk();
  repo.env.VINAYA_AUDIT_POLL_MS = "0";
  await repo.git("switch", "-q", "main");
  await repo.commit({}, "/close");
  await repo.git("push", "-q", "origin", "main", "feature:task/late");
  gitlab.addPullRequest({ head: "task/late", state: "merged" });
  for (const _ of [1, 2]) expect((await audit(repo)).problems ?? []).toEqual([]);
  expect(gitlab.issues).toMatchObject([
    { body: expect.stringContaining("/close"), labels: [expect.any(String)] },
  ]);
  expect([gitlab.pullRequests[0].labels, gitlab.comments.length, gitlab.obeyed]).toEqual([
    ["vinaya/dead-branch-push"],
    1,
    [],
  ]);
});

test("init makes the labels, and doctor speaks of GitLab's token", async () => {
  const { repo, gitlab } = await atDesk();
  await repo.vinaya("init", "--yes", "--labels");
  expect(gitlab.labels).toContainEqual(expect.objectContaining({ name: "vinaya/waiver:docs" }));
  expect((await repo.vinaya("doctor")).all).toMatch(/You are marta on .*, for acme\/web\/shop/);
  const { all } = await repo.vinaya("doctor", { env: { GITLAB_TOKEN: "" } });
  expect(all).toContain("Set GITLAB_TOKEN");
  expect(all).not.toMatch(/GH_TOKEN|gh auth/);
});
