// What only GitLab does.
import { describe, expect, test } from "vitest";
import { JOB_TOKEN, startGitLab } from "../support/gitlab/index.js";
import { answer, clientOf, GITLAB, problem } from "./connect.js";

const { connect } = GITLAB;
const nothing = { labels: [], assignees: [], reviewers: [] };

test("an Issue and a merge request with one number stay apart", async () => {
  const { server, forge } = await connect({ repo: "acme/web.apps/shop.js" });
  server.addIssue({ title: "Issue" });
  server.addPullRequest({ title: "Request" });
  server.label({ on: "issue", number: 1 }, "marta", "bug");
  for (const on of ["issue", "pull"]) await answer(forge.postComment({ on, number: 1 }, on));
  const asked = [forge.issue(1), forge.issueComments(1), forge.pullRequest(1), forge.pullRequestComments(1)];
  expect(await Promise.all([...asked, forge.labelActor(1, "bug")].map(answer))).toMatchObject([
    { title: "Issue" },
    [{ body: "issue" }],
    { title: "Request" },
    [{ body: "pull" }],
    undefined,
  ]);
});

test("system notes and notes on the diff are no comments", async () => {
  const { server, forge } = await connect();
  server.addPullRequest();
  for (const kind of ["system", "diff"]) server.otherNote(1, "marta", "VERDICT: APPROVE", kind);
  server.comment(1, "ivo", "Hello");
  expect(await answer(forge.pullRequestComments(1))).toMatchObject([{ body: "Hello" }]);
});

test("a label that only differs in case does not borrow the other's actor", async () => {
  const { server, forge } = await connect();
  server.addPullRequest();
  server.label(1, "ivo", "Waiver");
  server.label(1, "marta", "waiver");
  server.unlabel(1, "marta", "waiver");
  server.label(1, "marta", "deleted");
  server.labels.pop();
  expect(await answer(forge.labelActor(1, "waiver"))).toBe("ivo");
  expect(await answer(forge.labelActor(1, "deleted"))).toBeUndefined();
});

test("labels have a case and no comma, and may be named like a filter", async () => {
  const { server, forge } = await connect();
  for (const labels of [["None"], [], ["Task"]]) server.addIssue({ labels });
  server.addPullRequest();
  expect(await answer(forge.issuesLabelled("None"))).toMatchObject([{ number: 1 }]);
  expect(await answer(forge.issuesLabelled("task"))).toEqual([]);
  expect((await problem(forge.attach(1, { ...nothing, labels: ["a,b"] }))).message).toContain("no comma");
  expect(server.writes).toEqual([]);
});

test("a title with a draft's mark gets no second one", async () => {
  const { server, forge } = await connect();
  server.addPullRequest({ title: "[Draft] (draft) Tax", draft: true });
  expect(await answer(forge.pullRequest(1))).toMatchObject({ title: "Tax", draft: true });
  await answer(forge.updatePullRequest(1, { title: "draft: VAT" }));
  expect(server.pullRequests[0].title).toBe("Draft: VAT");
});

describe("a diff that is not whole is a failure", () => {
  test("cut at the server's own limit", async () => {
    const { server, forge } = await connect();
    server.mostFiles = 1000;
    server.addPullRequest({ files: Array.from({ length: 1001 }, (_, n) => `f${n}`) });
    server.addPullRequest({ files: [] });
    expect((await problem(forge.pullRequestFiles(1))).message).toContain("only 1000 of its 1000+");
    expect(await answer(forge.pullRequestFiles(2))).toEqual([]);
  });

  test("shorter than its count, or not worked out yet", async () => {
    const { server, forge } = await connect();
    server.addPullRequest({ files: ["a"] });
    const sent = await (await fetch(`${GITLAB.listUrl(server)}/1`)).json();
    server.fail({ on: "pulls/list-files", status: 200, body: [] });
    expect((await problem(forge.pullRequestFiles(1))).code).toBe("forge-truncated");
    server.fail({ on: "pulls/get", status: 200, body: { ...sent, changes_count: null, diff_refs: null } });
    expect((await problem(clientOf(server).pullRequestFiles(1))).message).toContain(
      "not worked out its diff",
    );
  });
});

