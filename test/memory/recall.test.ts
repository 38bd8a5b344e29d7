import { expect, test } from "vitest";
import { emptyRepo } from "../support/repo.js";
import { importGraph, recalled, subjects } from "./graph.js";

const entry = (name, description, paths) =>
  `---\nname: ${name}\ndescription: ${description}\ntype: practice\npaths: [${paths}]\n---\n\nAbout ${name}: zebra.\n`;

test("prints the store above the commits, each value whole and on one line", async () => {
  const repo = await emptyRepo();
  const ids = await importGraph(repo, [
    { message: "Start", files: { "docs/memory/jitter.md": entry("jitter", "Spread retries", "src") } },
    "feat: fold (#4)\n\nProse about zebras.\n\nDecision: use a | b,\n  since c\n\tis slow\nSupersedes: PR #99\n",
    "fix: squash\r\n\r\ngotcha: a \u001b[2J bell\u0007 \u202e\r\n\r\n---------\r\n\r\nCo-authored-by: Ivo <ivo@example.com>\r\n",
    "docs: link\n\nRelated: PR #3\n",
    "chore: nothing\n\n- Decision: a bullet\n```\nDecision: fenced\n```\n",
  ]);
  const [, fold, squash, link] = ids.map((id) => id.slice(0, 7));
  const { exitCode, stdout, stderr } = await repo.vinaya("memory", "recall");
  expect(stdout).toBe(`## Store
### jitter  [practice]
  Spread retries

## Commits
### ${link}  2023-11-17  docs: link
  Related: PR #3

### ${squash}  2023-11-16  fix: squash
  Gotcha: a \\x1b[2J bell\\x07 \\u202e

### ${fold}  2023-11-15  feat: fold (#4)
  Decision: use a | b, since c is slow`);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining("Pull requests are skipped.")]);

  const body = "About jitter: zebra.";
  expect(await recalled(repo, "--match=ZEBRA|^use a .* slow$")).toEqual({
    store: [
      {
        name: "jitter",
        type: "practice",
        description: "Spread retries",
        file: "docs/memory/jitter.md",
        body,
      },
    ],
    commits: [
      {
        sha: ids[1],
        date: expect.stringMatching(/^2023-11-15T22:13:20(Z|\+00:00)$/),
        subject: "feat: fold (#4)",
        pr: 4,
        decision: ["use a | b, since c is slow"],
        learning: [],
        gotcha: [],
        related: [],
        supersedes: ["PR #99"],
        superseded: false,
        supersededBy: null,
      },
    ],
    prs: [],
    suppressed: { store: 0, commits: 0, prs: 0 },
    prsSkipped: true,
  });
  expect(subjects(await recalled(repo, "--match", "nothing|C is slow"))).toEqual(["feat: fold (#4)"]);
  const none = await repo.vinaya("memory", "recall", "--match", "zebra|#99", "--no-store", "--no-pr");
  expect([none.exitCode, none.all]).toEqual([0, "No memory found."]);
});

test("a superseded record is hidden whatever the filters, and nothing revives it", async () => {
  const repo = await emptyRepo();
  const ids = await importGraph(repo, [
    { message: "feat: sender (#7)\n\nDecision: let callers retry", files: { "queue/a": "1" } },
    { message: "chore: move on (#8)\n\nSupersedes: #7", files: { "other/b": "1" } },
    "feat: again (#9)\n\nDecision: start over\nSupersedes: MR !8\nSupersedes: PR #9",
  ]);
  expect(subjects(await recalled(repo))).toEqual(["feat: again (#9)"]);
  expect(subjects(await recalled(repo, "--path", "queue"))).toEqual([]);
  expect(subjects(await recalled(repo, "--match", "callers"))).toEqual([]);
  const { stdout } = await repo.vinaya("memory", "recall", "--path", "queue", "--history");
  expect(stdout).toContain(`feat: sender (#7)  [SUPERSEDED by ${ids[1].slice(0, 7)}]`);
  expect(subjects(await recalled(repo, "--ref", ":/feat: sender"))).toEqual(["feat: sender (#7)"]);

  await repo.commit({}, `Drop it\n\nSupersedes: ${ids[2].slice(0, 9).toUpperCase()}`);
  expect(subjects(await recalled(repo))).toEqual([]);
});

test.each([
  ["in order", [0, 1, 2, 3, 4]],
  ["that put a parent before its child", [9, 8, 1, 2, 4]],
  ["all equal", [0, 0, 0, 0, 0]],
])("only a descendant supersedes, with dates %s", async (_, times) => {
  const repo = await emptyRepo();
  const commits = [
    { message: "root (#1)\n\nDecision: a" },
    { message: "left (#2)\n\nDecision: b", parents: [0] },
    { message: "right\n\nDecision: c\nSupersedes: #1\nSupersedes: #2", parents: [0] },
    { message: "more\n\nDecision: d", parents: [2] },
    { message: "Merge pull request #5 from acme/x\n\nDecision: e", parents: [1, 3] },
  ];
  const ids = await importGraph(
    repo,
    commits.map((commit, at) => ({ ...commit, time: times[at] })),
  );
  const found = (await recalled(repo, "--history")).commits;
  expect(found.map(({ sha }) => sha)).toEqual(
    (await repo.git("rev-list", "--date-order", "HEAD")).split("\n"),
  );
  expect(found.filter(({ superseded }) => superseded)).toMatchObject([{ sha: ids[0], supersededBy: ids[2] }]);
  expect(found[0].pr).toBe(5);
});

