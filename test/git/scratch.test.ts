import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import { startedScripts } from "../../apps/cli/src/gate/command/started-scripts.js";
import { linesOf, shell } from "../support/checks.js";
import { commit, FORMAT, hookedRepo } from "../support/fixers.js";
import { COMMIT } from "../support/repo.js";

/** A repository whose one check shows what its script prints, with `a.txt` partly staged. */
async function partlyStaged(script, options = {}, fields = {}) {
  const repo = await hookedRepo({ "t/x": shell(`${script}; exit 1`, fields) }, options);
  await repo.stage({ "a.txt": "staged\n" });
  repo.write({ "a.txt": "unstaged\n" });
  return { repo, seen: async () => linesOf((await repo.check("t/x", ...COMMIT)).checks[0]) };
}

test("a check runs in place exactly when the disk agrees over its reach", async () => {
  const where = (fields, words = "") => shell(`true ${words}; [ -e .git/vinaya-is-real ]`, fields);
  const repo = await hookedRepo({
    "t/files": where({ include: "*.txt" }, "{files}"),
    "t/inputs": where({ include: "*.txt", inputs: "*.rc" }, "{files}"),
    "t/include": where({ include: "*.txt" }),
    "t/whole": where({}),
  });
  repo.write({ ".git/vinaya-is-real": "" });
  await repo.stage({ "a.txt": "staged\n" });
  const inPlace = async () =>
    (await repo.check("--all", ...COMMIT, "--no-cache")).checks.flatMap(({ name, status }) =>
      status === "pass" ? [name] : [],
    );
  expect(await inPlace()).toHaveLength(4);
  repo.write({ "notes.md": "" });
  expect(await inPlace()).toEqual(["t/files", "t/inputs", "t/include"]);
  await repo.sh("git update-index --assume-unchanged b.txt; echo hidden >b.txt");
  expect(await inPlace()).toEqual(["t/files", "t/inputs"]);
  repo.write({ "new.rc": "" });
  expect(await inPlace()).toEqual(["t/files"]);
  repo.write({ "a.txt": "unstaged\n" });
  expect(await inPlace()).toEqual([]);
});

test("git there sees the commit being made, paths are shown as the user's, and nothing reaches the real repository", async () => {
  const script =
    "cat a.txt; pwd -P; git branch --show-current; git diff --cached --name-only origin/HEAD; git tag t; git config t.x y; git stash -q; touch litter";
  const { repo, seen } = await partlyStaged(`ls litter 2>/dev/null; ${script}`);
  for (const _ of [1, 2]) expect(await seen()).toEqual(["staged", repo.dir, "feature", "a.txt"]);
  expect(
    (
      await repo.sh(
        "git tag; git stash list; git worktree list | wc -l; git status --porcelain; git config t.x",
      )
    ).stdout.trim(),
  ).toBe("1\nMM a.txt");
});

test("packages are linked and kept in step, and a workspace link leads to the candidate", async () => {
  const files = { ".gitignore": "node_modules\n", "lib/a.txt": "committed\n" };
  const { repo, seen } = await partlyStaged(
    "cat node_modules/lib/a.txt node_modules/dep/deep/*; ls -A node_modules; rm -r node_modules/dep/deep; echo x >node_modules/.state",
    { files },
  );
  repo.write({
    ...{
      "lib/a.txt": "unstaged\n",
      "node_modules/lib": { link: "../lib" },
      "node_modules/dep/deep/1": "one\n",
      "node_modules/dep/2": "",
    },
    ...{ "node_modules/.state": "mine", "node_modules/.cache/x": "" },
  });
  expect(await seen()).toEqual(["committed", "one", ".state", "dep", "lib"]);
  expect(statSync(repo.path("node_modules/dep/2")).nlink).toBe(2);
  repo.write({ "node_modules/dep/deep/2": "two\n" });
  expect((await seen()).slice(1, 3)).toEqual(["one", "two"]);
  expect(repo.read("node_modules/.state")).toBe("mine");
});

test("other ignored files are copied, linked or skipped as the config says", async () => {
  const options = {
    files: { ".gitignore": "dist/\n.venv/\njunk/\n*.tsbuildinfo\n" },
    config: { scratch: { skip: "junk/" } },
  };
  const { repo, seen } = await partlyStaged(
    "cat dist/*; ls -d junk *.tsbuildinfo 2>/dev/null; readlink .venv; git status --porcelain; echo built >dist/a",
    options,
  );
  repo.write({ "dist/a": "mine\n", ".venv/x": "", "junk/x": "", "x.tsbuildinfo": "" });
  for (const _ of [1, 2]) expect(await seen()).toEqual(["mine", repo.path(".venv"), "M  a.txt"]);
  expect(repo.read("dist/a")).toBe("mine\n");
});

test("a 5 GB ignored folder is not copied, and is named only beside a failure", async () => {
  const repo = await hookedRepo(undefined, { files: { ".gitignore": "build/\n" } });
  await repo.sh(
    "mkdir build; node -e 'fs.writeFileSync(`build/big`, ``); fs.truncateSync(`build/big`, 5 * 2 ** 30)'",
  );
  await repo.stage({ "a.txt": "BAD\n" });
  repo.write({ "a.txt": "unstaged\n" });
  expect((await commit(repo)).all).toContain("without build");
  await repo.stage({ "a.txt": "good\n" });
  repo.write({ "a.txt": "unstaged\n" });
  expect((await commit(repo)).all).toMatch(/^vinaya: ok[^\n]*$/);
  expect((await repo.sh('find "$HOME" -name big -o -name b.txt')).stdout).toMatch(/^[^\n]*b\.txt$/);
});

