// Faults whose moment is too short for chance to hit often. Each is staged exactly.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeCacheFile } from "../../apps/cli/src/system/cache-file.js";
import { failedCall } from "../../apps/cli/src/system/failed-call.js";
import { readIfExists } from "../../apps/cli/src/system/files.js";
import { tryLock } from "../../apps/cli/src/system/lock.js";
import { tempDir } from "../support/repo.js";
import { Dice } from "./dice.js";
import { inspect, litter, logLines, strayFiles, tornEvents, verdict } from "./invariants.js";
import { run } from "./processes.js";
import { beginWork, must, openShop } from "./shop.js";

test("a lock is taken over from the dead and from rubbish, and says so", () => {
  const folder = join(tempDir(), "lock");
  writeFileSync(folder, "a file in the folder's place");
  const first = tryLock(folder);
  expect(first).toMatchObject({ held: true, inherited: false });
  for (const name of [`99999999+${Date.now()}+x+${encodeURIComponent(hostname())}`, "1+2+3+%"])
    writeFileSync(join(folder, name), "");
  expect(tryLock(folder)).toMatchObject({ held: false, owner: { pid: process.pid } });
  first.release();
  expect(tryLock(folder)).toMatchObject({ held: true, inherited: true });
  expect(readdirSync(folder)).toHaveLength(1);
});

test("a cache file takes the place of a folder, and its folder that of a file", () => {
  const root = tempDir();
  mkdirSync(join(root, "a/inside"), { recursive: true });
  writeFileSync(join(root, "b"), "");
  for (const name of ["a", "b/c"]) {
    writeCacheFile(join(root, name), "kept");
    expect(readFileSync(join(root, name), "utf8")).toBe("kept");
  }
  expect(readdirSync(root)).toEqual(["a", "b"]);
});

test("a file in a folder's place, or the reverse, is named with a way out", () => {
  const root = tempDir();
  writeFileSync(join(root, "file"), "");
  const said = (call) => {
    try {
      return call();
    } catch (error) {
      return Object.values(failedCall(error)).join(" ").replaceAll(root, "ROOT");
    }
  };
  for (const path of ["file", "file/a/b"]) {
    expect(said(() => mkdirSync(join(root, path), { recursive: true }))).toMatch(
      /ROOT\/file is a file, where a folder is needed.*: mv ROOT\/file ROOT\/file.damaged$/,
    );
  }
  expect(said(() => readIfExists(root))).toContain("ROOT is a folder, where a file is needed.");
  expect(said(() => writeFileSync(join(root, "file"), "", { flag: "wx" }))).not.toContain("mv");
});

/** Has `git` on the user's PATH run `script` once, just before the first fix is staged. */
async function beforeStaging(repo, script) {
  const git = await must(repo, "command -v git");
  // Git puts this folder first on a hook's PATH.
  repo.env.GIT_EXEC_PATH = repo.path("../bin");
  repo.write({
    "../bin/git": {
      script: `#!/bin/sh
if [ "$*" = "update-index -z --index-info" ] && [ "$PWD" = "${repo.dir}" ] && mkdir ../once 2>/dev/null; then
  (unset GIT_INDEX_FILE; ${script}) </dev/null
fi
exec ${git} "$@"\n`,
    },
  });
}

