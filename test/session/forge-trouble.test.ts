import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { literal } from "../../apps/cli/src/session/queue.js";
import { TOKEN } from "../support/forge/server.js";
import { startGitHub } from "../support/github/index.js";
import { startGitLab } from "../support/gitlab/index.js";
import { activeSession, STATE_FILE, session, sessionRepo } from "../support/session.js";

const TITLED = ["--title", "Retry", "--done-when", "It retries"];
const DOWN = { status: 429, headers: { "retry-after": "3600" } };

/** Kills the command once the forge has done what it asked, and before it hears so. */
async function killAfter({ repo, forge }, operation, ...args) {
  const before = forge.requests.length;
  forge.hangAfter({ on: operation, times: 1 });
  const running = repo.vinaya("session", ...args);
  const asked = () => forge.requests.slice(before).map((request) => request.operation);
  await vi.waitFor(() => expect(asked()).toContain(operation), { timeout: 30_000 });
  running.kill("SIGKILL");
  await running;
}

describe.each([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("on %s", (_, startForge) => {
  test("a kill after any write leads to no second one", async () => {
    const setup = await sessionRepo({ startForge });
    const { repo, forge } = setup;
    await killAfter(setup, "issues/create", "start", ...TITLED);
    expect(await session(repo, "start", ...TITLED)).toMatchObject({
      exitCode: 0,
      issues: [{ number: 2, created: true }],
    });

    await killAfter(setup, "issues/create-comment", "note", "/close\nask @ivo", "--post");
    expect(await session(repo, "note", "/close\nask @ivo", "--post")).toMatchObject({ codes: [], queued: 0 });

    await killAfter(setup, "issues/update", "end");
    expect(await session(repo, "end")).toMatchObject({ exitCode: 0, phase: "ended", queued: 0 });
    expect(forge.writes.map(({ operation }) => operation.slice(7))).toEqual([
      "create",
      "create-comment",
      "create-comment",
      "update",
    ]);
    expect(forge.commentsOn(2)[0].body).toMatch(/\n`\/close`\n\n`ask @ivo`$/);
  });
});

test("an end closes the Issue that a killed start never heard of", async () => {
  const setup = await sessionRepo();
  await killAfter(setup, "issues/create", "start", ...TITLED);
  expect(await session(setup.repo, "end")).toMatchObject({
    exitCode: 0,
    issues: [{ number: 2, state: "closed" }],
  });
});

test("commands at the same moment make one Issue and one summary", async () => {
  const { repo, forge } = await sessionRepo();
  const starts = await Promise.all([1, 2, 3].map(() => session(repo, "start", ...TITLED)));
  expect(starts).toMatchObject(
    [1, 2, 3].map(() => ({ exitCode: 0, id: starts[0].id, issues: [{ number: 2 }] })),
  );
  const ends = await Promise.all([1, 2].map(() => session(repo, "end")));
  expect(ends.map(({ exitCode }) => exitCode).sort()).toEqual([0, 2]);
  expect([forge.issues.length, forge.comments.length]).toEqual([2, 1]);
});

test("work goes on without the forge, which gets what it is owed once it is back", async () => {
  const { repo, forge } = await sessionRepo();
  forge.addPullRequest();
  forge.fail(DOWN);
  expect(await session(repo, "start", ...TITLED)).toMatchObject({
    exitCode: 1,
    phase: "start",
    codes: ["forge-unavailable"],
  });
  expect(await session(repo, "start", "--issue", "1", "--issue", "2")).toMatchObject({
    exitCode: 0,
    phase: "active",
    codes: ["issue-unverified"],
    issues: [{ verified: false }, { verified: false }],
  });
  expect(await session(repo, "end", "--close", "1")).toMatchObject({
    exitCode: 0,
    phase: "ended",
    codes: ["forge-queued"],
    queued: 3,
  });

  forge.heal();
  const linked = repo.at(repo.path("../linked"));
  await repo.git("worktree", "add", "-q", "-b", "other", linked.dir);
  forge.addIssue();
  expect(await session(repo, "start", "--issue", "3")).toMatchObject({
    exitCode: 0,
    codes: ["issue-not-found"],
    queued: 0,
  });
  expect([forge.issues[0].state, forge.comments.map(({ issue }) => issue)]).toEqual(["closed", [1]]);

  expect(await session(linked, "start", "--issue", "3")).toMatchObject({ resumed: false });
  forge.fail({ status: 403, on: "issues/create-comment", times: 1 });
  expect(await session(linked, "end")).toMatchObject({ queued: 1 });
  await repo.git("worktree", "remove", "--force", linked.dir);
  await session(repo, "note", "Back");
  expect(forge.comments.map(({ issue }) => issue)).toEqual([1, 3]);
});

test("a lost reply, even with no way to look, leads to no second comment", async () => {
  const { repo, forge } = await activeSession();
  forge.dropReply({ on: "issues/create-comment", times: 1 });
  forge.fail({ ...DOWN, on: "issues/list-comments" });
  expect(await session(repo, "note", "Halfway", "--post")).toMatchObject({
    exitCode: 0,
    codes: ["forge-queued"],
    queued: 1,
  });
  forge.heal();
  expect(await session(repo, "note", "Tidy up", "--kind", "next")).toMatchObject({ codes: [], queued: 0 });
  expect(forge.comments).toHaveLength(1);
});

test("private text is refused when it is given, and withheld when it is already queued", async () => {
  const { repo, forge } = await activeSession();
  await session(repo, "note", "Ask Initech");
  repo.write({ "../denylist": "initech\n" });
  repo.env.VINAYA_MEMORY_DENYLIST = repo.path("../denylist");
  const refused = await session(repo, "note", `Initech has ${TOKEN}`, "--post");
  expect(refused).toMatchObject({ exitCode: 1, codes: ["denied-term", "secret"] });
  expect(JSON.stringify(refused) + repo.read(STATE_FILE)).not.toContain(TOKEN);

  expect((await session(repo, "end", "--next", "add metrics", "--close", "1")).codes).toContain(
    "comment-withheld",
  );
  expect(forge.comments).toMatchObject([
    { body: expect.stringMatching(/withheld a line[\s\S]*add metrics/) },
  ]);
  expect(forge.comments[0].body).not.toMatch(/initech/i);
  const { stdout: context } = await repo.sh("cat .claude/session-context/*");
  expect(context).toContain("(closed)");
  expect(context).not.toMatch(/initech/i);
});

test("any text stays inside one span of code", () => {
  const text = fc.string({ unit: fc.constantFrom("`", "a", " ", "\n", "\r", "@", "/", "\\", "\0") });
  const isOneSpan = (given) => {
    const [, fence, inside] = /^(`+)([^`\r\n].*?)\1$/.exec(literal(given));
    return !inside.endsWith("`") && !inside.includes(fence);
  };
  fc.assert(fc.property(text, isOneSpan), { seed: 1 });
});
