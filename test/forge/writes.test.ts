import { describe, expect, test } from "vitest";
import { answer, connect, problem } from "./connect.js";

const request = { title: "Tax", body: "\uFEFFé\r\n", base: "main", head: "feature", draft: false };
const nothing = { labels: [], assignees: [], reviewers: [] };
const label = { name: "vinaya/waiver:docs", color: "d4c5f9", description: "Waives the docs" };

async function pushed() {
  const connected = await connect();
  connected.github.setBranch("main", "a".repeat(40));
  connected.github.setBranch("feature", "b".repeat(40));
  return connected;
}

describe("creating a pull request", () => {
  test("sends the text as given, and later reads see it", async () => {
    const { github, forge } = await pushed();
    expect(await answer(forge.openPullRequestFor("feature"))).toBeUndefined();
    expect(await answer(forge.createPullRequest(request))).toMatchObject({ number: 1, body: request.body });
    expect(github.writes.map(({ body }) => body)).toEqual([request]);
    expect(await answer(forge.openPullRequestFor("feature"))).toMatchObject({ number: 1 });
  });

  test("a lost reply is settled by looking, not by writing again", async () => {
    const { github, forge } = await pushed();
    github.dropReply({ on: "pulls/create" });
    expect(await answer(forge.createPullRequest(request))).toMatchObject({ number: 1 });
    expect(github.writes).toHaveLength(1);
  });

  test("a 502 that created nothing is a failure, and is not repeated", async () => {
    const { github, forge } = await pushed();
    github.fail({ on: "pulls/create", status: 502 });
    expect((await problem(forge.createPullRequest(request))).code).toBe("forge-unreachable");
    expect(github.writes).toHaveLength(1);
  });

  test.each([false, true])("an earlier one is named, not taken for ours (reply lost: %s)", async (lost) => {
    const { github, forge } = await pushed();
    github.addPullRequest({ number: 4, body: "Earlier" });
    if (lost) github.dropReply({ on: "pulls/create" });
    expect(await problem(forge.createPullRequest(request))).toMatchObject({
      code: "pr-exists",
      message: expect.stringContaining("/acme/shop/pull/4"),
    });
  });

  test("a rejection gives GitHub's reason", async () => {
    const { github, forge } = await pushed();
    github.setBranch("feature", "a".repeat(40));
    expect(await problem(forge.createPullRequest(request))).toMatchObject({
      code: "forge-rejected",
      message: expect.stringContaining("No commits between main and feature"),
    });
  });

  test("a rate limit carried nothing out, so the write follows the wait", async () => {
    const { github, forge } = await pushed();
    github.fail({ status: 403, headers: { "retry-after": "0" }, times: 1 });
    await answer(forge.createPullRequest(request));
    expect(github.pullRequests).toHaveLength(1);
  });
});

describe("editing", () => {
  test("only the given fields are sent, once, even if the reply is lost", async () => {
    const { github, forge } = await pushed();
    github.addPullRequest({ title: "Tax", body: "old" });
    github.dropReply({ on: "pulls/update" });
    expect(await answer(forge.updatePullRequest(1, { body: "new" }))).toMatchObject({
      title: "Tax",
      body: "new",
    });
    expect(github.writes.map(({ body }) => body)).toEqual([{ body: "new" }]);
  });

  test("an edit that did not arrive is a failure", async () => {
    const { github, forge } = await pushed();
    github.addPullRequest({ body: "old" });
    github.fail({ on: "pulls/update", status: 500 });
    expect((await problem(forge.updatePullRequest(1, { body: "new" }))).code).toBe("forge-unreachable");
  });
});

describe("attaching", () => {
  test("adds labels, assignees, reviewers and teams to what is there", async () => {
    const { github, forge } = await pushed();
    const pull = github.addPullRequest({ labels: ["old"] });
    await answer(forge.attach(1, nothing));
    expect(github.writes).toEqual([]);
    await answer(forge.attach(1, { labels: ["bug"], assignees: ["ivo"], reviewers: ["ivo", "acme/tax"] }));
    expect(pull).toMatchObject({
      labels: ["old", "bug"],
      assignees: ["ivo"],
      reviewers: ["ivo", "acme/tax"],
    });
  });

  test("an assignee whom GitHub silently leaves out is reported", async () => {
    const { github, forge } = await pushed();
    github.addPullRequest();
    github.outsiders.push("stranger");
    const refused = await problem(forge.attach(1, { ...nothing, assignees: ["ivo", "stranger"] }));
    expect(refused.message).toContain("to stranger:");
  });
});

describe("labels", () => {
  test("one is created only when it is missing", async () => {
    const { github, forge } = await connect();
    expect(await answer(forge.ensureLabel(label))).toBe(true);
    expect(await answer(forge.ensureLabel(label))).toBe(false);
    expect(github.labels).toEqual([label]);
    expect(github.writes).toHaveLength(1);
  });

  test("a lost reply still counts as created", async () => {
    const { github, forge } = await connect();
    github.dropReply({ on: "issues/create-label" });
    expect(await answer(forge.ensureLabel(label))).toBe(true);
    expect(github.writes).toHaveLength(1);
  });

  test("losing the race to create it is no failure", async () => {
    const { github, forge } = await connect();
    github.meanwhile({ on: "issues/create-label" }, () => github.labels.push(label));
    expect(await answer(forge.ensureLabel(label))).toBe(false);
  });
});
