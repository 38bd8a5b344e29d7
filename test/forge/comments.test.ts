import { describe, expect, test } from "vitest";
import { answer, clientOf, FORGES, problem } from "./connect.js";

describe.each(FORGES)("on $kind", ({ kind, connect, sent }) => {
  const MARKER = "<!-- vinaya/note -->";
  const TOKENS = kind === "github" ? [{}, { actions: true }] : [{}, { viewer: "project_42_bot_1f" }];
  const pull = { on: "pull", number: 1 } as const;

  async function withPull(options = {}) {
    const connected = await connect(options);
    connected.server.addPullRequest();
    return connected;
  }

  test("a conversation of 300 comments is read whole, and the kept one is found at its end", async () => {
    const { server, forge } = await withPull();
    server.comment(1, null, "From a deleted account");
    server.editComment(server.comment(1, "ann", "Frist"), "First");
    for (let count = 3; count < 300; count += 1) server.comment(1, "bo", `Comment ${count}`);
    server.comment(1, "Marta", `${MARKER}\r\nOld`);
    const comments = await answer(forge.pullRequestComments(1));
    expect(comments).toHaveLength(300);
    expect(comments.slice(0, 2)).toMatchObject([
      { author: undefined, edited: false },
      { author: "ann", body: "First", edited: true },
    ]);
    expect(await answer(forge.keepComment(pull, MARKER, "New"))).toBe("updated");
    expect((await answer(forge.pullRequestComments(1))).slice(299)).toMatchObject([
      { body: `${MARKER}\nNew` },
    ]);
  });

  test("a null body is empty", async () => {
    const { server, forge } = await withPull();
    const date = "2024-01-01T00:00:00Z";
    server.fail({
      status: 200,
      body: [
        { id: 1, body: null, user: null, author: null, system: false, created_at: date, updated_at: date },
      ],
    });
    expect(await answer(forge.pullRequestComments(1))).toMatchObject([{ body: "" }]);
  });

  describe("postComment", () => {
    test.each(["dropReply", "failAfter", "hangAfter"])("sends its bytes once after %s", async (loss) => {
      const { server } = await withPull();
      const body = "Ship it \u{1f680}\r\n";
      server.comment(1, "marta", body);
      server[loss]({ on: "issues/create-comment" });
      expect((await answer(clientOf(server, { timeLimitMs: 1500 }).postComment(pull, body))).id).toBe(2);
      expect(server.writes.map(sent)).toEqual([body]);
    });

    test("an old comment that was just edited, or someone else's, is no proof of success", async () => {
      const { server, forge } = await withPull();
      const old = server.comment(1, "marta", "Wait");
      server.fail({ on: "issues/create-comment", status: 503 });
      server.meanwhile({ on: "issues/list-comments" }, () => {
        server.comment(1, "eve", "Ship it", server.stamp());
        server.editComment(old, "Ship it");
      });
      expect((await problem(forge.postComment(pull, "Ship it"))).code).toBe("forge-unreachable");
      expect(server.writes).toHaveLength(1);
    });

    test("a forge that hangs costs one write and says that it may have gone through", async () => {
      const { server } = await withPull();
      server.hang();
      const failed = await problem(clientOf(server, { timeLimitMs: 700 }).postComment(pull, "Ship it"));
      expect(failed.hint).toContain("may still have gone through");
      expect(server.writes).toHaveLength(1);
    });
  });

  describe("keepComment", () => {
    test.each(TOKENS)("keeps one comment, and nobody else's, for %o", async (token) => {
      const { server, forge } = await withPull(token);
      server.comment(1, "eve", `${MARKER}\nMine`);
      server.comment(1, null, `${MARKER}\nGone`);
      server.comment(1, server.viewer, `> ${MARKER}\nQuoted`);
      server.comment(1, server.viewer, `${MARKER} is the marker`);
      const others = structuredClone(server.comments);
      const results = [];
      for (const text of ["One", "One", "Two"])
        results.push(await answer(forge.keepComment(pull, MARKER, text)));
      expect(results).toEqual(["created", "unchanged", "updated"]);
      expect(server.comments).toMatchObject([...others, { author: server.viewer, body: `${MARKER}\nTwo` }]);
    });

    test("survives lost replies, and reports a rewrite that did not happen", async () => {
      const { server, forge } = await withPull(TOKENS[1]);
      server.dropReply({ on: "issues/create-comment" });
      server.failAfter({ on: "issues/update-comment", times: 1 });
      server.fail({ on: "issues/update-comment", status: 500 });
      expect(await answer(forge.keepComment(pull, MARKER, "One"))).toBe("created");
      expect(await answer(forge.keepComment(pull, MARKER, "Two"))).toBe("updated");
      expect((await problem(forge.keepComment(pull, MARKER, "Three"))).code).toBe("forge-unreachable");
      expect([server.comments.length, server.writes.length]).toEqual([1, 3]);
    });

    test.each([
      [{ on: "issues/list-comments", status: 500 }, "forge-unreachable"],
      [{ on: "users/get-authenticated", status: 401 }, "forge-denied"],
      [
        { on: "users/get-authenticated", status: 403, headers: { "retry-after": "600" } },
        "forge-rate-limited",
      ],
    ])("writes nothing when it cannot tell what is there: %o", async (fault, code) => {
      const { server, forge } = await withPull();
      server.fail(fault);
      expect((await problem(forge.keepComment(pull, MARKER, "One"))).code).toBe(code);
      expect(server.writes).toEqual([]);
    });
  });
});
