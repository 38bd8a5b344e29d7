import { chmodSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { listedTree } from "../../apps/cli/src/git/listed-tree.js";
import { openRepo } from "../../apps/cli/src/git/repo.js";
import { emptyRepo, tempRepo } from "../support/repo.js";
import { commitCount, follow, rawMessage, reviewed, status } from "./support.js";

const FILES = { "a.ts": "a\n", "b.ts": "b\n" };

test("only the listed file is committed, and a staged stranger is refused", async () => {
  const repo = await tempRepo({ files: { ...FILES, "pkg/c.ts": "c\n" } });
  repo.write({ "a.ts": "a2\n", "b.ts": "b2\n" });
  await repo.git("add", "b.ts");
  const index = readFileSync(repo.path(".git/index"));
  const inPkg = { cwd: repo.path("pkg") };
  const refused = await reviewed(repo, "-m", "Edit a", "--", "../a.ts", inPkg);
  expect(refused).toMatchObject({ exitCode: 1, status: "refused", commit: null, codes: ["foreign-staged"] });
  expect(readFileSync(repo.path(".git/index"))).toEqual(index);
  await follow(repo, refused.hint, inPkg);

  repo.write({ "pkg/c.ts": "c2\n" });
  expect((await reviewed(repo, "-m", "Edit c", "--", "pkg/c.ts", inPkg)).hint).toContain("write c.ts");
  const done = await repo.vinaya("commit", "-m", "Edit a", "--", "../a.ts", inPkg);
  expect(done.exitCode, done.all).toBe(0);
  expect(done.stdout).toMatch(
    /^vinaya: committed \w{12}, exactly as reviewed \(1 file\)\n.*Affected surfaces/s,
  );
  expect(await status(repo)).toBe(" M b.ts\n M pkg/c.ts");
  const events = repo.events().filter(({ kind }) => kind === "commit");
  expect(events.map(({ event }) => event)).toEqual(["refused", "refused", "committed"]);
  expect(events[2]).toMatchObject({ commit: await repo.git("rev-parse", "HEAD"), files: 1 });
  expect(JSON.stringify(events)).not.toContain("Edit a");
});

test("the message and odd names arrive byte for byte", async () => {
  const repo = await tempRepo({ files: { "旧.md": "text\n", "a1.ts": "a\n" } });
  const odd = ["grant", "a*.ts", "-rf", ":(top)x", "two words", "line\nbreak", 'say "hi"\\'];
  repo.write({ "旧.md": null, "新.md": "text\n", "a1.ts": "other\n" });
  repo.write(Object.fromEntries(odd.map((name) => [name, "new\n"])));
  const message = 'Rename "it" in $HOME `now`\n\n# note\ntrailing  \n\n\nit\'s done\n';
  const done = await reviewed(repo, "-m", message, "--", ...odd, "旧.md", "新.md");
  expect(done).toMatchObject({ exitCode: 0, status: "committed", branch: "feature", checkout: repo.dir });
  expect(done.paths).toEqual([...odd, "旧.md", "新.md"].sort());
  expect(await rawMessage(repo)).toBe(message);
  expect(await status(repo)).toBe(" M a1.ts");
  expect(repo.exists(".git/vinaya/commit-grant.json")).toBe(false);
});

test("symlinks, modes, swaps, submodules and line ends are committed as git add would", async () => {
  const files = { "run.sh": "x\n", file: "f\n", "dir/in": "i\n", "linked/in": "l\n", "crlf.txt": "a\n" };
  const repo = await tempRepo({ files: { ...files, ".env": "A=1\n", "hidden.txt": "h\n" } });
  const setUp = await repo.sh(`git init -q sub; git -C sub commit -q --allow-empty -m One
    git add sub 2>/dev/null; git commit -qm Sub; git -C sub commit -q --allow-empty -m Two; echo x >sub/dirt
    git config core.autocrlf true; rm -r file dir linked; git rm -q --cached .env
    printf '.env\\n*.log\\n' >.gitignore; echo kept >kept.log; git add -f kept.log
    git update-index --assume-unchanged hidden.txt; echo more >>hidden.txt`);
  expect(setUp.exitCode, setUp.all).toBe(0);
  repo.write({ "file/in": "f\n", dir: "d\n", linked: { link: "file" }, "crlf.txt": "a\r\nb\r\n" });
  chmodSync(repo.path("run.sh"), 0o755);
  const paths = ["run.sh", "file", "file/in", "dir", "dir/in", "linked", "linked/in", "sub/", ".env"];
  const more = [".gitignore", "kept.log", "./hidden.txt", repo.path("crlf.txt")];
  const done = await reviewed(repo, "-m", "Shuffle", "--", ...paths, ...more);
  expect(done, done.stdout).toMatchObject({ exitCode: 0, codes: [] });
  await repo.sh("git update-index --no-assume-unchanged hidden.txt; git add -A");
  expect(await repo.git("write-tree")).toBe(await repo.git("rev-parse", "HEAD^{tree}"));
  expect(await repo.git("show", "HEAD:crlf.txt")).toBe("a\nb");
  expect(repo.read(".env")).toBe("A=1\n");
});

test("each kind of bad path is named", async () => {
  const files = { ...FILES, "dir/in": "i\n", "swap/in": "s\n", "far/x": "x\n", ".gitignore": "*.log\n" };
  const repo = await tempRepo({ files });
  await repo.sh("git init -q nested; mkfifo pipe; rm -r swap far; git update-index --skip-worktree far/x");
  repo.write({
    "a.ts": "a2\n",
    "dir/in": "i2\n",
    "x.log": "",
    swap: "",
    "nested/f": "",
    link: { link: "dir" },
  });
  const opened = await openRepo(repo.dir, repo.env);
  if (!opened.ok) throw new Error(opened.problem.message);
  onTestFinished(() => opened.value.objects.close());
  for (const [path, said] of [
    [".", "A folder"],
    ["", "A folder"],
    ["dir", "A folder"],
    ["nested", "A folder"],
    ["nested/f", "Inside a submodule"],
    ["x.log", "Ignored"],
    ["b.ts", "Same on disk"],
    ["far/x", "Same on disk"],
    ["*.ts", "No such file"],
    ["link/in", "No such file"],
    ["../x", "Outside"],
    [".git/config", "Outside"],
    ["pipe", "Neither"],
    ["swap", "not listed: swap/in"],
  ]) {
    expect(await listedTree(opened.value, ["a.ts", path]), path).toMatchObject({
      problem: { code: "bad-path", message: expect.stringContaining(said) },
    });
  }
});

test("a first commit of thousands of files", async () => {
  const repo = await emptyRepo();
  const names = Array.from({ length: 3000 }, (_, at) => `${"folder/".repeat(7)}file-${at}.txt`);
  repo.write(Object.fromEntries(names.map((name) => [name, "x\n"])));
  const done = await reviewed(repo, "-m", "Start", "--", ...names);
  expect(done).toMatchObject({ exitCode: 0, branch: "main" });
  expect(await commitCount(repo)).toBe(1);
  expect(await status(repo)).toBe("");
});

test("a linked worktree with a detached HEAD signs its commit, and says where a staged version went", async () => {
  const main = await tempRepo({ files: FILES });
  await main.sh(`git worktree add -q --detach ../side; ssh-keygen -q -t ed25519 -N "" -f "$HOME/key"
    git config gpg.format ssh; git config user.signingkey "$HOME/key"; git config commit.gpgsign true`);
  const repo = main.at(`${main.sandbox}/side`);
  await repo.stage({ "a.ts": "only in the index\n" });
  repo.write({ "a.ts": "on disk\n" });
  const done = await reviewed(repo, "-m", "Edit a", "--", "a.ts");
  expect(done).toMatchObject({ exitCode: 0, branch: null, checkout: repo.dir, codes: ["staged-replaced"] });
  expect((await follow(repo, done.hint)).stdout).toBe("only in the index");
  expect(await repo.git("cat-file", "commit", "HEAD")).toContain("gpgsig ");
  expect(await commitCount(main)).toBe(1);
});

test("a dry run changes nothing, and its id holds only for what it showed", async () => {
  const repo = await tempRepo({ files: FILES });
  repo.write({ "a.ts": "a2\n", "new.ts": "brand new\u001b[2K\u202e\n" });
  const args = ["-m", "Edit a", "--", "a.ts", "new.ts"];
  const index = readFileSync(repo.path(".git/index"));
  const dry = await repo.vinaya("commit", "--dry-run", ...args);
  expect(dry.stdout).toMatch(/Edit a.*M a\.ts\n {2}A new\.ts.*\+a2.*\+brand new<U\+001B>\[2K<U\+202E>/s);
  expect(readFileSync(repo.path(".git/index"))).toEqual(index);
  const [, id] = /Review ([0-9a-f]{12}) /.exec(dry.stdout) ?? [];

  repo.write({ "a.ts": "a3\n" });
  expect(await reviewed(repo, "--expect", id, ...args)).toMatchObject({
    exitCode: 1,
    codes: ["review-stale"],
  });
  repo.write({ "a.ts": "a2\n" });
  expect(await reviewed(repo, "--expect", id, ...args)).toMatchObject({ exitCode: 0, reviewId: id });
  expect(await commitCount(repo)).toBe(2);
});

test("a merge is concluded with its parents in order, and with nothing else", async () => {
  const repo = await tempRepo({ files: { ...FILES, "c.ts": "c\n" } });
  await repo.git("switch", "-qc", "other");
  const theirs = await repo.commit({ "a.ts": "theirs\n", "b.ts": "clean\n" });
  await repo.git("switch", "-q", "feature");
  const ours = await repo.commit({ "a.ts": "ours\n" });
  const merge = (...args) => reviewed(repo, "-m", "Merge other", "--merge", ...args);
  expect((await merge()).codes).toEqual(["no-merge"]);
  await repo.run("git", "cherry-pick", "other");
  expect((await merge()).said).toBe("A git cherry-pick is in progress.");
  await repo.sh("git cherry-pick --abort; git tag -am v1 v1 other; git merge v1");
  expect((await merge()).codes).toEqual(["unmerged"]);
  await repo.stage({ "a.ts": "both\n", "c.ts": "unrelated\n" });
  expect((await reviewed(repo, "-m", "x", "--", "a.ts")).codes).toEqual(["operation-in-progress"]);
  expect(await merge()).toMatchObject({ exitCode: 1, codes: ["foreign-staged"] });

  repo.write({ "a.ts": "not staged\n" });
  expect(await merge("--", "c.ts")).toMatchObject({ exitCode: 0, paths: ["a.ts", "b.ts", "c.ts"] });
  expect(await repo.git("log", "-1", "--format=%P")).toBe(`${ours} ${theirs}`);
  expect(await status(repo)).toBe(" M a.ts");
});
