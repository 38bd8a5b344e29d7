import { expect, test } from "vitest";
import { STATE_FILE, session, sessionEvents, storedSession } from "../../support/session.js";
import {
  adding,
  bypasses,
  comments,
  commit,
  head,
  MANUAL,
  openCodes,
  remoteTip,
  unhooked,
  workingSession,
} from "./fixture.js";

test("--no-verify is not pushed and locks the session until it is reviewed", async () => {
  const { repo, forge } = await workingSession({ preCommit: true });
  const made = await commit(repo, "cart", "--no-verify");
  expect(made.exitCode).toBe(0);
  expect(made.all).toMatch(/\[L4\] Commit \w{7} "Add cart" was made past the git hooks\. \[hook-bypass\]/);
  const sha = await head(repo);
  expect(await remoteTip(repo)).toBe("");
  expect(comments(forge)).toEqual([
    expect.stringMatching(new RegExp(`Level 4.*${sha}.*test@example.com`, "s")),
  ]);

  for (const refused of [await commit(repo, "more"), await repo.run("git", "push", "origin", "feature")]) {
    expect(refused.exitCode).toBe(1);
    expect(refused.all).toContain("[session-locked]");
  }
  expect(await session(repo, "end")).toMatchObject({
    exitCode: 1,
    codes: expect.arrayContaining(["session-locked"]),
  });

  const [, id] = /vinaya session review (\w+)/.exec(made.all);
  expect((await session(repo, "review", id, "--reason", "The hook was broken")).exitCode).toBe(0);
  await repo.git("push", "origin", "feature");
  expect(await remoteTip(repo)).toBe(sha);
  expect((await session(repo, "status")).locked).toBe(false);
  expect(bypasses(repo)).toMatchObject([{ reason: "no-verify", shas: [sha] }]);
  expect(sessionEvents(repo, "violation").filter(({ level }) => level === 4)).toHaveLength(1);
});

test("a commit made while hooks were off is seen by a reader, and recorded once by the next hook", async () => {
  const { repo, forge } = await workingSession({ options: MANUAL });
  await commit(repo, "cart");
  // The same tree as a commit that passed, and a date from before the session.
  await unhooked(repo, "git commit -q --amend -m 'Add anything'", {
    GIT_COMMITTER_DATE: "2001-01-01T00:00:00Z",
  });
  const sha = await head(repo);

  const before = repo.read(STATE_FILE);
  const status = await session(repo, "status");
  expect(status).toMatchObject({
    exitCode: 1,
    locked: true,
    commits: [{ sha }],
    violations: [{ code: "hook-bypass", commit: sha }],
  });
  expect((await repo.check("no-bypass")).errors).toMatchObject([{ code: "hook-bypass", commit: sha }]);
  expect(repo.read(STATE_FILE)).toBe(before);

  const pushes = await Promise.all([1, 2].map(() => repo.run("git", "push", "origin", "feature")));
  for (const push of pushes) expect(push.all).toMatch(/\[hook-bypass\].*\[session-locked\]/s);
  expect(storedSession(repo).violations).toMatchObject([{ id: status.violations[0].id }]);
  expect(comments(forge)).toEqual([expect.stringContaining("git commit --amend")]);
  expect(bypasses(repo)).toMatchObject([{ shas: [sha] }]);
});

test("a push past its hook is one bypass, whatever it carried, and one from another worktree is none", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  await commit(repo, "one");
  await repo.git("worktree", "add", "-q", "../side");
  const side = repo.at(`${repo.sandbox}/side`);
  await side.git("push", "-q", "origin", "feature");
  await unhooked(side, adding("elsewhere"));
  await commit(repo, "two");
  await commit(repo, "three");
  expect(storedSession(repo).violations).toEqual([]);

  await repo.git("push", "-q", "--no-verify", "origin", "feature");
  expect((await commit(repo, "four")).all).toContain(
    '"Add three", with 1 earlier commit, reached the remote past the pre-push hook.',
  );
  const { commits, ...state } = storedSession(repo);
  expect(commits.map(({ subject }) => subject)).toEqual(["Add one", "Add two", "Add three"]);
  expect(openCodes(state)).toEqual(["hook-bypass"]);
  expect(bypasses(repo)).toMatchObject([
    { meta: { stage: "pre-push" }, shas: [commits[1].sha, commits[2].sha] },
  ]);
});

test("a merge or a pull with --no-verify is a bypass, and a pull with the hooks is none", async () => {
  const { repo, forge } = await workingSession();
  await repo.git("worktree", "add", "-q", "../side");
  await unhooked(
    repo.at(`${repo.sandbox}/side`),
    [adding("one"), "git branch one", adding("two"), "git branch two", adding("three")].join("\n"),
  );
  await repo.git("pull", "--no-rebase", "--no-ff", "--no-edit", ".", "one");
  const pushed = await head(repo);
  expect(storedSession(repo).violations).toEqual([]);

  expect((await repo.run("git", "merge", "--no-verify", "--no-edit", "two")).all).toContain("[hook-bypass]");
  await repo.git("pull", "--no-rebase", "--no-verify", "--no-edit", ".", "side");
  expect(openCodes(storedSession(repo))).toEqual(["hook-bypass", "hook-bypass"]);
  expect(await remoteTip(repo)).toBe(pushed);
  expect(comments(forge).at(-1)).toContain("git merge");
  expect(bypasses(repo)).toHaveLength(2);
});

test("work on a branch from before the pack is no bypass, and the end names what is left there", async () => {
  const { repo } = await workingSession();
  await unhooked(
    repo,
    "git worktree add -q ../old -b old main~; cd ../old; echo 'packs: {}' >vinaya.config.yaml; git commit -qam 'Do without'; git switch -q --detach",
  );
  await unhooked(
    repo,
    [
      "git switch -q old",
      adding("one"),
      "git push -q origin old",
      adding("two"),
      "git switch -q feature",
    ].join("\n"),
  );
  const ended = await session(repo, "end");
  expect(ended).toMatchObject({ exitCode: 0, locked: false, codes: ["left-behind"] });
  expect(ended.findings[0].message).toMatch(/1 commit .*"Add two"/);
  expect(
    (await repo.sh(ended.findings[0].agent_recovery_prompt.split("To find it: ")[1])).stdout.trim(),
  ).toBe("old");
});

test("a commit whose post-commit never ran has its stamp", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  repo.write({ ".git/hooks/post-commit": null });
  await commit(repo, "one");
  await commit(repo, "two");
  expect(await session(repo, "status")).toMatchObject({
    locked: false,
    commits: [{ subject: "Add one" }, { subject: "Add two" }],
  });
});

test("with no-bypass switched off, a bypass is logged and locks nothing", async () => {
  const { repo } = await workingSession({ config: { checks: { "no-bypass": false } } });
  await commit(repo, "cart", "--no-verify");
  expect(await remoteTip(repo)).toBe(await head(repo));
  expect(storedSession(repo).violations).toEqual([]);
  expect(bypasses(repo)).toHaveLength(1);
});
