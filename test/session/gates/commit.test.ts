import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentHook } from "../../support/agent.js";
import { COMMIT } from "../../support/repo.js";
import {
  configWith,
  STATE_FILE,
  session,
  sessionEvents,
  sessionRepo,
  storedSession,
} from "../../support/session.js";
import { bypasses, comments, commit, head, openCodes, remoteTip, workingSession } from "./fixture.js";

const ATTEMPT = ".git/vinaya/commit-attempt.json";

test("a commit needs a session and a test run, and is then pushed and posted once", async () => {
  const { repo, forge } = await sessionRepo({
    files: { "package.json": { scripts: { test: "node -e 0" } } },
    options: { test: { commands: [["npm", "test"]] } },
  });
  repo.write({ [ATTEMPT]: "{}" });
  const homeless = await commit(repo, "retries");
  expect(homeless.exitCode).toBe(1);
  expect(homeless.all).toMatch(/\[L3\] No session is open.*\[no-issue\]/);
  expect(repo.exists(ATTEMPT)).toBe(false);

  await session(repo, "start", "--issue", "1");
  expect((await commit(repo, "retries")).all).toContain("[untested]");
  expect(openCodes(storedSession(repo))).toEqual(["untested"]);
  const review = await repo.vinaya("commit", "--dry-run", "-m", "Add retries", "--", "retries.txt");
  expect(review).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("vinaya test --path retries.txt -- npm test"),
  });

  expect((await repo.vinaya("test", "--", "npm", "test")).exitCode).toBe(0);
  const accepted = await repo.run("git", "commit", "-m", "Add retries for @team");
  expect(accepted.exitCode).toBe(0);
  expect(accepted.all).toContain("Pushed 1 commit to origin.");
  const sha = await head(repo);
  expect(await remoteTip(repo)).toBe(sha);
  expect(await repo.git("rev-parse", "--abbrev-ref", "@{upstream}")).toBe("origin/feature");

  await session(repo, "note", "Nothing more");
  expect(comments(forge)).toEqual([expect.stringContaining(`Pushed ${sha}: \`Add retries for @team\``)]);
  const status = await session(repo, "status");
  expect(status).toMatchObject({
    exitCode: 0,
    locked: false,
    commits: [{ sha, tested: true, pushed: true }],
  });
  expect(sessionEvents(repo, "commit")).toMatchObject([{ commit: sha }]);
  expect(sessionEvents(repo, "push")).toMatchObject([{ result: "pushed", commits: 1 }]);
  expect(sessionEvents(repo, "violation")).toMatchObject([{ level: 3, code: "untested" }]);
  expect(bypasses(repo)).toEqual([]);
});

test("what atomic-commit finds is recorded, and cleared when it next passes", async () => {
  const { repo } = await workingSession({ options: { push: { mode: "manual" } } });
  await repo.stage({ "packages/a/x.txt": "a\n", "packages/b/x.txt": "b\n", "packages/c/x.txt": "c\n" });
  repo.write({ [ATTEMPT]: "{}" });
  expect((await repo.run("git", "commit", "-m", "Add three packages")).exitCode).toBe(1);
  expect(openCodes(storedSession(repo))).toEqual(["too-many-domains"]);
  expect(repo.exists(ATTEMPT)).toBe(false);

  repo.write({ [ATTEMPT]: "{}" });
  await repo.git("commit", "-m", "wip", "--", "packages/a");
  expect(storedSession(repo).violations).toMatchObject([
    { code: "too-many-domains", open: false },
    { code: "vague-message", level: 1, open: false },
  ]);
  expect(repo.exists(ATTEMPT)).toBe(true);
});

test("session-issue reads the session afresh, in its own worktree, and not in CI", async () => {
  const { repo } = await workingSession();
  await repo.stage({ "cart.txt": "cart\n" });
  const judge = (where = repo) => where.check("session-issue", ...COMMIT);
  expect((await judge()).status).toBe("pass");

  const state = storedSession(repo);
  repo.write({ [STATE_FILE]: { ...state, phase: "start" } });
  expect((await judge()).errors).toMatchObject([
    { code: "no-issue", message: expect.stringContaining("start hooks") },
  ]);
  repo.write({ [STATE_FILE]: state });

  await repo.git("worktree", "add", "-q", "../side");
  const side = repo.at(`${repo.sandbox}/side`);
  expect((await judge(side)).codes).toEqual(["no-issue"]);
  await side.stage({ ".claude/session-context/2027-03-04-cart-3fa9c1d2.md": "# Session Context\n" });
  expect((await judge(side)).status).toBe("pass");

  const { by } = await side.check("--all", "--stage", "ci");
  for (const name of ["session-issue", "push-after-commit", "no-bypass"])
    expect(by[name].skipReason).toBe("not-in-stage");
});