test("--top and --since cut a history that comes in many pieces", async () => {
  const repo = await emptyRepo();
  const padding = "é".repeat(40_000);
  await importGraph(
    repo,
    [1, 2, 3, 4, 5, 6].map((n) => `n${n}\n\n${padding}\n\nLearning: ${n < 6 ? "hit" : padding}`),
  );
  const { stdout } = await repo.vinaya("memory", "recall", "--match", "hit", "--top", "2");
  expect(stdout).toMatch(/^## Commits\n### .* n5\n.*\n\n### .* n4\n.*\n\n\(3 more not shown\)$/);
  const since = await recalled(repo, "--since", "2023-11-18");
  expect([subjects(since), since.commits[0].learning]).toEqual([["n6", "n5"], [padding]]);
});

test("--path takes git's pathspecs from the current folder, and a merge counts for what it brought", async () => {
  const repo = await emptyRepo();
  const store = Object.entries({
    above: "src",
    equal: "src/queue",
    inside: "src/queue/a.ts",
    beside: "src/queue2",
    none: "",
  });
  const files = Object.fromEntries(
    store.map(([name, path]) => [`lessons/${name}.md`, entry(name, "x", path)]),
  );
  await importGraph(repo, [
    {
      message: "root\n\nDecision: a",
      files: { ...files, "vinaya.config.yaml": "packs: { memory: { store: lessons } }\n" },
    },
    { message: "queue\n\nDecision: b", files: { "src/queue/a.ts": "1" } },
    { message: "side\n\nDecision: c", parents: [0], files: { "web/b.js": "1" } },
    { message: "merge\n\nDecision: d", parents: [1, 2], files: { "web/b.js": "1" } },
  ]);
  await repo.git("reset", "-q", "--hard");
  const found = async (...args) => {
    const all = await recalled(repo, ...args);
    return [...all.store.map(({ name }) => name), ...subjects(all)];
  };
  const queue = ["above", "equal", "inside", "queue"];
  expect(await found("--path", "src/queue/")).toEqual(queue);
  expect(await found("--path", "queue", { cwd: repo.path("src") })).toEqual(queue);
  expect(await found("--path", "*.ts", "--path", "lessons")).toEqual(["inside", "queue", "root"]);
  const elsewhere = { cwd: repo.sandbox, env: { GIT_DIR: "/nowhere" } };
  expect(await found("--repo", "repo/src", "--path", ":/web", elsewhere)).toEqual(["merge", "side"]);
  expect(await found("--path", "src", "--path", ":!src/queue")).toEqual(["above", "beside"]);
  const outside = await repo.vinaya("memory", "recall", "--path", "../..");
  expect([outside.exitCode, outside.stderr]).toEqual([2, expect.stringContaining("outside repository")]);
});

test("a refusal ends the command although the store is read after it", async () => {
  const repo = await emptyRepo();
  await importGraph(repo, [
    { message: "x\n\nDecision: a", files: { "docs/memory/a.md": entry("a", "x", "src") } },
  ]);
  // The store is listed only once the git that reads objects has been let go, so it needs another.
  const script = `#!/bin/sh
case $* in
cat-file*) echo $$ >../reader ;;
*ls-tree*) while kill -0 "$(cat ../reader)" 2>/dev/null; do sleep 0.05; done ;;
esac
exec ${(await repo.sh("command -v git")).stdout} "$@"\n`;
  repo.write({ "../bin/git": { script } });
  const { exitCode, stderr } = await repo.vinaya("memory", "recall", "--path", "../..", { timeout: 60_000 });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("outside repository")]);
});

test("an unborn HEAD is empty, and bad usage exits 2 with its cause", async () => {
  const repo = await emptyRepo();
  const unborn = await repo.vinaya("memory", "recall");
  expect([unborn.exitCode, unborn.all]).toEqual([0, "No memory found."]);
  await importGraph(repo, [`x\n\nDecision: ${"a".repeat(80)}!`]);
  for (const [code, ...args] of [
    ["bad-regex", "--match", "("],
    ["slow-regex", "--match", "^(a+)+$"],
    ["usage", "--top", "0"],
    ["bad-date", "--since", "the dawn of time"],
    ["bad-pathspec", "--path", ""],
    ["not-a-commit", "--ref", "HEAD^{tree}"],
    ["not-a-repository", "--repo", "README.md/x"],
  ]) {
    const { exitCode, stdout, stderr } = await repo.vinaya("memory", "recall", "--json", ...args);
    expect([exitCode, JSON.parse(stdout).data.error.code], stderr).toEqual([2, code]);
  }
});
