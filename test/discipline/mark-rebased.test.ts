import fc from "fast-check";
import { expect, test } from "vitest";
import { withSkipTrailer } from "../../apps/cli/src/discipline/skip-trailer.js";
import { parseCommitMessage, trailerValues } from "../../checks/formats/commit-message.js";
import { tempRepo } from "../support/repo.js";
import { json, LONG, PACK } from "./fixture.js";

const FACTS = "--format=%T %an %ae %ad %cn %ce %cd %e %s %N";

test("failing commits get the trailer, and nothing else changes", async () => {
  const repo = await tempRepo({ config: PACK });
  const good = await repo.commit({ "a.txt": "a\n" }, "Keep a");
  await repo.commit({ "b.txt": LONG }, "Keep b\n\nSigned-off-by: Ann <ann@example.com>");
  const built = await repo.sh(String.raw`
    export GIT_AUTHOR_NAME=Zoë GIT_AUTHOR_DATE='2001-02-03T04:05:06+0530' GIT_COMMITTER_DATE='2002-02-03T04:05:06-0800'
    git switch -qc side HEAD~; seq 9 > c.txt; git add .; printf 'Keep caf\351' > ../message
    git -c i18n.commitEncoding=latin1 commit -qF ../message
    git switch -q feature; git merge -q --no-edit side
    git cat-file commit HEAD | awk '{ print } /^committer/ { print "gpgsig -----BEGIN\n \n -----END" }' > ../signed
    git reset -q --soft "$(git hash-object -w -t commit ../signed)"; git notes add -m Seen HEAD~
    echo staged > a.txt; git add a.txt; echo unstaged > a.txt`);
  expect(built.exitCode, built.all).toBe(0);
  const picture = async () => [
    await repo.git("log", "--graph", FACTS),
    repo.read(".git/index"),
    repo.read("a.txt"),
  ];
  const [before, oldHead] = [await picture(), await repo.git("rev-parse", "HEAD")];

  const done = await json(repo, "discipline", "mark-rebased", "origin/main..HEAD");
  expect(done).toMatchObject({ scanned: 4, rewritten: 3, signaturesDropped: [oldHead], oldHead });
  expect(done.marked.map(({ subject }) => subject).sort()).toEqual(["Keep b", "Keep café"]);
  expect(await picture()).toEqual(before);
  expect(await repo.git("rev-parse", "HEAD~2", "feature@{1}")).toBe(`${good}\n${oldHead}`);
  expect(await repo.git("log", "-1", "--format=%b", "HEAD~")).toBe(
    "Signed-off-by: Ann <ann@example.com>\nDiscipline: skip due to rebase\n",
  );
  expect(await repo.git("log", "-g", "-1", "--format=%gs")).toBe("vinaya discipline mark-rebased");
  expect(await repo.git("cat-file", "commit", "HEAD")).not.toContain("BEGIN");
  await repo.git("fsck", "--strict");
  expect((await repo.check("commit-subject", "commit-body")).exitCode).toBe(0);
  expect((await repo.vinaya("discipline", "mark-rebased", "origin/main")).stdout).toContain(
    "Nothing was rewritten",
  );
});

test("it refuses what is published, what is elsewhere and what is no range", async () => {
  const repo = await tempRepo({ config: PACK });
  await repo.commit({ "a.txt": LONG });
  await repo.git("push", "-q", "origin", "HEAD:main");
  const head = await repo.commit({ "b.txt": LONG });
  await repo.sh('git branch other "$(git commit-tree -p main -m Other main^{tree})"');
  for (const [range, code] of [
    ["main..HEAD", "commit-published"],
    ["main..other", "range-off-branch"],
    ["main...HEAD", "usage"],
  ]) {
    expect(await json(repo, "discipline", "mark-rebased", range)).toMatchObject({
      exitCode: 2,
      error: { code },
    });
  }
  expect(await repo.git("rev-parse", "HEAD")).toBe(head);
});

test("the trailer counts in any message, and no line is lost", () => {
  const line = fc.constantFrom(
    "",
    "Some prose",
    "Slice: x",
    " folded",
    "discipline: no",
    "Signed-off-by: A",
    "\r",
  );
  const property = fc.property(fc.array(line), (rest) => {
    const message = ["Subject", ...rest].join("\n");
    const marked = withSkipTrailer(message);
    expect(trailerValues(parseCommitMessage(marked), "Discipline")[0]).toMatch(/^skip/);
    expect(marked.replace("Discipline: skip due to rebase\n", "").trimEnd()).toBe(message.trimEnd());
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