test("pages are followed when a proxy takes the Link header away", async () => {
  const { server, forge } = await connect({ pageSize: 1 });
  for (const head of "ab") server.addPullRequest({ head });
  server.fail({ status: 200, body: [], headers: { "x-next-page": "2" }, times: 1 });
  expect(await answer(forge.openPullRequests())).toMatchObject([{ number: 1 }]);
});

test("what GitLab leaves out without a word is reported", async () => {
  const { server, forge } = await connect();
  const pull = server.addPullRequest({ reviewers: ["bo"] });
  server.addIssue({ labels: ["todo"] });
  const said = async (asked) => (await problem(asked)).message;
  server.free = true;
  expect(await said(forge.attach(1, { ...nothing, reviewers: ["ivo"] }))).toContain("ask ivo to review !1");
  expect(await said(forge.attach(1, { ...nothing, reviewers: ["acme/tax"] }))).toContain("no user acme/tax");
  expect(await said(forge.updateIssue(1, { milestone: 9 }))).toContain("the milestone of #1");
  server.dropReply({ on: "pulls/update", times: 1 });
  await answer(forge.attach(1, { ...nothing, assignees: ["IVO"] }));
  server.dropsLabels = true;
  expect(await said(forge.attach(1, { ...nothing, labels: ["bug"] }))).toContain("label !1 with bug");
  expect(await said(forge.updateIssue(1, { removeLabels: ["todo"] }))).toContain("the labels of #1");
  expect(pull).toMatchObject({ reviewers: ["bo"], assignees: ["ivo"], labels: [] });
});

test.each([
  [{ status: 403, body: { error: "insufficient_scope" } }, "the scope api"],
  [{ status: 403 }, "the role Developer"],
  [{ status: 301, headers: { location: "/elsewhere" } }, "Set GITLAB_API_URL"],
])("a write that meets %j is told of %s", async (fault, cure) => {
  const { server, forge } = await connect();
  server.fail(fault);
  expect((await problem(forge.updatePullRequest(1, { body: "New" }))).hint).toContain(cure);
});

test("a project that moved is read, and a write says to use its new path", async () => {
  const server = await startGitLab();
  server.formerPaths.push("old/shop");
  server.addPullRequest();
  const forge = clientOf(server, { env: { VINAYA_REPO: "old/shop" } });
  expect(await answer(forge.openPullRequestFor("feature"))).toMatchObject({ number: 1 });
  expect((await problem(forge.updatePullRequest(1, { body: "New" }))).hint).toContain("old/shop has moved");
});

test("a commit that the project lacks is not one without a merge request", async () => {
  const { server, forge } = await connect();
  server.fail({ status: 404, times: 1 });
  expect((await problem(forge.pullRequestsOfCommit("a".repeat(40)))).hint).toContain("has been pushed");
});

describe("a job's token", () => {
  async function inJob() {
    const server = await startGitLab({ private: true });
    server.addPullRequest();
    return { server, forge: clientOf(server, { env: { ...server.pipeline(1), GITLAB_TOKEN: undefined } }) };
  }

  test("reads a merge request, and for the rest names the cure", async () => {
    const { server, forge } = await inJob();
    expect(await answer(forge.pullRequest(1))).toMatchObject({ number: 1 });
    expect(await answer(forge.pullRequestComments(1))).toEqual([]);
    server.fail({ on: "issues/get", status: 404 });
    const thread = { on: "pull", number: 1 };
    const asked = [
      forge.issue(1),
      forge.labelActor(1, "a"),
      forge.principals(),
      forge.postComment(thread, "Hi"),
    ];
    for (const denied of await Promise.all(asked.map(problem))) {
      expect(denied).toMatchObject({
        code: "forge-denied",
        hint: expect.stringMatching(/^CI_JOB_TOKEN can read.*Set GITLAB_TOKEN.*CI\/CD variable/),
      });
    }
  });

  test("stays behind on a redirect, although it has a header of its own", async () => {
    const [{ server, forge }, other] = [await inJob(), await startGitLab()];
    server.fail({ status: 302, headers: { location: GITLAB.listUrl(other) } });
    await answer(forge.openPullRequests());
    expect([server.requests, other.requests]).toMatchObject([[{ token: JOB_TOKEN }], [{ token: undefined }]]);
  });
});
