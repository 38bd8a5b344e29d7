import { expect, test } from "vitest";
import { calls, hookedRepo, LINT } from "../../support/fixers.js";
import { accepted, push, refused, status } from "./steps.js";

const linted = () => hookedRepo({ "t/lint": LINT });

async function secondClone(repo, ...flags) {
  await repo.git("clone", "-q", ...flags, `file://${repo.path("../origin.git")}`, "../second");
  return repo.at(repo.path("../second"));
}

test.each([
  ["stale", ""],
  ["deleted", "git branch -qD main"],
])("a new branch is judged by its own changes when the local main is %s", async (_, change) => {
  const repo = await linted();
  await repo.commit({ "theirs.txt": "BAD\n" });
  accepted(
    await repo.sh(
      `git push -q --no-verify origin HEAD:main; git switch -q --no-track -c f origin/main; ${change}`,
    ),
  );
  await repo.commit({ "mine.txt": "mine\n" });
  accepted(await push(repo, "HEAD"));
  expect(await calls(repo)).toEqual(["no-bad mine.txt"]);
});

test("a push of a deletion, a tag and a branch that is not checked out is judged by that branch", async () => {
  const repo = await linted();
  accepted(await repo.sh("git push -q --no-verify origin main:old; git tag -am One v1; git switch -qc g"));
  await repo.commit({ "b.txt": "BAD\n" });
  await repo.git("switch", "-q", "main");
  refused(await push(repo, ":old", "v1", "g"), /t\/lint failed[\s\S]*b\.txt/);
  expect([repo.read("b.txt"), await status(repo)]).toEqual(["b\n", ""]);
  accepted(await push(repo, ":old", "v1"));
  expect(await repo.git("ls-remote", "--refs", "origin")).toMatch(
    /^\w+\trefs\/heads\/main\n\w+\trefs\/tags\/v1$/,
  );
});

test("a push is judged by its commits, whatever is staged or on disk", async () => {
  const repo = await linted();
  await repo.commit({ "b.txt": "BAD\n" });
  await repo.stage({ "b.txt": "good\n" });
  refused(await push(repo, "HEAD"), "t/lint failed");
  await repo.commit();
  repo.write({ "b.txt": "BAD\n" });
  accepted(await push(repo, "HEAD"));
});

test("a forced push over commits that were never fetched is judged", async () => {
  const repo = await linted();
  await repo.commit({ "b.txt": "mine\n" });
  accepted(await push(repo, "HEAD"));
  const other = await secondClone(repo, "-b", "feature");
  await other.commit({ "theirs.txt": "theirs\n" });
  accepted(await push(other, "HEAD"));
  const amend = (text) =>
    repo.sh(`echo ${text} >b.txt; git commit -qan --amend -m Again; git push -qf origin HEAD`);
  refused(await amend("BAD"), "t/lint failed");
  await calls(repo);
  accepted(await amend("good"));
  expect(await calls(repo)).toEqual(["no-bad b.txt"]);
});

test("CI on a clone without history never passes a fault, and says how to fetch the history", async () => {
  const repo = await linted();
  await repo.commit({ "b.txt": "BAD\n" });
  await repo.commit({ "c.txt": "fine\n" });
  accepted(await push(repo, "--no-verify", "HEAD"));
  const shallow = await secondClone(repo, "--depth", "1", "-b", "feature");
  const ci = () => shallow.vinaya("check", "--all", "--diff-only", { env: { GITHUB_ACTIONS: "true" } });
  const blind = await ci();
  expect(blind.exitCode).not.toBe(0);
  expect(blind.all).toContain("fetch-depth: 0");
  await shallow.git("fetch", "-q", "--unshallow", "origin", "+refs/heads/*:refs/remotes/origin/*");
  refused(await ci(), "t/lint failed");
});
