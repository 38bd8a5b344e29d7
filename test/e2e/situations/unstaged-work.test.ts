import { lstatSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { appears, only, shell } from "../../support/checks.js";
import { calls, commit, FORMAT, hookedRepo, LINT, lines, stored, TOOLS } from "../../support/fixers.js";
import { emptyRepo } from "../../support/repo.js";
import {
  accepted,
  expectFixedAroundEdit,
  interruptCommit,
  MESSY,
  MESSY_EDITED,
  mend,
  refused,
  STALL,
  stagePartly,
  status,
  TIDY,
  TIDY_EDITED,
  unreliable,
} from "./steps.js";

describe("a partly staged file", () => {
  test("is committed formatted, and keeps its edit, its mode and the stash", async () => {
    const repo = await hookedRepo();
    accepted(await repo.sh("echo later >b.txt; git stash -q"));
    const stash = await repo.git("stash", "list", "--format=%H");
    await stagePartly(repo);
    await repo.sh("chmod 700 a.txt");
    accepted(await commit(repo));
    await expectFixedAroundEdit(repo);
    expect(statSync(repo.path("a.txt")).mode & 0o777).toBe(0o700);
    expect(await repo.git("ls-tree", "HEAD", "a.txt")).toMatch(/^100644/);
    expect(await repo.git("stash", "list", "--format=%H")).toBe(stash);
  });

  test("is left as it is on disk when the fix meets the edit, and a note says so", async () => {
    const repo = await hookedRepo();
    await repo.stage({ "a.txt": MESSY });
    const again = lines({ 1: "one   again" });
    repo.write({ "a.txt": again, "b.txt": "b   b\n" });
    const result = await commit(repo);
    accepted(result);
    expect(result.all).toMatch(/a\.txt.*on disk is unchanged/);
    expect([await stored(repo, "a.txt"), repo.read("a.txt"), repo.read("b.txt")]).toEqual([
      TIDY,
      again,
      "b   b\n",
    ]);
  });

  test("is judged by what is staged, whatever the disk holds", async () => {
    const repo = await hookedRepo();
    await repo.stage({ "b.txt": "BAD\n" });
    repo.write({ "b.txt": "good\n" });
    refused(await commit(repo), "t/lint failed");
    await repo.git("add", "b.txt");
    repo.write({ "b.txt": "BAD\n" });
    accepted(await commit(repo));
    expect([await stored(repo, "b.txt"), repo.read("b.txt")]).toEqual(["good\n", "BAD\n"]);
  });

  test("is judged and fixed in the first commit of a repository", async () => {
    const repo = await emptyRepo();
    repo.write({
      ...TOOLS,
      "vinaya.config.yaml": only({ "t/format": FORMAT, "t/lint": LINT }),
      "a.txt": "BAD\n",
    });
    accepted(await repo.sh("vinaya init --yes; git add -A; echo edited >a.txt"));
    refused(await commit(repo), "t/lint failed");
    expect(repo.read("a.txt")).toBe("edited\n");
    await stagePartly(repo);
    accepted(await commit(repo));
    await expectFixedAroundEdit(repo);
  });

  test("keeps what an editor saves while the fixer runs", async () => {
    const repo = await hookedRepo({ "t/format": unreliable('echo saved >>"$HOME/../repo/a.txt"') });
    await stagePartly(repo);
    accepted(await commit(repo));
    expect([await stored(repo, "a.txt"), repo.read("a.txt")]).toEqual([TIDY, `${TIDY_EDITED}saved\n`]);
  });
});

test("a file that is only meant to be added is neither judged nor committed", async () => {
  const repo = await hookedRepo();
  await repo.sh("echo 'BAD   n' >n.txt; git add -N n.txt");
  await repo.stage({ "a.txt": MESSY });
  accepted(await commit(repo));
  expect([repo.read("n.txt"), await status(repo), await stored(repo, "a.txt")]).toEqual([
    "BAD   n\n",
    " A n.txt",
    TIDY,
  ]);
});

describe("a staged file that on disk", () => {
  test.each([
    ["is deleted", "rm d/c.txt", "test ! -e d/c.txt"],
    ["is a folder", "rm d/c.txt; mkdir d/c.txt; echo mine >d/c.txt/x", "grep -qx mine d/c.txt/x"],
    ["is a symlink", "mv d/c.txt moved; ln -s ../moved d/c.txt", "test -L d/c.txt; grep -q 'one   1' moved"],
    ["has a file for its folder", "rm -r d; echo mine >d", "grep -qx mine d"],
  ])("%s is committed formatted, and the disk stays so", async (_, change, stillSo) => {
    const repo = await hookedRepo();
    await repo.stage({ "d/c.txt": MESSY });
    accepted(await repo.sh(change));
    accepted(await commit(repo));
    expect(await stored(repo, "d/c.txt")).toBe(TIDY);
    accepted(await repo.sh(stillSo));
  });
});

test("a fix is never left behind a symlink that has replaced a staged file's folder", async () => {
  const repo = await hookedRepo();
  await repo.stage({ "d/c.txt": MESSY });
  refused(await repo.sh("mv d moved; ln -s moved d; git commit -qm Change"), "beyond a symbolic link");
  expect([await stored(repo, "d/c.txt", ""), repo.read("moved/c.txt")]).toEqual([MESSY, MESSY]);
});

test("an edit that is saved while a fixer fails in place can be had back", async () => {
  const repo = await hookedRepo({
    "t/format": unreliable('echo >"$HOME/running"; until [ -e "$HOME/mended" ]; do sleep 0.02; done; exit 2'),
  });
  await repo.stage({ "a.txt": MESSY });
  const run = commit(repo);
  await appears(repo.path("../home/running"));
  repo.write({ "a.txt": MESSY_EDITED });
  await mend(repo);
  accepted(await repo.sh(/git cat-file .*/.exec((await run).all)[0]));
  expect([await stored(repo, "a.txt", ""), repo.read("a.txt.undone")]).toEqual([MESSY, MESSY_EDITED]);
});

describe("an operation in progress", () => {
  async function conflicting() {
    const repo = await hookedRepo();
    await repo.git("switch", "-qc", "side");
    await repo.commit({ "a.txt": lines({ 1: "theirs" }), "side.txt": "from   side\n" }, "Side");
    await repo.git("switch", "-q", "feature");
    await repo.commit({ "a.txt": lines({ 1: "ours" }) }, "Ours");
    return repo;
  }

  test("a merge keeps both parents, and only its resolution is formatted", async () => {
    const repo = await conflicting();
    refused(await repo.run("git", "merge", "side"), "CONFLICT");
    await stagePartly(repo);
    accepted(await repo.run("git", "commit", "--no-edit"));
    await expectFixedAroundEdit(repo);
    expect((await repo.git("log", "-1", "--format=%p")).split(" ")).toHaveLength(2);
    expect([await stored(repo, "side.txt"), repo.read("side.txt")]).toEqual([
      "from   side\n",
      "from   side\n",
    ]);
  });

  test.each([
    ["cherry-pick", "CHERRY_PICK_HEAD", "Side"],
    ["rebase", "REBASE_HEAD", "Ours"],
  ])("a %s outlives a refusal and goes on", async (operation, mark, subject) => {
    const repo = await conflicting();
    refused(await repo.run("git", operation, "side"), "CONFLICT");
    await repo.stage({ "a.txt": "BAD\n" });
    repo.write({ "a.txt": "edited\n" });
    refused(await repo.run("git", "commit", "--no-edit"), "t/lint failed");
    expect(repo.exists(`.git/${mark}`)).toBe(true);
    await stagePartly(repo);
    accepted(await repo.run("git", "commit", "--no-edit"));
    await expectFixedAroundEdit(repo);
    if (operation === "rebase") accepted(await repo.sh("git checkout -q a.txt; git rebase --continue"));
    expect(await repo.git("log", "-1", "--format=%s", "feature")).toBe(subject);
  });

  test("an amend takes the fix and not the edit", async () => {
    const repo = await hookedRepo();
    await repo.commit({ "b.txt": "new\n" });
    await stagePartly(repo);
    accepted(await commit(repo, "--amend"));
    await expectFixedAroundEdit(repo);
    expect(await repo.git("rev-list", "--count", "main..")).toBe("1");
  });
});

describe("a commit that is interrupted", () => {
  const stalling = () => hookedRepo({ "t/format": unreliable(`echo half >"$f"; ${STALL}`) });

  test.each([
    ["SIGINT", "partly"],
    ["SIGKILL", "partly"],
    ["SIGINT", "wholly"],
    ["SIGTERM", "wholly"],
    ["SIGHUP", "wholly"],
  ])("by %s leaves a %s staged file as it was, and the next one works", async (signal, how) => {
    const repo = await stalling();
    await repo.stage({ "a.txt": MESSY });
    const [before, after] = how === "partly" ? [MESSY_EDITED, TIDY_EDITED] : [MESSY, TIDY];
    repo.write({ "a.txt": before });
    await interruptCommit(repo, signal);
    expect([await stored(repo, "a.txt"), await stored(repo, "a.txt", ""), repo.read("a.txt")]).toEqual([
      lines(),
      MESSY,
      before,
    ]);
    await mend(repo);
    accepted(await commit(repo));
    expect([await stored(repo, "a.txt"), repo.read("a.txt")]).toEqual([TIDY, after]);
  });

  test("by SIGKILL while the fixer rewrites the only copy of an edit is told how to get it back", async () => {
    const repo = await stalling();
    repo.write({ "a.txt": MESSY });
    await interruptCommit(repo, "SIGKILL", "-a");
    await mend(repo);
    const next = await repo.sh("rm .git/index.lock; vinaya check --all");
    accepted(await repo.sh(/git cat-file .*/.exec(next.all)[0]));
    accepted(await commit(repo, "-a"));
    expect([await stored(repo, "a.txt"), await status(repo)]).toEqual([TIDY, ""]);
  });
});

describe.each([
  ["in place", MESSY, TIDY],
  ["in a scratch checkout", MESSY_EDITED, TIDY_EDITED],
])("a formatter %s", (_, before, after) => {
  test.each([
    ["fails midway", 'printf "one 1" >"$f"; exit 1'],
    ["passes with empty output", ': >"$f"'],
    ["crashes", 'echo half >"$f"; kill -KILL $$'],
    ["hangs", 'echo half >"$f"; sleep 600', { timeoutMs: 2000 }],
    ["deletes the file", 'rm "$f"; exit'],
    ["puts a folder in the file's place", 'rm "$f"; mkdir "$f"; : >"$f/x"; exit'],
    ["puts a symlink in the file's place", 'ln -sf b.txt "$f"; exit'],
  ])(
    "that %s is named, cuts nothing short and does not hinder the next commit",
    async (_, mischief, fields) => {
      const repo = await hookedRepo({ "t/format": unreliable(mischief, fields) });
      await repo.stage({ "a.txt": MESSY });
      repo.write({ "a.txt": before });
      refused(await commit(repo), "✗ t/format");
      expect(lstatSync(repo.path("a.txt")).isFile()).toBe(true);
      expect([await stored(repo, "a.txt", ""), repo.read("a.txt")]).toEqual([MESSY, before]);
      await mend(repo);
      accepted(await commit(repo));
      expect([await stored(repo, "a.txt"), repo.read("a.txt")]).toEqual([TIDY, after]);
    },
  );
});

test("a generator stages its output over one that is only meant to be added", async () => {
  const generate = shell("cp b.txt made.out", { include: "b.txt", fix: true, outputs: "made.out" });
  const repo = await hookedRepo({ "t/make": generate, "t/lint": LINT });
  await repo.stage({ "b.txt": "new\n" });
  await repo.sh("echo mine >made.out; git add -N made.out");
  accepted(await commit(repo));
  expect([await stored(repo, "made.out"), repo.read("made.out")]).toEqual(["new\n", "mine\n"]);
  expect(await calls(repo)).toEqual(["no-bad b.txt"]);
});
