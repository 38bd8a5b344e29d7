import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import {
  asOnWindows,
  checksOf,
  commitCalls,
  filesByLabel,
  migrate,
  spoken,
  takeCalls,
  teamWith,
} from "./support.js";

const lefthook = (config, files = {}) => teamWith({ "lefthook.yml": stringify(config), ...files });
const SHOUT = { script: '#!/bin/sh\nfor f; do tr a-z A-Z <"$f" >"$f.up"; mv "$f.up" "$f"; done\n' };

describe("lefthook", () => {
  test("jobs, groups, commands and scripts run in lefthook's order, with their files and variables", async () => {
    const repo = await lefthook(
      {
        templates: { say: "record" },
        extends: ["more.yml"],
        "pre-commit": {
          piped: true,
          exclude: ["vendor/*"],
          jobs: [
            { run: "{say} js {staged_files}", glob: "*.js" },
            {
              root: "web/",
              env: { A: "$HOME`x`" },
              group: { jobs: [{ run: 'record web "${A#"$HOME"}" "{staged_files}"' }] },
            },
            { run: "record never", glob: "*.go" },
            { run: "record text {staged_files}", glob: "*.dat", file_types: "text" },
          ],
          commands: { a: { run: "record a" }, z: { run: "record z", priority: 1 } },
          scripts: { "hi.sh": { runner: "sh" } },
        },
      },
      {
        "more.yml": "pre-commit: { commands: { a: { run: '{cmd} extended' } } }\n",
        ".lefthook/pre-commit/hi.sh": "record script\n",
      },
    );
    await migrate(repo);
    const files = { "A.JS": "1", "web/b c.js": "1", "vendor/v.js": "1", "t.dat": "t\n", "b.dat": "\0\n" };
    expect(spoken(await commitCalls(repo, files))).toEqual([
      "js A.JS web/b c.js",
      "web `x` b c.js",
      "text t.dat",
      "z",
      "a extended",
      "script",
    ]);
  });

  test("only stage_fixed makes a fixer, and a piped failure stops the rest with its fail_text", async () => {
    const jobs = [
      { name: "up", run: "./shout {staged_files}", glob: "*.txt", stage_fixed: true, timeout: "1m30s" },
      { name: "no", run: "grep -L BAD {staged_files} | grep .", glob: "*.txt", fail_text: "Say it kindly." },
      { run: "record last" },
    ];
    const repo = await lefthook({ "pre-commit": { piped: true, jobs } }, { shout: SHOUT });
    await migrate(repo);
    expect(checksOf(repo)["lefthook/up"]).toMatchObject({
      fix: true,
      timeoutMs: 90_000,
      stages: "pre-commit",
    });
    expect(checksOf(repo)["lefthook/no"].fix).toBeUndefined();
    expect(spoken(await commitCalls(repo, { "a.txt": "good\n" }))).toEqual(["last"]);
    expect(await repo.git("show", "HEAD:a.txt")).toBe("GOOD");

    await repo.stage({ "a.txt": "bad\n" });
    expect((await repo.run("git", "commit", "-m", "Bad")).all).toContain("Say it kindly.");
    expect(takeCalls(repo)).toEqual([]);
  });

  test("skip, only, git's arguments and the pushed refs keep their meaning", async () => {
    const repo = await lefthook({
      "pre-commit": {
        jobs: [
          { run: "record skipped", skip: [{ ref: "feat*" }] },
          { run: "record elsewhere", only: [{ ref: "main" }] },
          { run: "record here", only: [{ ref: "main" }, { run: "test -f README.md" }], skip: "merge" },
        ],
      },
      "commit-msg": { jobs: [{ run: "echo 'Seen: yes' >>'{1}'" }, { run: "grep -q Seen {1}" }] },
      "pre-push": { jobs: [{ run: 'read ref rest; record push {1} "$ref"', use_stdin: true }] },
    });
    await migrate(repo);
    expect(spoken(await commitCalls(repo, { a: "1" }))).toEqual(["here"]);
    expect(await repo.git("log", "-1", "--format=%B")).toContain("Seen: yes");
    await repo.git("push", "origin", "feature");
    expect(spoken(takeCalls(repo))).toEqual(["push origin refs/heads/feature"]);
  });

  test("all that is lost or changed is named by file and key", async () => {
    const commands = {
      all: { run: "record all {all_files}", colour: "red" },
      glued: { run: "record --in={staged_files}" },
      quoted: { run: 'sh -c "record {staged_files}"' },
      image: { run: "record {staged_files}", file_types: ["image/png"] },
    };
    const config = { remotes: [{ git_url: "../hooks.git" }], tidy: {}, "pre-commit": { commands } };
    const repo = await lefthook(config, { "lefthook-local.yml": "{}\n" });
    const [changed, lost] = (await migrate(repo)).split("Not carried over:");
    expect(changed).toContain("lefthook.yml: pre-commit.commands.all: At commit, {all_files} is now only");
    for (const key of ["all.colour", "glued", "quoted", "image"])
      expect(lost).toContain(`pre-commit.commands.${key}:`);
    for (const place of ["yml: remotes[0]:", "yml: tidy:", "lefthook-local.yml:"])
      expect(lost).toContain(place);
    expect(Object.keys(checksOf(repo))).toEqual(["lefthook/all"]);
  });
});

