import { describe, expect, test } from "vitest";
import { answer, FORGES, problem } from "./connect.js";

describe.each(FORGES)("on $kind", ({ connect, pullUrl, stored, sent }) => {
  const request = { title: "Tax", body: "\uFEFFé\r\n", base: "main", head: "feature", draft: false };
  const nothing = { labels: [], assignees: [], reviewers: [] };
  const label = { name: "vinaya/waiver:docs", color: "d4c5f9", description: "Waives the docs" };

  async function pushed() {
    const connected = await connect();
    connected.server.setBranch("main", "a".repeat(40));
    connected.server.setBranch("feature", "b".repeat(40));
    return connected;
  }

  describe("creating a pull request", () => {
    test("sends the text as given, and later reads see it", async () => {
      const { server, forge } = await pushed();
      expect(await answer(forge.openPullRequestFor("feature"))).toBeUndefined();
      expect(await answer(forge.createPullRequest(request))).toMatchObject({
        number: 1,
        body: stored(request.body),
      });
      expect(server.writes.map(sent)).toEqual([request.body]);
      expect(await answer(forge.openPullRequestFor("feature"))).toMatchObject({ number: 1 });
    });

    test("a draft stays one when its title and base change", async () => {
      const { forge } = await pushed();
      expect(await answer(forge.createPullRequest({ ...request, draft: true }))).toMatchObject({
        title: "Tax",
        draft: true,
      });
      const edited = await answer(forge.updatePullRequest(1, { title: "VAT", base: "next" }));
      expect(edited).toMatchObject({ title: "VAT", baseRef: "next", draft: true });
    });

    test("one from a fork goes to the repository that it is a fork of", async () => {
      const { server, forge } = await pushed();
      server.addFork("ivo/shop").branches.set("feature", "c".repeat(40));
      server.addPullRequest();
      server.dropReply({ on: "pulls/create" });
      const made = await answer(forge.createPullRequest({ ...request, head: "ivo:feature" }));
      expect(made).toMatchObject({ number: 2, fromFork: true, headSha: "c".repeat(40) });
    });

    test("a lost reply is settled by looking, not by writing again", async () => {
      const { server, forge } = await pushed();
      server.dropReply({ on: "pulls/create" });
      expect(await answer(forge.createPullRequest(request))).toMatchObject({ number: 1 });
      expect(server.writes).toHaveLength(1);
    });

    test("a 502 that created nothing is a failure, and is not repeated", async () => {
      const { server, forge } = await pushed();
      server.fail({ on: "pulls/create", status: 502 });
      expect((await problem(forge.createPullRequest(request))).code).toBe("forge-unreachable");
      expect(server.writes).toHaveLength(1);
    });

    test.each([false, true])("an earlier one is named, not taken for ours (reply lost: %s)", async (lost) => {
      const { server, forge } = await pushed();
      server.addPullRequest({ number: 4, body: "Earlier" });
      if (lost) server.dropReply({ on: "pulls/create" });
      expect(await problem(forge.createPullRequest(request))).toMatchObject({
        code: "pr-exists",
        message: expect.stringContaining(pullUrl(4)),
      });
    });

    test("a rejection gives the forge's reason", async () => {
      const { forge } = await pushed();
      expect(await problem(forge.createPullRequest({ ...request, base: "nowhere" }))).toMatchObject({
        code: "forge-rejected",
        message: expect.stringMatching(/base invalid|target_branch does not exist/),
      });
    });

    test("a rate limit carried nothing out, so the write follows the wait", async () => {
      const { server, forge } = await pushed();
      server.fail({ status: 403, headers: { "retry-after": "0" }, times: 1 });
      await answer(forge.createPullRequest(request));
      expect(server.pullRequests).toHaveLength(1);
    });
  });

  describe("editing", () => {
    test("only the given fields are sent, once, even if the reply is lost", async () => {
      const { server, forge } = await pushed();
      server.addPullRequest({ title: "Tax", body: "old" });
      server.dropReply({ on: "pulls/update" });
      expect(await answer(forge.updatePullRequest(1, { body: "new" }))).toMatchObject({
        title: "Tax",
        body: "new",
      });
      expect(server.writes.map(({ body }) => Object.values(body))).toEqual([["new"]]);
    });

    test("an edit that did not arrive is a failure", async () => {
      const { server, forge } = await pushed();
      server.addPullRequest({ body: "old" });
      server.fail({ on: "pulls/update", status: 500 });
      expect((await problem(forge.updatePullRequest(1, { body: "new" }))).code).toBe("forge-unreachable");
    });
  });

  describe("attaching", () => {
    test("adds labels, assignees and reviewers to what is there", async () => {
      const { server, forge } = await pushed();
      const pull = server.addPullRequest({ labels: ["old"], assignees: ["bo"], reviewers: ["ann"] });
      await answer(forge.attach(1, nothing));
      expect(server.requests).toEqual([]);
      await answer(forge.attach(1, { labels: ["bug"], assignees: ["ivo"], reviewers: ["ivo"] }));
      expect(pull).toMatchObject({
        labels: ["old", "bug"],
        assignees: ["bo", "ivo"],
        reviewers: ["ann", "ivo"],
      });
    });

    test("an assignee whom the forge silently leaves out is reported", async () => {
      const { server, forge } = await pushed();
      server.addPullRequest();
      server.outsiders.push("stranger");
      const refused = await problem(forge.attach(1, { ...nothing, assignees: ["ivo", "stranger"] }));
      expect(refused.message).toContain("to stranger:");
    });
  });

  describe("labels", () => {
    test("one is created only when it is missing", async () => {
      const { server, forge } = await connect();
      expect(await answer(forge.ensureLabel(label))).toBe(true);
      expect(await answer(forge.ensureLabel(label))).toBe(false);
      expect(server.labels).toEqual([label]);
      expect(server.writes).toHaveLength(1);
    });

    test("a lost reply still counts as created", async () => {
      const { server, forge } = await connect();
      server.dropReply({ on: "issues/create-label" });
      expect(await answer(forge.ensureLabel(label))).toBe(true);
      expect(server.writes).toHaveLength(1);
    });

    test("losing the race to create it is no failure", async () => {
      const { server, forge } = await connect();
      server.meanwhile({ on: "issues/create-label" }, () => server.labels.push(label));
      expect(await answer(forge.ensureLabel(label))).toBe(false);
    });
  });
});