describe.runIf(process.platform === "linux")("a commit", () => {
  test("with -a that ends just as its fixes are staged leaves no index.lock", async () => {
    const repo = await openShop();
    // What `git commit` does when it is stopped.
    await beforeStaging(repo, "rm .git/index.lock");
    const work = await beginWork(repo, new Dice("gone"), { all: true });
    expect((await run(repo, work.line)).all).toContain("The git commit that started this run has ended");
    expect([...(await inspect(repo, work)).breaches, ...strayFiles(repo)]).toEqual([]);
  });

  test("waits for an editor's git, and keeps what that wrote to the index", async () => {
    const repo = await openShop();
    await beforeStaging(
      repo,
      "git update-index --assume-unchanged README.md; : >.git/index.lock; (sleep 0.1; rm .git/index.lock) >/dev/null 2>&1 &",
    );
    const work = await beginWork(repo, new Dice("editor"));
    expect(await verdict(repo, work, await run(repo, work.line))).toEqual([]);
    expect(await repo.git("ls-files", "-v", "README.md")).toBe("h README.md");
  });

  test("that is killed before a fixed file is renamed into place leaves no draft in the work tree", async () => {
    const repo = await openShop();
    repo.write({
      "../die.cjs": `const fs = require("node:fs"), rename = fs.renameSync;
        fs.renameSync = (from, to) => to.endsWith("repo/a.txt") ? process.kill(process.pid, 9) : rename(from, to);`,
    });
    const work = await beginWork(repo, new Dice("draft"));
    repo.write({ "a.txt": (await repo.git("show", ":a.txt")).concat("\nmore\n") });
    const ended = await run(repo, work.line, { NODE_OPTIONS: `--require ${repo.path("../die.cjs")}` });
    expect(ended.exitCode).toBe(1);
    expect(await repo.git("ls-files", "--others", "--exclude-standard")).toBe("new.txt");
  });

  test("makes its scratch checkout in TMPDIR when the cache cannot have it, and tidies up at a late Ctrl-C", async () => {
    const repo = await openShop();
    repo.write({
      "../late.cjs": `const fs = require("node:fs"), { mkdtempSync, rmdirSync } = fs;
        fs.mkdtempSync = (path) => mkdtempSync(path.replace("/.cache/", "/missing/"));
        fs.rmdirSync = (path) => (/tmp.vinaya-\\w+$/.test(path) && process.kill(process.pid, "SIGINT"), rmdirSync(path));`,
    });
    const work = await beginWork(repo, new Dice("elsewhere"));
    const ended = await run(repo, work.line, { NODE_OPTIONS: `--require ${repo.path("../late.cjs")}` });
    expect([...(await verdict(repo, work, ended)), ...strayFiles(repo)]).toEqual([]);
    expect(readdirSync(repo.env.TMPDIR)).toEqual([`vinaya-scratch-${process.getuid()}`]);
  });

  test("puts a fixer's files back when Ctrl-C ends the git that is asked for them", async () => {
    const repo = await openShop();
    const git = await must(repo, "command -v git");
    repo.env.GIT_EXEC_PATH = repo.path("../bin");
    const work = await beginWork(repo, new Dice("unread"));
    repo.write({
      // The fixer that works in place fails once it has emptied its file.
      "../bin/tr": {
        script: `#!/bin/sh\n[ "$PWD" = "${repo.dir}" ] || exec ${await must(repo, "command -v tr")} "$@"\n: >../emptied; exit 1\n`,
      },
      "../bin/git": {
        script: `#!/bin/sh
[ "$*" = "cat-file --batch" ] || exec ${git} "$@"
while read -r name; do
  [ -e ../emptied ] && mkdir ../once 2>/dev/null && kill -INT $$
  echo "$name" | ${git} "$@"
done\n`,
      },
    });
    expect((await run(repo, work.line)).exitCode).toBe(1);
    expect(repo.exists("../once")).toBe(true);
    expect([...(await inspect(repo, work)).breaches, ...strayFiles(repo)]).toEqual([]);
  });

  test("with -a does not take in a file that a killed fixer left empty", async () => {
    const repo = await openShop();
    const work = await beginWork(repo, new Dice("emptied"), { all: true });
    // The fixer has opened its file by the time that `tr` starts. Its parent's parent is Vinaya.
    repo.write({
      "../bin/tr": { script: '#!/bin/sh\nkill -9 $(cut -d" " -f4 /proc/$PPID/stat); exec sleep 60\n' },
    });
    await run(repo, work.line);
    for (const path of [repo.path("../bin/tr"), ...litter(repo)]) rmSync(path, { recursive: true });
    expect(repo.read("a.txt") === "" || repo.read("notes/d.md") === "").toBe(true);

    // A run that commits nothing does not use the warning up.
    await repo.vinaya("check", "shop/lint");
    const refused = await run(repo, work.line);
    expect(refused.all).toContain("half written");
    await must(repo, refused.all.match(/git cat-file blob .*/g).join("\n"));
    expect([...(await verdict(repo, work, await run(repo, work.line))), ...strayFiles(repo)]).toEqual([]);
  });

  test("leaves neither half an event nor half a cache file where there is room for no more", async () => {
    const repo = await openShop({ ownCode: true });
    await repo.vinaya("check", "shop/lint");
    const [name] = readdirSync(repo.path(".git/vinaya/events"));
    const before = logLines(repo);
    const limit = 65_536;
    const path = `.git/vinaya/events/${name}`;
    repo.write({ [path]: repo.read(path).padEnd(limit - 50, "\n") });
    const { all } = await run(repo, ["prlimit", `--fsize=${limit}`, "vinaya", "check", "--all"]);
    expect(all).toContain("events were not logged");
    expect([logLines(repo), tornEvents(repo), strayFiles(repo)]).toEqual([before, [], []]);
  });
});
