import { describe, expect, test } from "vitest";
import type { GitHubOptions } from "../support/github/index.js";
import { answer, clientOf, connect, problem } from "./connect.js";

const MARKER = "<!-- vinaya/note -->";
const pull = { on: "pull", number: 1 } as const;

async function withPull(options?: GitHubOptions) {
  const connected = await connect(options);
  connected.github.addPullRequest();
  return connected;
}

test("a conversation of 300 comments is read whole, and the kept one is found at its end", async () => {
  const { github, forge } = await withPull();
  github.comment(1, null, "From a deleted account");
  github.editComment(github.comment(1, "ann", "Frist"), "First");
  for (let count = 3; count < 300; count += 1) github.comment(1, "bo", `Comment ${count}`);
  github.comment(1, "Marta", `${MARKER}\r\nOld`);
  const comments = await answer(forge.pullRequestComments(1));
  expect(comments).toHaveLength(300);
  expect(comments.slice(0, 2)).toMatchObject([
    { author: undefined, edited: false },
    { author: "ann", body: "First", edited: true },
  ]);
  expect(await answer(forge.keepComment(pull, MARKER, "New"))).toBe("updated");
  expect((await answer(forge.pullRequestComments(1))).slice(299)).toMatchObject([{ body: `${MARKER}\nNew` }]);
});

test("a null body is empty", async () => {
  const { github, forge } = await withPull();
  const date = "2024-01-01T00:00:00Z";
  github.fail({ status: 200, body: [{ id: 1, body: null, user: null, created_at: date, updated_at: date }] });
  expect(await answer(forge.pullRequestComments(1))).toMatchObject([{ body: "" }]);
});

describe("postComment", () => {
  test.each(["dropReply", "failAfter", "hangAfter"])("sends its bytes once after %s", async (loss) => {
    const { github } = await withPull();
    const body = "Ship it \u{1f680}\r\n";
    github.comment(1, "marta", body);
    github[loss]({ on: "issues/create-comment" });
    expect((await answer(clientOf(github, { timeLimitMs: 1500 }).postComment(pull, body))).id).toBe(2);
    expect(github.writes.map((write) => write.body)).toEqual([{ body }]);
  });

  test("an old comment that was just edited, or someone else's, is no proof of success", async () => {
    const { github, forge } = await withPull();
    const old = github.comment(1, "marta", "Wait");
    github.fail({ on: "issues/create-comment", status: 503 });
    github.meanwhile({ on: "issues/list-comments" }, () => {
      github.comment(1, "eve", "Ship it", github.stamp());
      github.editComment(old, "Ship it");
    });
    expect((await problem(forge.postComment(pull, "Ship it"))).code).toBe("forge-unreachable");
    expect(github.writes).toHaveLength(1);
  });

  test("a forge that hangs costs one write and says that it may have gone through", async () => {
    const { github } = await withPull();
    github.hang();
    const failed = await problem(clientOf(github, { timeLimitMs: 700 }).postComment(pull, "Ship it"));
    expect(failed.hint).toContain("may still have gone through");
    expect(github.writes).toHaveLength(1);
  });
});

describe("keepComment", () => {
  test.each([{}, { actions: true }])("keeps one comment, and nobody else's, for %o", async (token) => {
    const { github, forge } = await withPull(token);
    github.comment(1, "eve", `${MARKER}\nMine`);
    github.comment(1, null, `${MARKER}\nGone`);
    github.comment(1, github.viewer, `> ${MARKER}\nQuoted`);
    github.comment(1, github.viewer, `${MARKER} is the marker`);
    const others = structuredClone(github.comments);
    const results = [];
    for (const text of ["One", "One", "Two"])
      results.push(await answer(forge.keepComment(pull, MARKER, text)));
    expect(results).toEqual(["created", "unchanged", "updated"]);
    expect(github.comments).toMatchObject([...others, { author: github.viewer, body: `${MARKER}\nTwo` }]);
  });

  test("survives lost replies, and reports a rewrite that did not happen", async () => {
    const { github, forge } = await withPull({ actions: true });
    github.dropReply({ on: "issues/create-comment" });
    github.failAfter({ on: "issues/update-comment", times: 1 });
    github.fail({ on: "issues/update-comment", status: 500 });
    expect(await answer(forge.keepComment(pull, MARKER, "One"))).toBe("created");
    expect(await answer(forge.keepComment(pull, MARKER, "Two"))).toBe("updated");
    expect((await problem(forge.keepComment(pull, MARKER, "Three"))).code).toBe("forge-unreachable");
    expect([github.comments.length, github.writes.length]).toEqual([1, 3]);
  });

  test.each([
    [{ on: "issues/list-comments", status: 500 }, "forge-unreachable"],
    [{ on: "users/get-authenticated", status: 401 }, "forge-denied"],
    [{ on: "users/get-authenticated", status: 403, headers: { "retry-after": "600" } }, "forge-rate-limited"],
  ])("writes nothing when it cannot tell what is there: %o", async (fault, code) => {
    const { github, forge } = await withPull();
    github.fail(fault);
    expect((await problem(forge.keepComment(pull, MARKER, "One"))).code).toBe(code);
    expect(github.writes).toEqual([]);
  });
});
