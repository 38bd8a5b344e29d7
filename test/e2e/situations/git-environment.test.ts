import { describe, expect, test } from "vitest";
import { shell } from "../../support/checks.js";
import { commit, FORMAT, hookedRepo, lines, stored } from "../../support/fixers.js";
import {
  accepted,
  expectFixedAroundEdit,
  MESSY,
  MESSY_EDITED,
  refused,
  stagePartly,
  status,
  TIDY,
  TIDY_EDITED,
} from "./steps.js";

describe("the index that git names", () => {
  test("commit -a commits the fix and leaves nothing behind", async () => {
    const repo = await hookedRepo();
    repo.write({ "a.txt": MESSY });
    accepted(await commit(repo, "-a"));
    expect([await stored(repo, "a.txt"), await status(repo)]).toEqual([TIDY, ""]);
  });

  test("a commit of one path takes that path alone, and the rest stays staged", async () => {
    const repo = await hookedRepo();
    await repo.stage({ "b.txt": "BAD   b\n" });
    repo.write({ "a.txt": MESSY });
    accepted(await commit(repo, "a.txt"));
    expect([await stored(repo, "a.txt"), await stored(repo, "b.txt")]).toEqual([TIDY, "b\n"]);
    expect([await status(repo), await stored(repo, "b.txt", "")]).toEqual(["M  b.txt", "BAD   b\n"]);
  });

  test("commit -p takes the chosen hunk alone", async () => {
    const repo = await hookedRepo();
    repo.write({ "a.txt": MESSY_EDITED });
    accepted(await commit(repo, "-p", { input: "y\nn\n" }));
    await expectFixedAroundEdit(repo);
    expect(await status(repo)).toBe(" M a.txt");
  });

  test("a commit of one path leaves the fix staged where the index is a symlink", async () => {
    const repo = await hookedRepo();
    repo.write({ "a.txt": MESSY });
    accepted(
      await repo.sh("mv .git/index ../index; ln -s ../../index .git/index; git commit -qm Change a.txt"),
    );
    expect([repo.read("a.txt"), await status(repo)]).toEqual([TIDY, ""]);
  });

  test("a refused commit -a stages nothing", async () => {
    const repo = await hookedRepo();
    repo.write({ "a.txt": MESSY, "b.txt": "BAD\n" });
    refused(await commit(repo, "-a"), "t/lint failed");
    expect([await status(repo), repo.read("b.txt")]).toEqual([" M a.txt\n M b.txt", "BAD\n"]);
  });
});

test.each(["wholly", "partly"])(
  "in a linked worktree, a check's own git init never reaches the repository (%s staged)",
  async (how) => {
    const nested = shell('cd "$(mktemp -d)"; git init -q; git config some.key 1; test -d .git', {
      inheritEnv: true,
    });
    const main = await hookedRepo({ "t/format": FORMAT, "t/nested": nested });
    await main.git("worktree", "add", "-q", "../w");
    const config = main.read(".git/config");
    const repo = main.at(main.path("../w"));
    await repo.stage({ "a.txt": MESSY });
    if (how === "partly") repo.write({ "a.txt": MESSY_EDITED });
    accepted(await commit(repo));
    expect([await stored(repo, "a.txt"), repo.read("a.txt")]).toEqual([
      TIDY,
      how === "partly" ? TIDY_EDITED : TIDY,
    ]);
    expect([main.read(".git/config"), await status(main)]).toEqual([config, ""]);
  },
);

test.each([
  ["from a subfolder", "", "cd d; git commit -qm Change"],
  ["with --git-dir and --work-tree", "", "cd ..; git --git-dir=repo/.git --work-tree=repo commit -qm Change"],
  ["with a split index", "git config core.splitIndex true; git update-index --split-index"],
  [
    "in a sparse checkout, beside a file that is only intended to be added",
    "git sparse-checkout set --sparse-index d tools .vinaya",
    "touch d/later.md; git add -N d/later.md; git commit -qm Change; git rm -qf d/later.md",
  ],
])("a partly staged file is fixed %s", async (_, setUp, action = "git commit -qm Change") => {
  const repo = await hookedRepo(undefined, { files: { "d/c.txt": lines(), "far/e.txt": "e\n" } });
  accepted(await repo.sh(setUp));
  await stagePartly(repo, "d/c.txt");
  accepted(await repo.sh(action));
  await expectFixedAroundEdit(repo, "d/c.txt");
  expect(await status(repo)).toBe(" M d/c.txt");
});