test("a session that cannot be read refuses, and says how to go on", async () => {
  const { repo } = await workingSession();
  repo.write({ [STATE_FILE]: '{"schema":1,"id":' });
  const refused = await commit(repo, "cart");
  expect(refused.exitCode).toBe(1);
  expect(refused.all).toMatch(/session-damaged.*vinaya session start/s);
  expect(await repo.check("no-bypass")).toMatchObject({ exitCode: 1, codes: ["session-damaged"] });
});

test("a commit whose own config lacks the pack is no bypass", async () => {
  const { repo } = await workingSession();
  const config = repo.read("vinaya.config.yaml");
  await repo.stage({ "vinaya.config.yaml": configWith({}).replace("true", "false") });
  repo.write({ "vinaya.config.yaml": config });
  await repo.git("commit", "-m", "Switch sessions off");
  expect(storedSession(repo)).toMatchObject({ violations: [], commits: [{ pushed: true }] });
  expect(bypasses(repo)).toEqual([]);
});

test("a commit that fails its proof is pushed only by a person's decision", async () => {
  const { repo, forge } = await workingSession();
  repo.write({
    "cart.txt": "cart\n",
    ".git/hooks/pre-commit": { script: "#!/bin/sh\necho other >cart.txt; git add cart.txt\n" },
  });
  expect((await repo.vinaya("commit", "-m", "Add a cart", "--", "cart.txt")).exitCode).toBe(4);
  expect(await remoteTip(repo)).toBe("");
  expect(comments(forge)).toEqual([]);
  expect(storedSession(repo)).toMatchObject({ violations: [], commits: [{ pushed: false }] });

  repo.write({ ".git/hooks/pre-commit": null });
  expect((await commit(repo, "prices")).all).toMatch(/Nothing was pushed.*"Add a cart".*\[push-held\]/);
  expect(await remoteTip(repo)).toBe("");
  expect(await agentHook(repo, "git push origin HEAD")).toMatchObject({
    verdict: "ask",
    codes: ["push-held"],
  });

  await repo.git("push", "origin", "HEAD");
  repo.write({ "tax.txt": "tax\n" });
  expect((await repo.vinaya("commit", "-m", "Add a tax", "--", "tax.txt")).all).toContain("Pushed 1 commit");
  expect(storedSession(repo).commits.map(({ unproven }) => unproven)).toEqual([true, undefined, undefined]);
});

test("with the pack off, only an open session has the hooks load its code", async () => {
  const { repo } = await workingSession();
  repo.write({ "vinaya.config.yaml": "packs: {}\n" });
  await repo.git("add", "-A");
  const spy = `${repo.sandbox}/spy.cjs`;
  writeFileSync(
    spy,
    'const fs = require("fs"), read = fs.readFileSync; fs.readFileSync = (file, ...rest) => (/part-session/.test(file) && console.error("session code"), read(file, ...rest));',
  );
  const hooked = async () =>
    (
      await repo.run("git", "commit", "--allow-empty", "-m", "Go on", {
        env: { NODE_OPTIONS: `--require ${spy}` },
      })
    ).all;
  expect(await hooked()).toContain("session code");
  repo.write({ [STATE_FILE]: { ...storedSession(repo), phase: "ended" } });
  expect(await hooked()).not.toContain("session code");
});

test("vinaya commit starts afresh after a level 3 refusal, and its commit is pushed", async () => {
  const { repo } = await workingSession({ options: { test: { required: true } }, preCommit: true });
  repo.write({ "cart.txt": "cart\n" });
  const asked = ["commit", "-m", "Add a cart", "--", "cart.txt"];
  expect(await repo.vinaya(...asked)).toMatchObject({
    exitCode: 3,
    all: expect.stringContaining("[untested]"),
  });
  expect(repo.exists(ATTEMPT)).toBe(false);

  await repo.vinaya("test", "--path", "cart.txt", "--", "true");
  expect(await repo.vinaya(...asked)).toMatchObject({
    exitCode: 0,
    all: expect.stringContaining("Pushed 1 commit"),
  });
  expect(await remoteTip(repo)).toBe(await head(repo));
  expect(openCodes(storedSession(repo))).toEqual([]);
});
