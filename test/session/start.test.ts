import { describe, expect, test } from "vitest";
import { issueOfBranch } from "../../apps/cli/src/session/issues/attach.js";
import { startGitHub } from "../support/github/index.js";
import { startGitLab } from "../support/gitlab/index.js";
import { session, sessionEvents, sessionRepo } from "../support/session.js";

describe.each([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("on %s", (name, startForge) => {
  test("a title makes one Issue however often it is given, and the end closes it", async () => {
    const { repo, forge } = await sessionRepo({ startForge });
    if (name === "GitLab")
      Object.assign(repo.env, { VINAYA_REPO: undefined, GITLAB_PROJECT_ID: "acme/shop" });
    const flags = ["--title", "Retry webhooks", "--objective", "/close and tell @ivo"];

    const first = await session(repo, "start", ...flags);
    expect(first).toMatchObject({ exitCode: 0, phase: "active", resumed: false, codes: ["vague-issue"] });
    expect(first.findings[0]).toMatchObject({
      severity: "warning",
      message: expect.stringMatching(/^\[L1\] /),
    });
    const second = await session(repo, "start", ...flags, "--issue", "#1");
    expect(second).toMatchObject({ exitCode: 0, id: first.id, resumed: true, codes: [] });
    expect(second.issues.map(({ number, created }) => [number, created])).toEqual([
      [2, true],
      [1, false],
    ]);
    expect(forge.issues.slice(1)).toMatchObject([
      { title: "Session: Retry webhooks", labels: ["session"], state: "open" },
    ]);
    expect(forge.issues[1].body.split("- `/close and tell @ivo`")).toHaveLength(2);

    const ended = await session(repo, "end", "--next", "add metrics");
    expect(ended).toMatchObject({ exitCode: 0, phase: "ended", codes: [], queued: 0 });
    expect(forge.issues.map(({ state }) => state)).toEqual(["open", "closed"]);
    for (const number of [1, 2])
      expect(forge.commentsOn(number)).toMatchObject([{ body: expect.stringContaining("add metrics") }]);

    const events = sessionEvents(repo);
    expect(new Set(events.map((event) => event.session_id))).toEqual(new Set([first.id]));
    expect(sessionEvents(repo, "issue").map(({ action, number }) => `${action} ${number}`)).toEqual([
      "created 2",
      "attached 1",
      "commented 2",
      "commented 1",
      "closed 2",
    ]);
    expect(events.at(-1)).toMatchObject({
      event: "ended",
      commits: 0,
      violations: { L1: 1, L2: 0, L3: 0, L4: 0 },
    });
    expect(JSON.stringify(events)).not.toMatch(/webhooks|metrics|ivo/);

    const next = await repo.vinaya("session", "start", "--issue", "1");
    expect(next.stdout).toMatch(
      /has started[\s\S]*#2: Session: Retry webhooks \(closed\)\n.*\n {2}Next Steps\n {4}- add metrics/,
    );
  });
});

test("an Issue must exist and be open, and the branch can name it", async () => {
  const { repo, forge } = await sessionRepo({ branch: "fix/2-old" });
  forge.addIssue({ state: "closed" });
  forge.addPullRequest();

  expect(await session(repo, "start")).toMatchObject({
    exitCode: 1,
    phase: "start",
    codes: ["no-issue", "issue-closed"],
  });
  expect(await session(repo, "status")).toMatchObject({ exitCode: 1, phase: "start" });
  expect(await session(repo, "start", "--issue", "1", "--issue", "2", "--issue", "3")).toMatchObject({
    exitCode: 1,
    phase: "start",
    issues: [],
    codes: ["issue-closed", "issue-not-found"],
  });

  await repo.git("switch", "-qc", "marta/issue-1-retry");
  const started = await session(repo, "start", "--title", "Retry");
  expect(started).toMatchObject({ exitCode: 0, phase: "active", issues: [{ number: 1, created: false }] });
  expect(forge.writes).toEqual([]);

  const asked = forge.requests.length;
  const [state, logged] = [repo.read(".git/vinaya/sessions/main.json"), repo.events().length];
  expect(await session(repo, "status")).toMatchObject({
    exitCode: 0,
    locked: false,
    branch: "marta/issue-1-retry",
    queued: 0,
  });
  expect([forge.requests.length, repo.read(".git/vinaya/sessions/main.json"), repo.events().length]).toEqual([
    asked,
    state,
    logged,
  ]);
});

test.each([
  ["123-retry", 123],
  ["fix/123-retry", 123],
  ["a/b/issue-7", 7],
  ["Issue-7_x", 7],
  ["task/issue-41-x", 41],
  ["123", undefined],
  ["v2-retry", undefined],
  ["retry-123-x", undefined],
  ["0-x", undefined],
  ["issue-12345678901", undefined],
])("the branch %s names Issue %s", (branch, number) => {
  expect(issueOfBranch(branch)).toBe(number);
});

test("a start needs the pack and the git hooks, and warns of a protected branch", async () => {
  const { repo } = await sessionRepo({ branch: "main", options: { issues: { required: false } } });
  expect(await session(repo, "status")).toEqual({ exitCode: 0, phase: "none", codes: [] });
  expect(await session(repo, "note", "x")).toMatchObject({ exitCode: 2, codes: ["no-session"] });

  repo.write({ ".git/hooks/pre-push": null });
  const refused = await session(repo, "start");
  expect(refused).toMatchObject({ exitCode: 1, phase: "none", codes: ["hooks-missing"] });
  await repo.sh(refused.findings[0].agent_recovery_prompt.replace("Run: ", ""));
  expect(await session(repo, "start")).toMatchObject({
    exitCode: 0,
    phase: "active",
    issues: [],
    codes: ["on-protected-branch"],
  });

  repo.write({ "vinaya.config.yaml": "{}\n" });
  expect(await session(repo, "start")).toMatchObject({ exitCode: 2, codes: ["sessions-off"] });
});