describe("a file that git is told not to look at", () => {
  test.each(["--skip-worktree", "--assume-unchanged"])("keeps its edit and its mark (%s)", async (mark) => {
    const repo = await hookedRepo();
    await stagePartly(repo);
    await repo.git("update-index", mark, "a.txt");
    accepted(await commit(repo));
    await expectFixedAroundEdit(repo);
    expect(await status(repo)).toBe("");
  });

  test("is fixed outside a sparse checkout, and does not then look deleted", async () => {
    const repo = await hookedRepo();
    await repo.commit({ "far/e.txt": MESSY });
    await repo.git("branch", "side");
    accepted(
      await repo.sh(
        "git reset -q --hard main; git sparse-checkout set tools .vinaya; git cherry-pick -n side",
      ),
    );
    accepted(await commit(repo));
    expect([await stored(repo, "far/e.txt"), repo.exists("far"), await status(repo)]).toEqual([
      TIDY,
      false,
      "",
    ]);
  });
});

describe("what git converts", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const same = (text) => text;

  test.each([
    ["core.autocrlf=true", "git config core.autocrlf true", crlf],
    ["core.autocrlf=true, saved with LF", "git config core.autocrlf true", same],
    ["core.autocrlf=input", "git config core.autocrlf input", crlf],
    ["eol=crlf", "echo '*.txt text eol=crlf' >>.gitattributes; git add .gitattributes", crlf],
  ])("line ends stay as each side has them (%s)", async (_, setUp, saved) => {
    const repo = await hookedRepo(undefined, { files: { ".gitattributes": "tools/* -text\n" } });
    accepted(await repo.sh(setUp));
    await repo.stage({ "b.txt": saved("b   b\n") });
    accepted(await commit(repo));
    expect([await stored(repo, "b.txt"), repo.read("b.txt")]).toEqual(["b b\n", saved("b b\n")]);

    await repo.stage({ "a.txt": saved(MESSY), "b.txt": saved("c   c\n") });
    repo.write({ "a.txt": saved(MESSY_EDITED) });
    accepted(await commit(repo));
    expect([await stored(repo, "a.txt"), repo.read("a.txt")]).toEqual([TIDY, saved(TIDY_EDITED)]);
    expect([await stored(repo, "b.txt"), repo.read("b.txt")]).toEqual(["c c\n", saved("c c\n")]);
  });

  async function filtered(clean, smudge) {
    const repo = await hookedRepo(undefined, { files: { ".gitattributes": "c.txt filter=own\n" } });
    await repo.git("config", "filter.own.clean", clean);
    await repo.git("config", "filter.own.smudge", smudge);
    return repo;
  }

  test("a filtered file is fixed as the disk has it, and committed as git stores it", async () => {
    const repo = await filtered("tr ' ' _", "tr _ ' '");
    await stagePartly(repo, "c.txt");
    accepted(await commit(repo));
    expect([await stored(repo, "c.txt"), repo.read("c.txt")]).toEqual([
      TIDY.replaceAll(" ", "_"),
      TIDY_EDITED,
    ]);
  });

  test.each(["in place", "in a scratch checkout"])(
    "lines that a filter keeps out of git stay on disk (%s)",
    async (where) => {
      const repo = await filtered("sed /^private/d", "cat");
      await repo.stage({ "c.txt": `${MESSY}private\n` });
      if (where !== "in place") await stagePartly(repo);
      accepted(await commit(repo));
      expect([await stored(repo, "c.txt"), repo.read("c.txt")]).toEqual([TIDY, `${TIDY}private\n`]);
    },
  );
});

test("a submodule is left alone by a commit around it, and guarded like any repository within", async () => {
  const repo = await hookedRepo();
  const url = repo.path("../origin.git");
  await repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", url, "lib.txt");
  const inner = repo.at(repo.path("lib.txt"));
  await stagePartly(inner);
  await stagePartly(repo);
  accepted(await commit(repo));
  await expectFixedAroundEdit(repo);
  expect([inner.read("a.txt"), await stored(inner, "a.txt", "")]).toEqual([MESSY_EDITED, MESSY]);

  accepted(await inner.sh("vinaya install; git switch -qc inner; git commit -qm Change"));
  await expectFixedAroundEdit(inner);
});