test("a script that is not tracked yet comes from the disk, and a tracked one from the candidate", async () => {
  const { repo, seen } = await partlyStaged("cd . && A=1 ./mine.sh");
  repo.write({ "mine.sh": { script: "#!/bin/sh\ncat a.txt\n" } });
  expect(await seen()).toEqual(["staged"]);
  await repo.git("add", "mine.sh");
  repo.write({ "mine.sh": { script: "#!/bin/sh\necho edited\n" } });
  expect(await seen()).toEqual(["staged"]);
});

test("a script is known behind a flag, a variable or another command, and code is no script", () => {
  const started = (script) => startedScripts({ kind: "shell", script });
  expect(started("cd . && A=1 node --no-warnings a.mjs b.txt; ./c.sh d.txt")).toEqual(["a.mjs", "./c.sh"]);
  expect(started("sh -c 'python3 -u e.py' | node --test f.test.js")).toEqual(["e.py"]);
  expect(startedScripts({ kind: "command", words: ["node", "-e", `"${"x".repeat(300)}"`] })).toEqual([]);
});

test("git's own settings neither hide a new file nor make a file's mode count", async () => {
  const repo = await hookedRepo({ "t/x": shell("true {files}; [ -e .git/is-real ]", { include: "*.txt" }) });
  await repo.sh(
    "git config status.showUntrackedFiles no; git config core.fileMode off; touch .git/is-real new.md",
  );
  expect((await repo.vinaya("check", "t/x")).all).toContain("Uncommitted changes were not judged");
  await repo.stage({ "a.txt": "staged\n" });
  await repo.sh("chmod +x a.txt");
  expect((await repo.check("t/x", ...COMMIT)).checks[0].status).toBe("pass");
});

test("runs at once get a checkout each, a damaged one is replaced, and all are private", async () => {
  const { repo, seen } = await partlyStaged("cat a.txt; echo spoilt >a.txt; sleep 0.3");
  expect(await Promise.all([seen(), seen(), seen()])).toEqual([["staged"], ["staged"], ["staged"]]);
  const { scratch } = JSON.parse((await repo.vinaya("cache", "status", "--json")).stdout).data;
  for (const folder of scratch)
    await repo.sh("echo torn >tree/repo/.git/index; echo torn >mirrored.json", { cwd: folder });
  expect(await seen()).toEqual(["staged"]);
  expect(statSync(dirname(scratch[0])).mode & 0o777).toBe(0o700);
});

test("Yarn's package map leads from a scratch checkout to the same packages", async () => {
  const files = { ".gitignore": ".pnp.cjs\n.yarn\n" };
  const script = "pwd | tr / :; cut -d'\"' -f4 .pnp.cjs; cat .yarn/unplugged/native/name";
  const { repo, seen } = await partlyStaged(script, { files });
  const locations = ["../cache/plain/", "./.yarn/__virtual__/peer/2/cache/peer/", "./packages/own/"];
  repo.write({
    ".pnp.cjs": locations.map((location) => `"packageLocation": "${location}",\\\n`).join(""),
    ".yarn/unplugged/native/name": "native\n",
  });
  const [where, plain, virtual, ...rest] = await seen();
  const scratch = where.replaceAll(":", "/");
  const [, steps, below] = /\/peer\/(\d+)\/(.*)/.exec(virtual);
  expect(resolve(scratch, plain)).toBe(repo.path("../cache/plain"));
  expect(resolve(scratch, ".yarn", "../".repeat(steps), below)).toBe(repo.path("../cache/peer"));
  expect(rest).toEqual(["./packages/own/", "native"]);
});

test("ignored files in a folder with nothing tracked are still there after a fixer", async () => {
  const repo = await hookedRepo(
    { "t/format": FORMAT, "t/reads": shell("cat generated/client") },
    { files: { ".gitignore": "generated/*\n" } },
  );
  await repo.stage({ "a.txt": "two  spaces\n" });
  repo.write({ "a.txt": "unstaged\n", "generated/client": "built\n" });
  const { exitCode, all } = await commit(repo);
  expect(exitCode, all).toBe(0);
  expect(all).toContain("1 file fixed");
});

test("a checkout that is used again holds exactly the new candidate, whatever the last check did to it", async () => {
  const listing =
    "find . -name .git -prune -o -type f -print | sort | xargs grep -H '' | grep -v '^./\\(\\.\\|tools\\|vinaya\\)'";
  const spoil =
    "echo spoilt >b.txt; rm -r d; ln -s /nowhere d; rm -f new.txt; mkdir new.txt; touch new.txt/x; rm README.md";
  const { repo, seen } = await partlyStaged(`${listing}; ${spoil}`, { files: { "d/c.txt": "c\n" } });
  const rest = ["./README.md:# Shop", "./a.txt:staged", "./b.txt:b"];
  expect(await seen()).toEqual([...rest, "./d/c.txt:c"]);
  expect(await seen()).toEqual([...rest, "./d/c.txt:c"]);
  await repo.stage({ "d/c.txt": "changed\n", "new.txt": "new\n" });
  expect(await seen()).toEqual([...rest, "./d/c.txt:changed", "./new.txt:new"]);
  await repo.stage({ "new.txt": null, "d/.gitattributes": "c.txt eol=crlf\n" });
  expect((await repo.check("t/x", ...COMMIT)).checks[0].output).toMatch(/eol=crlf\n.\/d\/c.txt:changed\r\n$/);
});
