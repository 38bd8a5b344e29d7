import { describe, expect, test } from "vitest";
import { answer, clientOf, connect, problem } from "./connect.js";

const request = { title: "Refunds", body: "Line\r\n", labels: ["task"], assignees: [] };
const numbers = (list) => list.map(({ number }) => number);
const LOSSES = ["dropReply", "failAfter", "hangAfter"];

test("the client is a plain value that says which forge it is", async () => {
  const { github, forge } = await connect();
  expect(await Promise.resolve(forge)).toBe(forge);
  expect(await answer(forge.identity())).toMatchObject({ kind: "github", repo: "acme/shop" });
  expect(github.requests).toEqual([]);
});

describe("pull requests that have ended", () => {
  test("a branch's newest one costs one request, whatever its state", async () => {
    const { github, forge } = await connect();
    github.addPullRequest({ head: "task/a", state: "merged", endedAt: "2024-03-01T10:00:00Z" });
    github.addPullRequest({ head: "task/a", state: "closed", endedAt: "2024-03-05T10:00:00Z", author: null });
    github.addPullRequest({ head: "eve:task/a" });
    expect(await answer(forge.newestPullRequestFor("task/a"))).toMatchObject({
      number: 2,
      state: "closed",
      endedAt: "2024-03-05T10:00:00Z",
      author: undefined,
    });
    expect(github.requests).toHaveLength(1);
    expect(await answer(forge.newestPullRequestFor("task/b"))).toBeUndefined();
    expect((await answer(forge.pullRequest(3))).endedAt).toBeUndefined();
  });

  test("a commit's link is asked for anew each time", async () => {
    const { github, forge } = await connect();
    const commit = "a".repeat(40);
    github.linkCommit(commit, github.addPullRequest({ state: "merged" }).number, { fromAsk: 2 });
    expect(await answer(forge.pullRequestsOfCommit(commit))).toEqual([]);
    expect(await answer(forge.pullRequestsOfCommit(commit))).toMatchObject([{ number: 1, state: "merged" }]);
    github.fail({ status: 409 });
    expect((await problem(forge.pullRequestsOfCommit(commit))).code).toBe("forge-unreachable");
  });
});

describe("lists", () => {
  test("by label: every page and state, newest first, and no pull request", async () => {
    const { github, forge } = await connect({ pageSize: 2 });
    const milestone = github.addMilestone("1.0").number;
    github.addIssue({ labels: ["Task"], state: "closed", author: null, milestone });
    github.addIssue({ labels: ["a, b"] });
    github.addPullRequest({ labels: ["task"] });
    github.addIssue({ labels: ["task"] });
    const found = await answer(forge.issuesLabelled("task"));
    expect(found).toMatchObject([{ number: 4 }, { number: 1, state: "closed", body: "", milestone: "1.0" }]);
    expect(numbers(await answer(forge.issuesLabelled("a, b")))).toEqual([2]);
  });

  test.each([{}, { actions: true }, { viewer: "shop-app[bot]" }])(
    "the token's own, for %o",
    async (token) => {
      const { github, forge } = await connect(token);
      github.addIssue({ state: "closed" });
      github.addIssue({ author: "eve" });
      github.addPullRequest();
      github.addIssue();
      expect(numbers(await answer(forge.ownIssues()))).toEqual([4, 1]);
    },
  );

  test("open milestones", async () => {
    const { github, forge } = await connect();
    github.addMilestone("0.9", { state: "closed" });
    github.addMilestone("1.0");
    expect(await answer(forge.openMilestones())).toEqual([{ id: 2, title: "1.0", description: "" }]);
  });
});

