import { expect, test } from "vitest";
import { session, storedSession } from "../../support/session.js";
import { adding, bypasses, commit, head, MANUAL, unhooked, workingSession } from "./fixture.js";

const subjects = async (repo) => {
  const { commits, locked } = await session(repo, "status");
  expect(locked).toBe(false);
  return commits.map(({ subject }) => subject);
};

test("a session's commits follow amends, replays, merges and resets", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  await repo.git("worktree", "add", "-q", "../side");
  const side = repo.at(`${repo.sandbox}/side`);
  await unhooked(
    side,
    [
      adding("theirs"),
      "git branch base",
      adding("picked"),
      "git switch -qc other base",
      adding("merged"),
    ].join("\n"),
  );

  await commit(repo, "cart");
  await repo.git("commit", "--amend", "-m", "Add a cart");
  expect(await subjects(repo)).toEqual(["Add a cart"]);

  await repo.git("rebase", "base");
  await unhooked(
    repo,
    "git cherry-pick --no-ff -x side; git revert --no-edit HEAD; git merge --no-ff -m 'Merge other' other",
  );
  const all = ["Add a cart", "Add picked", 'Revert "Add picked"', "Merge other"];
  expect(await subjects(repo)).toEqual(all);

  const tip = await head(repo);
  await repo.git("reset", "-q", "--hard", "base");
  await session(repo, "note", "Start again");
  expect(storedSession(repo).commits).toEqual([]);
  await repo.git("reset", "-q", "--hard", tip);
  expect(await subjects(repo)).toEqual(all);
  expect(bypasses(repo)).toEqual([]);
});

test("commits that a script rewords stay the session's", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  for (const name of ["one", "two"]) await commit(repo, name);
  const env = { FILTER_BRANCH_SQUELCH_WARNING: "1", GIT_COMMITTER_DATE: "2040-01-01T00:00:00Z" };
  await repo.git("filter-branch", "--msg-filter", "sed s/Add/Keep/", "HEAD~2..HEAD", { env });
  expect(await subjects(repo)).toEqual(["Keep one", "Keep two"]);
});

test("commits are known without a reflog, and after git has expired it", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  await commit(repo, "one");
  await repo.git("reflog", "expire", "--expire=all", "--all");
  await commit(repo, "two");
  await repo.git("config", "core.logAllRefUpdates", "false");
  repo.write({ ".git/logs": null });
  await commit(repo, "three");
  expect(await subjects(repo)).toEqual(["Add one", "Add two", "Add three"]);
  expect((await commit(repo, "four", "--no-verify")).all).toContain("[hook-bypass]");
});

test("a linked worktree has a session and a lock of its own", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  await repo.git("worktree", "add", "-q", "../side");
  const side = repo.at(`${repo.sandbox}/side`);
  repo.write({
    ".git/hooks/pre-commit": {
      script: repo.read(".git/hooks/pre-push").replace("hook=pre-push", "hook=pre-commit"),
    },
  });
  await unhooked(side, adding("earlier"));
  expect((await session(side, "start", "--issue", "1")).exitCode).toBe(0);
  await commit(side, "later", "--no-verify");
  expect(await session(side, "status")).toMatchObject({ locked: true, commits: [{ subject: "Add later" }] });
  expect(await subjects(repo)).toEqual([]);
});

test("what git commits after a conflict, or with an editor, is no bypass", async () => {
  const { repo } = await workingSession({ options: MANUAL });
  await repo.git("worktree", "add", "-q", "../side");
  await unhooked(
    repo.at(`${repo.sandbox}/side`),
    "echo theirs >cart.txt; git add cart.txt; git commit -qm 'Add their cart'",
  );
  await commit(repo, "cart");
  const resolving = (command, text) =>
    `git ${command} side || { echo ${text} >cart.txt; git add cart.txt; git ${command} --continue; }`;
  const steps = [
    resolving("cherry-pick", "picked"),
    "git revert --edit HEAD",
    resolving("merge", "merged"),
    "git reset -q --hard HEAD~3",
    resolving("rebase", "rebased"),
  ];
  const done = await repo.sh(steps.join("\n"), { env: { GIT_EDITOR: "true" } });
  expect(done.exitCode, done.all).toBe(0);
  expect(await subjects(repo)).toEqual(["Add cart"]);
  expect(bypasses(repo)).toEqual([]);
});
