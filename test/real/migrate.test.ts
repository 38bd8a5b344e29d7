import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import {
  commitCalls,
  filesByLabel,
  migrate,
  spoken,
  takeCalls,
  teamWith,
} from "../install/migrate/support.js";
import { registryEnv } from "./registry.js";

const PEERS = ["lefthook@2.3.3", "lint-staged@16.4.0", "husky@9.1.7"];
const START = { "gone.js": "gone\n", "old.js": "moved\n".repeat(20), "web/keep.txt": "1" };
const CHANGED = [
  ...[
    "a.js",
    "UP.JS",
    ".dot.js",
    "two words.js",
    "a.test.js",
    "Makefile",
    "naïve.ts",
    "lib/next.js/page.txt",
  ],
  ...["src/a.js", "src/Big.TS", "src/deep/er/b.ts", "src/.hidden/c.js", "src/Makefile", "Src2/a.js"],
  ...["web/w.js", "web/src/x y.js", "web/(shop)/p.ts", "webx/y.js"],
];

let tools = "";
beforeAll(async () => {
  tools = mkdtempSync(join(tmpdir(), "vinaya-peers-"));
  writeFileSync(join(tools, "package.json"), "{}");
  await execa("npm", ["install", "--ignore-scripts", ...PEERS], {
    cwd: tools,
    env: { ...registryEnv, HOME: tools },
  });
});
afterAll(() => rmSync(tools, { recursive: true, force: true }));

async function teamUsing(files) {
  const repo = await teamWith({ ...START, ...files });
  repo.env.PATH = join(tools, "node_modules/.bin") + delimiter + repo.env.PATH;
  return repo;
}

/** Commits the same change under the old tool and then under Vinaya, and gives what each command got. */
async function beforeAndAfter(repo) {
  const change = {
    ...Object.fromEntries(CHANGED.map((path) => [path, `${path}\n`])),
    ...{ "gone.js": null, "old.js": null, "src/new.js": START["old.js"] },
  };
  const before = filesByLabel(await commitCalls(repo, change));
  await repo.git("reset", "-q", "--hard", "HEAD^");
  await migrate(repo);
  return { before, after: filesByLabel(await commitCalls(repo, change)) };
}

test.each(["gobwas", "doublestar"])(
  "each command gets the files that lefthook gave it, with %s",
  async (matcher) => {
    const globs = [
      "*.js",
      "**/*.js",
      "src/**/*.ts",
      "SRC/*",
      "*.{js,ts}",
      "Makefile",
      "src?a.js",
      "[a-u]*.js",
      "src/**",
      "**/next.js",
      "web/(shop)/*",
      "{src,web}/**/*.js",
      "*",
    ];
    const selections = [
      {},
      ...globs.map((glob) => ({ glob })),
      { glob: ["*.ts", "**/makefile"], exclude: ["src/deep/**"] },
      { exclude: ["*.test.js", "src"] },
      { root: "web/" },
      { root: "web/", glob: "**/*.js", exclude: ["web/w.js"] },
    ];
    const jobs = selections.map((selection, at) => ({ run: `record job${at} {staged_files}`, ...selection }));
    const group = {
      glob: "*.js",
      exclude: ["a.js"],
      group: { jobs: [{ run: "record group {staged_files}", glob: "src/*" }] },
    };
    const repo = await teamUsing({
      "lefthook.yml": stringify({
        glob_matcher: matcher,
        "pre-commit": { parallel: true, jobs: [...jobs, group] },
      }),
    });
    await repo.run("lefthook", "install");
    const { before, after } = await beforeAndAfter(repo);
    expect(Object.keys(before).length).toBeGreaterThan(15);
    expect(after).toEqual(before);

    await repo.vinaya("eject", "--yes");
    expect(repo.read(".git/hooks/pre-commit")).toContain("call_lefthook");
  },
);

test("a lefthook config in TOML is read, without the personal one", async () => {
  const repo = await teamUsing({
    "lefthook.toml": '[pre-commit.commands.js]\nrun = "record js {staged_files}"\nglob = "*.js"\n',
    "lefthook-local.yml": "pre-commit: { commands: { mine: { run: record mine } } }\n",
  });
  await migrate(repo);
  expect(spoken(await commitCalls(repo, { "src/a.js": "1", "b.ts": "1" }))).toEqual(["js src/a.js"]);
});

test("each command gets the files that lint-staged gave it, and husky is taken over", async () => {
  const tasks = (name, globs) => Object.fromEntries(globs.map((glob, at) => [glob, `record ${name}${at}`]));
  const globs = [
    "*.js",
    "**/*.ts",
    "src/*",
    "./*.js",
    "*.{js,TS}",
    "Makefile",
    "next.js",
    "!(*.test).js",
    "!*.js",
    "src/**/*.(js|ts)",
    "*",
  ];
  const repo = await teamUsing({
    "package.json": { scripts: { prepare: "husky" }, "lint-staged": tasks("root", globs) },
    "web/.lintstagedrc.yaml": stringify(tasks("web", ["*.js", "src/*.js", "**/*.ts", "!*.ts"])),
    ".husky/pre-commit": "lint-staged\nrecord husky once\n",
    ".husky/pre-push": 'read ref rest\nrecord push "$1" "$ref"\n',
  });
  await repo.run("npm", "run", "prepare");
  const { before, after } = await beforeAndAfter(repo);
  expect(Object.keys(before).length).toBeGreaterThan(13);
  expect(after).toEqual(before);

  await repo.run("npm", "run", "prepare");
  await repo.git("push", "origin", "feature");
  expect(spoken(takeCalls(repo))).toEqual(["push origin refs/heads/feature"]);
  expect(await repo.git("config", "--default=none", "core.hooksPath")).toBe("none");

  await repo.vinaya("eject", "--yes");
  expect(filesByLabel(await commitCalls(repo, { "z.txt": "1" })).husky).toEqual(["once"]);
  expect(JSON.parse(repo.read("package.json")).scripts.prepare).toBe("husky");
});
