import { describe, expect, test } from "vitest";
import { answer, FORGES, problem } from "../forge/connect.js";
import { emptyRepo } from "../support/repo.js";
import { importGraph, recalled } from "./graph.js";

const day = (n) => `2024-03-${String(n).padStart(2, "0")}T00:00:00Z`;
const body = (text) =>
  `Summary of apples.\r\n\r\n## Memory\r\n\r\n### Decision\r\n\r\n${text}\r\n\r\nDecision: ${text}`;

describe.each(FORGES)("on $kind", ({ start, connect, tokenVariable }) => {
  test("merged pull requests come by merge date, with no more pages read than that takes", async () => {
    const { server, forge } = await connect({ pageSize: 2 });
    for (const n of [1, 9, 8, 2, 3, 4, 5, 7]) server.addPullRequest({ state: "merged", endedAt: day(n) });
    for (const at of [0, 3]) server.pullRequests[at].updatedAt = day(20 + at);
    server.addPullRequest();
    const numbers = async (limit) =>
      (await answer(forge.mergedPullRequests(limit))).map(({ number }) => number);
    expect(await numbers(2)).toEqual([2, 3]);
    expect(server.requests).toHaveLength(2);
    server.addPullRequest({ state: "closed", endedAt: day(28) });
    expect(await numbers(50)).toEqual([2, 3, 8, 7, 6, 5, 4, 1]);
    server.fail({ status: 200, body: [{}] });
    expect((await problem(forge.mergedPullRequests(2))).code).toBe("forge-unreachable");
  });

  test("recall shows their sections, hides the superseded, and does without a forge", async () => {
    const [repo, server] = await Promise.all([emptyRepo(), start()]);
    Object.assign(repo.env, server.env);
    await importGraph(repo, ["Move on (#2)\n\nSupersedes: PR #1\nSupersedes: PR #2"]);
    server.addPullRequest({ state: "merged", endedAt: day(1), title: "Old", body: body("Poll") });
    server.addPullRequest({ state: "merged", endedAt: day(2), title: "New", body: body("Push") });
    server.addPullRequest({
      state: "merged",
      endedAt: day(3),
      title: "Plain",
      body: "## Memory\n\n### Decision\n<!-- Why? -->",
    });
    server.addPullRequest({ title: "Open", body: body("Wait") });

    const { all } = await repo.vinaya("memory", "recall", "--no-commit");
    expect(all).toBe("## Pull requests\n### #2  2024-03-02  New\n  ### Decision\n  Push");
    expect(await recalled(repo, "--history", "--match", "poll|apples")).toMatchObject({
      prs: [{ number: 1, title: "Old", mergedAt: day(1), memory: "### Decision\n\nPoll", superseded: true }],
      prsSkipped: false,
    });
    expect((await recalled(repo, "--history", "--limit", "2")).prs).toMatchObject([{ number: 2 }]);

    const asked = server.requests.length;
    expect(await recalled(repo, "--path", ".")).toMatchObject({ prs: [], prsSkipped: false });
    expect(await recalled(repo, { env: { [tokenVariable]: "" } })).toMatchObject({
      prs: [],
      prsSkipped: true,
    });
    expect(server.requests).toHaveLength(asked);
    server.fail({ status: 401 });
    const denied = await repo.vinaya("memory", "recall");
    expect([denied.exitCode, denied.stderr]).toEqual([
      0,
      expect.stringContaining("Pull requests are skipped."),
    ]);
  });
});
