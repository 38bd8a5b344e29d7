import { expect, test } from "vitest";
import { shell } from "../../support/checks.js";
import { calls, commit, FORMAT, hookedRepo, LINT, stored } from "../../support/fixers.js";
import { accepted, MESSY, MESSY_EDITED, refused, status, TIDY, TIDY_EDITED } from "./steps.js";

const NAMES = [
  "a b",
  "é",
  'q"$x',
  "-n",
  "new\nline",
  "tab\t",
  "*",
  "[b]",
  "?",
  ":(top)b",
  "back\\slash",
  "{files}",
].map((name) => `${name}.txt`);

test.each([
  ["wholly", MESSY, TIDY],
  ["partly", MESSY_EDITED, TIDY_EDITED],
])("%s staged files are checked and formatted under their exact names", async (_, before, after) => {
  const list = shell(`printf '%s\\0' {files} >"$HOME/names"`, { include: "*.txt" });
  const repo = await hookedRepo({ "t/format": FORMAT, "t/lint": LINT, "t/list": list });
  const all = (text) => Object.fromEntries(NAMES.map((name) => [name, text]));
  await repo.stage(all(MESSY));
  repo.write({ ...all(before), "b.txt": "BAD   b\n" });
  accepted(await commit(repo));
  for (const name of NAMES)
    expect([name, await stored(repo, name), repo.read(name)]).toEqual([name, TIDY, after]);
  const given = repo.read("../home/names").split("\0").slice(0, -1);
  expect(given.map((name) => name.replace(/^\.\//, "")).sort()).toEqual(NAMES.toSorted());
  expect([await stored(repo, "b.txt"), repo.read("b.txt")]).toEqual(["b\n", "BAD   b\n"]);
});

test.each([
  ["the old name of a renamed file", "git mv a.txt c.txt", "a.txt", ["no-bad c.txt"]],
  ["the new name of a renamed file", "git mv a.txt c.txt", "c.txt", ["no-bad c.txt"]],
  ["a deleted file", "git rm -q b.txt", "b.txt", []],
])(
  "%s counts for scope and doc ownership, and nothing missing is opened",
  async (_, change, path, opened) => {
    const repo = await hookedRepo(
      { "t/lint": LINT, "t/scoped": { run: "false", include: path }, "doc-coverage": {} },
      { files: { ".vinaya/doc-owners": `${path} guide.md\n`, "guide.md": "# Guide\n" } },
    );
    const result = await repo.sh(`${change}; git commit -qm Change`);
    refused(result, "t/scoped failed");
    refused(result, /doc-coverage failed[\s\S]*guide\.md/);
    expect(await calls(repo)).toEqual(opened);
  },
);

test("a glob reaches files and folders that start with a dot", async () => {
  const repo = await hookedRepo({ "t/lint": { ...LINT, include: "**/*.txt" } });
  const names = ["x.txt", ".x.txt", ".cfg/x.txt"];
  await repo.stage(Object.fromEntries(names.map((name) => [name, "BAD\n"])));
  const result = await commit(repo);
  refused(result, "t/lint failed");
  expect(result.all.split(/\s+/)).toEqual(expect.arrayContaining(names));
});

test("a symlink stays one, and its target is not formatted through it", async () => {
  const repo = await hookedRepo();
  await repo.stage({ "l.txt": { link: "b.txt" }, "a.txt": MESSY });
  repo.write({ "b.txt": "BAD   b\n" });
  accepted(await commit(repo));
  expect(await repo.git("ls-tree", "HEAD", "l.txt")).toMatch(/^120000/);
  expect([repo.read("b.txt"), await status(repo)]).toEqual(["BAD   b\n", " M b.txt"]);
});

test("with core.fileMode off a script is refused by its mode in git, and the advice outlasts a fix", async () => {
  const repo = await hookedRepo({ "exec-bits": {}, "t/format": { ...FORMAT, include: "*.sh" } });
  await repo.git("config", "core.fileMode", "false");
  await repo.stage({ "s.sh": { script: "#!/bin/sh\n" } });
  const result = await commit(repo);
  refused(result, "exec-bits failed");
  accepted(await repo.sh(/run: (.*)/.exec(result.all)[1]));
  accepted(await repo.sh("chmod -x s.sh; echo 'echo   hi' >>s.sh; git add s.sh; git commit -qm Change"));
  expect(await repo.git("ls-tree", "HEAD", "s.sh")).toMatch(/^100755/);
  expect(await stored(repo, "s.sh")).toBe("#!/bin/sh\necho hi\n");
});

test("a script that the command names through a symlink is the candidate's, wherever the link leads on disk", async () => {
  const files = { "tools/lint": { link: "no-bad" }, "tools/lax": { script: "#!/bin/sh\n" } };
  const repo = await hookedRepo({ "t/lint": { ...LINT, run: "tools/lint {files}", inputs: [] } }, { files });
  await repo.stage({ "b.txt": "BAD\n" });
  refused(await repo.sh("ln -sf lax tools/lint; git commit -qm Change"), "t/lint failed");
  refused(await repo.sh("git checkout -q tools/lint; git commit -qm Change"), "t/lint failed");
});
