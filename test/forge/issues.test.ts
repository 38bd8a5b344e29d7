import { describe, expect, test } from "vitest";
import { answer, clientOf, FORGES, problem } from "./connect.js";

describe.each(FORGES)("on $kind", ({ kind, connect, sent }) => {
  const request = { title: "Refunds", body: "Line\r\n", labels: ["task"], assignees: [] };
  const numbers = (list) => list.map(({ number }) => number);
  const LOSSES = ["dropReply", "failAfter", "hangAfter"];

  test("the client is a plain value that says which forge it is", async () => {
    const { server, forge } = await connect();
    expect(await Promise.resolve(forge)).toBe(forge);
    expect(await answer(forge.identity())).toMatchObject({ kind, repo: "acme/shop" });
    expect(await forge.kind()).toBe(kind);
    expect(server.requests).toEqual([]);
  });

  describe("pull requests that have ended", () => {
    test("a branch's newest one costs one request, whatever its state", async () => {
      const { server, forge } = await connect();
      server.addPullRequest({ head: "task/a", state: "merged", endedAt: "2024-03-01T10:00:00Z" });
      server.addPullRequest({
        head: "task/a",
        state: "closed",
        endedAt: "2024-03-05T10:00:00Z",
        author: null,
      });
      server.addPullRequest({ head: "eve:task/a" });
      expect(await answer(forge.newestPullRequestFor("task/a"))).toMatchObject({
        number: 2,
        state: "closed",
        endedAt: "2024-03-05T10:00:00Z",
        author: undefined,
      });
      expect(server.requests).toHaveLength(1);
      expect(await answer(forge.newestPullRequestFor("task/b"))).toBeUndefined();
      expect((await answer(forge.pullRequest(3))).endedAt).toBeUndefined();
    });

    test("a commit's link is asked for anew each time", async () => {
      const { server, forge } = await connect();
      const commit = "a".repeat(40);
      server.linkCommit(commit, server.addPullRequest({ state: "merged" }).number, { fromAsk: 2 });
      expect(await answer(forge.pullRequestsOfCommit(commit))).toEqual([]);
      expect(await answer(forge.pullRequestsOfCommit(commit))).toMatchObject([
        { number: 1, state: "merged" },
      ]);
      server.fail({ status: 409 });
      expect((await problem(forge.pullRequestsOfCommit(commit))).code).toBe("forge-unreachable");
    });
  });

  describe("lists", () => {
    test("by label: every page and state, newest first, and no pull request", async () => {
      const { server, forge } = await connect({ pageSize: 2 });
      const milestone = server.addMilestone("1.0").number;
      server.addIssue({ labels: ["task"], state: "closed", author: null, milestone });
      server.addIssue({ labels: ["bug"] });
      server.addPullRequest({ labels: ["task"] });
      server.addIssue({ number: 4, labels: ["task"] });
      const found = await answer(forge.issuesLabelled("task"));
      expect(found).toMatchObject([
        { number: 4 },
        { number: 1, state: "closed", body: "", milestone: "1.0" },
      ]);
    });

    test("the token's own", async () => {
      const { server, forge } = await connect();
      for (const given of [{ state: "closed" }, { author: "eve" }, {}]) server.addIssue(given);
      server.addPullRequest();
      expect(numbers(await answer(forge.ownIssues()))).toEqual([3, 1]);
    });

    test("open milestones", async () => {
      const { server, forge } = await connect();
      server.addMilestone("0.9", { state: "closed" });
      server.addMilestone("1.0");
      expect(await answer(forge.openMilestones())).toEqual([{ id: 2, title: "1.0", description: "" }]);
    });
  });

  describe("createIssue", () => {
    test("sends the bytes it was given, and shows labels that were dropped", async () => {
      const { server, forge } = await connect();
      const milestone = server.addMilestone("1.0").number;
      expect(await answer(forge.issuesLabelled("task"))).toEqual([]);
      const made = await answer(forge.createIssue({ ...request, milestone }));
      expect(made).toMatchObject({
        labels: ["task"],
        milestone: "1.0",
        url: expect.stringMatching(/issues\/1$/),
      });
      expect(server.writes.map(sent)).toEqual([request.body]);
      expect(await answer(forge.issuesLabelled("task"))).toEqual([made]);
      server.outsiders.push("nobody");
      server.dropsLabels = true;
      expect((await answer(forge.createIssue(request))).labels).toEqual([]);
      expect((await problem(forge.createIssue({ ...request, assignees: ["nobody"] }))).code).toBe(
        "forge-rejected",
      );
    });

    test.each(LOSSES)("finds its Issue after %s, though the clocks differ", async (loss) => {
      const { server } = await connect({ actions: kind === "github" });
      server.clockAheadMs = -3_600_000;
      server[loss]({ on: "issues/create" });
      const made = await answer(clientOf(server, { timeLimitMs: 1500 }).createIssue(request));
      expect([made.number, server.writes.length]).toEqual([1, 1]);
    });

    test("takes neither an older twin nor someone else's for a write that failed", async () => {
      const { server, forge } = await connect();
      server.clockAheadMs = 3_600_000;
      server.addIssue({ ...request, createdAt: new Date(Date.now() + 600_000).toISOString() });
      server.fail({ on: "issues/create", status: 502 });
      server.meanwhile({ on: "issues/list-for-repo" }, () => {
        server.addIssue({ ...request, author: "eve", createdAt: server.stamp() });
        server.addIssue({ ...request, body: "Other", createdAt: server.stamp() });
      });
      const failed = await problem(forge.createIssue(request));
      expect(failed).toMatchObject({
        code: "forge-unreachable",
        hint: expect.stringContaining("gone through"),
      });
      expect(server.writes).toHaveLength(1);
    });

    test.each([403, 429])("waits out a rate limit that comes as %i", async (status) => {
      const { server, forge } = await connect();
      server.fail({ status, headers: { "retry-after": "1" }, times: 1 });
      await answer(forge.createIssue(request));
      server.fail({ status, headers: { "retry-after": "600" } });
      expect((await problem(forge.createIssue(request))).code).toBe("forge-rate-limited");
      expect(server.issues).toHaveLength(1);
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

    test.each([false, true])(
      "makes each change once, and keeps the rest (replies lost: %s)",
      async (lost) => {
        const { server, forge } = await connect();
        const writes =
          kind === "github" ? ["update", "add-labels", "remove-label", "add-assignees"] : ["update"];
        server.addMilestone("1.0");
        const live = server.addIssue({ title: "Refunds", labels: ["vinaya/todo", "bug"], assignees: ["bo"] });
        for (const write of lost ? writes : []) server.dropReply({ on: `issues/${write}` });
        const expected = {
          title: "Refunds",
          body: "New",
          state: "closed",
          labels: ["bug", "done"],
          milestone: "1.0",
        };
        expect(await answer(forge.updateIssue(1, edit))).toMatchObject(expected);
        expect(await answer(forge.updateIssue(1, edit))).toMatchObject(expected);
        expect(live.assignees).toEqual(["bo", "ann"]);
        expect(server.writes.map(({ operation }) => operation)).toEqual(
          writes.map((write) => `issues/${write}`),
        );
        expect(await answer(forge.updateIssue(1, { state: "open" }))).toMatchObject({ state: "open" });
      },
    );

    test("fails when nothing was changed, and leaves a pull request alone", async () => {
      const { server, forge } = await connect();
      server.addIssue();
      server.addPullRequest({ number: 2 });
      server.fail({ on: "issues/update", status: 500 });
      expect((await problem(forge.updateIssue(1, edit))).code).toBe("forge-unreachable");
      expect((await problem(forge.updateIssue(2, edit))).message).toBe("#2 is no Issue of acme/shop.");
      expect(server.writes).toHaveLength(1);
    });
  });
});