describe("createIssue", () => {
  test("sends the bytes it was given, and shows labels that were dropped", async () => {
    const { github, forge } = await connect();
    const milestone = github.addMilestone("1.0").number;
    expect(await answer(forge.issuesLabelled("task"))).toEqual([]);
    const made = await answer(forge.createIssue({ ...request, milestone }));
    expect(made).toMatchObject({
      labels: ["task"],
      milestone: "1.0",
      url: expect.stringMatching(/issues\/1$/),
    });
    expect(github.writes.map(({ body }) => body)).toEqual([{ ...request, milestone }]);
    expect(await answer(forge.issuesLabelled("task"))).toEqual([made]);
    github.dropsLabels = true;
    expect((await answer(forge.createIssue(request))).labels).toEqual([]);
    expect((await problem(forge.createIssue({ ...request, milestone: 9 }))).code).toBe("forge-rejected");
  });

  test.each(LOSSES)("finds its Issue after %s, though the clocks differ", async (loss) => {
    const { github } = await connect({ actions: true });
    github.clockAheadMs = -3_600_000;
    github[loss]({ on: "issues/create" });
    const made = await answer(clientOf(github, { timeLimitMs: 1500 }).createIssue(request));
    expect([made.number, github.writes.length]).toEqual([1, 1]);
  });

  test("takes neither an older twin nor someone else's for a write that failed", async () => {
    const { github, forge } = await connect();
    github.clockAheadMs = 3_600_000;
    github.addIssue({ ...request, createdAt: new Date(Date.now() + 600_000).toISOString() });
    github.fail({ on: "issues/create", status: 502 });
    github.meanwhile({ on: "issues/list-for-repo" }, () => {
      github.addIssue({ ...request, author: "eve", createdAt: github.stamp() });
      github.addIssue({ ...request, body: "Other", createdAt: github.stamp() });
    });
    const failed = await problem(forge.createIssue(request));
    expect(failed).toMatchObject({
      code: "forge-unreachable",
      hint: expect.stringContaining("gone through"),
    });
    expect(github.writes).toHaveLength(1);
  });

  test.each([403, 429])("waits out a rate limit that comes as %i", async (status) => {
    const { github, forge } = await connect();
    github.fail({ status, headers: { "retry-after": "1" }, times: 1 });
    await answer(forge.createIssue(request));
    github.fail({ status, headers: { "retry-after": "600" } });
    expect((await problem(forge.createIssue(request))).code).toBe("forge-rate-limited");
    expect(github.issues).toHaveLength(1);
  });
});

describe("updateIssue", () => {
  const edit = {
    body: "New",
    state: "closed" as const,
    milestone: 1,
    addLabels: ["done"],
    removeLabels: ["vinaya/todo", "absent"],
    addAssignees: ["ann"],
  };
  const WRITES = ["issues/update", "issues/add-labels", "issues/remove-label", "issues/add-assignees"];

  test.each([false, true])("makes each change once, and keeps the rest (replies lost: %s)", async (lost) => {
    const { github, forge } = await connect();
    github.addMilestone("1.0");
    const stored = github.addIssue({ title: "Refunds", labels: ["vinaya/todo", "bug"], assignees: ["bo"] });
    for (const on of lost ? WRITES : []) github.dropReply({ on });
    const expected = {
      title: "Refunds",
      body: "New",
      state: "closed",
      labels: ["bug", "done"],
      milestone: "1.0",
    };
    expect(await answer(forge.updateIssue(1, edit))).toMatchObject(expected);
    expect(await answer(forge.updateIssue(1, edit))).toMatchObject(expected);
    expect(stored.assignees).toEqual(["bo", "ann"]);
    expect(github.writes.map(({ operation }) => operation)).toEqual(WRITES);
  });

  test("fails when nothing was changed, and leaves a pull request alone", async () => {
    const { github, forge } = await connect();
    github.addIssue();
    github.addPullRequest();
    github.fail({ on: "issues/update", status: 500 });
    expect((await problem(forge.updateIssue(1, edit))).code).toBe("forge-unreachable");
    expect((await problem(forge.updateIssue(2, edit))).message).toBe("#2 is no Issue of acme/shop.");
    expect(github.writes).toHaveLength(1);
  });
});