describe("lint-staged", () => {
  test("commands run in order as fixers, and a file belongs to its nearest config", async () => {
    const repo = await teamWith({
      "package.json": {
        "lint-staged": { "*.txt": ["./shout", "record root", "git add"], Makefile: "record make" },
      },
      "web/.lintstagedrc.mjs":
        'console.log("hi"); export default { "src/*.txt": "record web", "*.ts": () => "tsc" };',
      shout: SHOUT,
    });
    expect(await migrate(repo)).toContain('web/.lintstagedrc.mjs: "*.ts": Only a command written as text');
    const files = {
      "d/a.txt": "a\n",
      "web/src/b.txt": "b\n",
      "web/c.txt": "c\n",
      "Makefile/x": "1",
      "d/Makefile": "1",
    };
    expect(filesByLabel(await commitCalls(repo, files))).toEqual({
      root: ["d/a.txt"],
      web: ["src/b.txt"],
      make: ["d/Makefile"],
    });
    expect(await repo.git("show", "HEAD:d/a.txt", "HEAD:web/c.txt")).toBe("A\nc");
  });

  test("a command's text stays text", async () => {
    const repo = await teamWith({
      ".lintstagedrc": stringify({ "*.js": `record t $HOME "a b" --x='y' c\\d ;` }),
    });
    await migrate(repo);
    const [{ words }] = await commitCalls(repo, { "a.js": "1" });
    expect(words).toEqual(["$HOME", "a b", "--x='y'", "c\\d", ";", "a.js"]);
  });
});

describe("pre-commit", () => {
  const local = (hooks) => stringify({ exclude: "^vendor/", repos: [{ repo: "local", hooks }] });

  test("plain local hooks become checks of their own", async () => {
    const repo = await teamWith({
      ".pre-commit-config.yaml": local([
        { id: "js", language: "system", entry: "record js", args: ["a b"], files: "^src/.*\\.jsx?$" },
        { id: "md", language: "script", entry: "shout", types: ["markdown"] },
        { id: "no-rej", language: "fail", entry: "Remove the rejects.", files: "\\.rej$" },
        { id: "no-todo", language: "pygrep", entry: "todo", args: ["-i"], files: "\\.c$" },
      ]),
      shout: SHOUT,
    });
    expect(await migrate(repo)).toContain("Delete .pre-commit-config.yaml");
    const files = { "src/x/a.js": "1", "b.js": "1", "n.MD": "n\n", "vendor/v.md": "v\n" };
    expect(spoken(await commitCalls(repo, files))).toEqual(["js a b src/x/a.js"]);
    expect(await repo.git("show", "HEAD:n.MD", "HEAD:vendor/v.md")).toBe("N\nv");
    await repo.stage({ "a.rej": "1", "a.c": "// TODO\n" });
    const { all } = await repo.run("git", "commit", "-m", "Bad");
    expect(all).toContain("Remove the rejects.");
    expect(all).toContain("pre-commit/no-todo");
  });

  test("the others run through pre-commit, each of them once", async () => {
    const system = { language: "system", entry: "true" };
    const repo = await teamWith({
      ".pre-commit-config.yaml": local([
        { id: "py", ...system, types: ["python"] },
        { id: "twice", ...system, files: "a" },
        { id: "twice", ...system, files: "b" },
        { id: "other", ...system, alias: "py" },
        { id: "msg", ...system, stages: ["commit-msg"] },
        { id: "rare", ...system, stages: ["manual"] },
      ]),
    });
    expect(await migrate(repo)).toContain("repos[0].hooks[5]: rare runs in no git hook");
    const checks = checksOf(repo);
    expect(Object.keys(checks)).toEqual(
      ["py", "twice", "other", "commit-msg-msg"].map((id) => `pre-commit/${id}`),
    );
    expect(checks["pre-commit/py"]).toMatchObject({
      run: "pre-commit run py --files {files}",
      fix: true,
      env: { SKIP: "other" },
    });
  });
});

test.each([
  ["lefthook.yml", "pre-commit:\n  jobs:\n    - run: |\n        record one \\\n          {staged_files}\n"],
  [
    ".config/lefthook.jsonc",
    '{\n\t// "a" note\n\t"pre-commit": { "jobs": [{ "run": "record one {staged_files}" },] }\n}\n',
  ],
  [".lintstagedrc.json", '{\n\t"*.js": "record one"\n}\n'],
  ["lint-staged.config.cjs", 'module.exports = {\n  "*.js": "record one",\n};\n'],
  [".husky/pre-commit", '#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n\nf=a.js\nrecord one $f\n'],
  [
    ".pre-commit-config.yaml",
    "repos:\n- repo: local\n  hooks:\n  - { id: a, language: system, entry: record one }\n",
  ],
])("%s is read when saved with CRLF and a BOM", async (path, text) => {
  const repo = await teamWith({ [path]: asOnWindows(text) });
  await migrate(repo);
  expect(spoken(await commitCalls(repo, { "a.js": "1" }))).toEqual(["one a.js"]);
});

test.each([
  ["lefthook.yml", "pre-commit:\n  jobs: []\n  jobs: []\n", "lefthook.yml:3"],
  [".lintstagedrc.json", '{\n"a": "b"\n"c": "d"\n}\n', ".lintstagedrc.json:3"],
  [".lintstagedrc.mjs", "export default {\n  a: ,\n};\n", ".lintstagedrc.mjs:2"],
  [".pre-commit-config.yaml", "repos:\n\t- a\n", ".pre-commit-config.yaml:2"],
  ["other.txt", "", "run: vinaya init"],
])("a broken or missing source is refused, and nothing changes: %s", async (path, text, said) => {
  const repo = await teamWith({ [path]: text });
  const { exitCode, stderr } = await repo.vinaya("migrate", "--yes");
  expect(stderr).toContain(said);
  expect(exitCode).toBe(2);
  expect(await repo.git("status", "--porcelain")).toBe("");
  expect(repo.exists(".git/hooks/pre-commit")).toBe(false);
});
