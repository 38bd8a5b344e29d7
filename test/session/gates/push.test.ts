import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { session, storedSession } from "../../support/session.js";
import {
  adding,
  comments,
  commit,
  head,
  MANUAL,
  openCodes,
  remoteTip,
  unhooked,
  workingSession,
} from "./fixture.js";

test("the push goes to the branch's own name, with clean hooks, and is never forced", async () => {
  const { repo } = await workingSession({
    config: { checks: { "shop/no-todo": { forbid: "TODO", stages: ["pre-push"] } } },
  });
  await repo.git("branch", "--set-upstream-to", "origin/main");
  await repo.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
  repo.write({ ".git/hooks.before-vinaya/pre-push": { script: "#!/bin/sh\nenv >../seen\n" } });
  const main = await remoteTip(repo, "main");
  await commit(repo, "cart");
  const first = await head(repo);
  expect([await remoteTip(repo), await remoteTip(repo, "main")]).toEqual([first, main]);
  expect(repo.read("../seen")).not.toMatch(/^(GIT_INDEX_FILE|GIT_AUTHOR_DATE|GIT_EDITOR|VINAYA_HOST)=/m);

  const amended = await repo.run("git", "commit", "--amend", "-m", "Add a cart");
  expect(amended.exitCode).toBe(0);
  expect(amended.all).toMatch(/The commit is kept.*non-fast-forward.*\[push-failed\].*--force-with-lease/s);
  await repo.git("reset", "-q", "--hard", first);

  expect((await commit(repo, "TODO")).all).toMatch(/The commit is kept.*shop\/no-todo/s);
  expect(await remoteTip(repo)).toBe(first);
  expect(storedSession(repo).breakers.push?.failures ?? 0).toBe(0);
});

test("both ways on from a rejected push work as typed", async () => {
  const { repo } = await workingSession();
  await commit(repo, "cart");
  const amended = await repo.run("git", "commit", "--amend", "-m", "Add a cart");
  await repo.sh(/git push --force-with-lease.*/.exec(amended.all)[0]);
  expect(await remoteTip(repo)).toBe(await head(repo));

  await repo.sh(
    `git clone -qb feature ../origin.git ../other; cd ../other; ${adding("theirs")}; git push -q`,
  );
  await repo.sh(/git pull --rebase.*/.exec((await commit(repo, "more")).all)[0]);
  expect(await remoteTip(repo)).toBe(await head(repo));
  expect(await session(repo, "status")).toMatchObject({
    exitCode: 0,
    commits: [{ pushed: true }, { pushed: true }],
  });
});

test("a merge and a revert are pushed, and nothing is during a rebase or on a detached HEAD", async () => {
  const { repo, forge } = await workingSession();
  await repo.git("worktree", "add", "-q", "../side");
  await unhooked(repo.at(`${repo.sandbox}/side`), adding("theirs"));
  await repo.git("merge", "--no-ff", "-m", "Merge side", "side");
  expect(await remoteTip(repo)).toBe(await head(repo));
  await repo.git("revert", "--no-edit", "side");
  const pushed = await head(repo);
  expect(await remoteTip(repo)).toBe(pushed);
  expect(comments(forge)).toHaveLength(2);

  await repo.git("rebase", "-i", "HEAD~", { env: { GIT_SEQUENCE_EDITOR: "echo break >>" } });
  expect((await commit(repo, "between")).all).not.toMatch(/push/i);
  await repo.git("rebase", "--quit");
  expect((await commit(repo, "detached")).all).not.toMatch(/push/i);
  expect(await remoteTip(repo)).toBe(pushed);
  expect(storedSession(repo).violations).toEqual([]);
});

test("a remote that wants a password, or never answers, costs only a warning", async () => {
  let answers = true;
  const server = createServer(
    (_, reply) => answers && reply.writeHead(401, { "WWW-Authenticate": "Basic" }).end(),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const { repo } = await workingSession({ options: { hooks: [{ name: "push", timeoutSeconds: 4 }] } });
  await repo.git("remote", "set-url", "origin", `http://127.0.0.1:${server.address().port}/shop.git`);

  expect(await commit(repo, "one")).toMatchObject({
    exitCode: 0,
    all: expect.stringMatching(/terminal prompts disabled.*\[push-failed\]/s),
  });
  const blocked = await session(repo, "end");
  expect(blocked).toMatchObject({
    exitCode: 1,
    findings: [{ code: "unpushed", message: expect.stringContaining("did not confirm") }],
  });
  answers = false;
  expect(await commit(repo, "two")).toMatchObject({
    exitCode: 0,
    all: expect.stringContaining("[session-hook-timeout]"),
  });
  expect(storedSession(repo).commits).toMatchObject([{ pushed: false }, { pushed: false }]);
});

test("in manual mode a waiting commit only warns, and is posted once after the user's push", async () => {
  const options = {
    push: { mode: "manual", lateAfterSeconds: 0 },
    hooks: [{ name: "tell", on: "commit", run: ["tee", "../told"] }],
  };
  const { repo, forge } = await workingSession({ options, preCommit: true });
  await commit(repo, "one");
  expect(JSON.parse(repo.read("../told")).data).toMatchObject({
    commits: [{ subject: "Add one", pushed: false }],
  });
  const second = await commit(repo, "two");
  expect(second).toMatchObject({
    exitCode: 0,
    all: expect.stringMatching(/\[L1\] .*"Add one".*\[late-push\]/),
  });
  expect(openCodes(storedSession(repo))).toEqual(["late-push"]);
  expect(comments(forge)).toEqual([]);

  expect((await repo.sh(/Run: (git push.*)/.exec(second.all)[1])).exitCode).toBe(0);
  await Promise.all(["a", "b"].map((text) => session(repo, "note", text)));
  expect(comments(forge)).toEqual([expect.stringContaining("Add one"), expect.stringContaining("Add two")]);
  expect(openCodes(storedSession(repo))).toEqual([]);
});

test("the end believes the remote and not the tracking refs", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  await commit(repo, "cart");
  await repo.git("push", "-q", "origin", "feature");
  const origin = repo.at(`${repo.sandbox}/origin.git`);
  await origin.git("branch", "-D", "feature");
  expect((await session(repo, "end")).codes).toEqual(["unpushed"]);

  // Someone else has the commit under one of their own, which this clone has never seen.
  const sha = await head(repo);
  await origin.git(
    "branch",
    "theirs",
    await origin.git("commit-tree", "-p", sha, "-m", "Go on", `${sha}^{tree}`),
  );
  const refs = await repo.git("for-each-ref");
  expect(await session(repo, "end")).toMatchObject({ exitCode: 0, codes: [] });
  expect(await repo.git("for-each-ref")).toBe(refs);
});

test("a push counts in a clone that tracks only one branch, and a remote that is gone is named", async () => {
  const { repo, forge } = await workingSession();
  await repo.git("remote", "set-branches", "origin", "main");
  await commit(repo, "cart");
  expect(await session(repo, "status")).toMatchObject({ locked: false, commits: [{ pushed: true }] });
  expect(comments(forge)).toHaveLength(1);

  await repo.git("remote", "rename", "origin", "upstream");
  expect((await commit(repo, "more")).all).toMatch(/\[push-failed\].*This clone has no remote origin/s);
});
