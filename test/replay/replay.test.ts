import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { emptyRepo, tempRepo, vinayaBin } from "../support/repo.js";
import { compareWithGate } from "./agreement.mjs";

const TOKEN = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;

async function replay(repo, ...args) {
  const { exitCode, stdout } = await repo.vinaya("replay", "--json", ...args);
  const { data } = JSON.parse(stdout);
  const by = Object.fromEntries((data.checks ?? []).map((check) => [check.name, check]));
  return { exitCode, ...data, by };
}

function listed({ commits }) {
  return Object.fromEntries(
    commits.map(({ subject, results }) => [
      subject,
      results.map(({ check, verdict }) => `${check} ${verdict}`),
    ]),
  );
}

/** Commit `n` has the subject `fix: step n` and writes the files that `filesOf` gives. */
async function addCommits(repo, count, filesOf) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = [...Array(count).keys()].map((n) => [
    `commit refs/heads/past\ncommitter Test <test@example.com> ${1_700_000_000 + n} +0000\n`,
    data(`fix: step ${n}`),
    ...Object.entries(filesOf(n)).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ]);
  await repo.git("fast-import", "--quiet", { input: commits.flat().join("") });
}

test("a varied history gets the findings that the gate gives each commit", async () => {
  const repo = await emptyRepo();
  await repo.commit(
    {
      "run.sh": "#!/bin/sh\n",
      ".vinaya/doc-owners": "src/api/ docs/api.md\n",
      "docs/api.md": "# API\n\n<!-- VINAYA:CLAIM: src/api/limit.ts contains:25 -->\n",
      "src/api/limit.ts": "export const limit = 25;\n",
      "café/a b.txt": "one\n",
      link: { link: "café/a b.txt" },
    },
    "feat: start",
  );
  await repo.commit({ "src/api/limit.ts": "export const limit = 30; // TODO\n" }, "Raise the limit");
  await repo.git("switch", "-qc", "side");
  await repo.commit({ "key.txt": `${TOKEN}\n`, "bad.json": "{" }, "add a key");
  await repo.commit({ "key.txt": null }, "fix: drop the key");
  await repo.git("switch", "-q", "main");
  await repo.commit(
    { "docs/api.md": "# API\n", "Docs/x.md": "TBD\n", "café/a b.txt": null, "moved.txt": "one\n" },
    "docs: move",
  );
  await repo.git("merge", "-q", "--no-ff", "--no-edit", "side");
  await repo.commit({}, "chore: nothing");
  repo.write({
    "tools/no-tbd.sh": '! grep -H TBD "$@"\n',
    "../draft.json": {
      packs: { hygiene: true, "conventional-commit": true },
      checks: {
        "own/todo": { forbid: "TODO", advisory: true },
        "own/tbd": { run: "sh tools/no-tbd.sh {files}", include: "*.md" },
      },
    },
  });
  const draft = join(repo.sandbox, "draft.json");
  // Without the command, commits are judged side by side.
  const together = await replay(
    repo,
    "HEAD",
    "--config",
    draft,
    "--check",
    "doc-claims,case-collisions,secrets",
  );

  const { replay: found, differences } = compareWithGate({ cwd: repo.dir, env: repo.env, draft });
  expect(differences).toEqual([]);
  expect(listed(found)).toEqual({
    "feat: start": ["exec-bits refused"],
    "Raise the limit": [
      "doc-coverage refused",
      "doc-claims refused",
      "conventional-commit refused",
      "own/todo advisory",
    ],
    "add a key": [
      "doc-claims refused",
      "secrets refused",
      "json-syntax refused",
      "conventional-commit refused",
    ],
    "fix: drop the key": ["doc-claims refused"],
    "docs: move": ["case-collisions refused", "broken-symlinks refused", "own/tbd refused"],
    "Merge branch 'side'": ["json-syntax refused"],
  });
  expect(found.totals).toEqual({ commits: 7, replayed: 7, refused: 6, unjudged: 0, advisory: 0, passed: 1 });
  expect(found.commits.filter(({ merge }) => merge)).toHaveLength(1);
  expect(together.checks).toEqual(found.checks.filter(({ name }) => name in together.by));
  expect(JSON.stringify(found)).not.toContain(TOKEN);
});

test("commands run away from the user's work, under a draft that extends the config", async () => {
  const repo = await tempRepo({
    config: { principals: ["ada"], checks: { "own/todo": { forbid: "TODO" } } },
  });
  await repo.commit({ "a.txt": "lower TODO\n" }, "Add a \u001B[31mnote");
  await repo.commit({ "b.txt": "UPPER\n" }, "Add another");
  await repo.stage({ "a.txt": "staged\n" });
  const log = join(repo.sandbox, "log");
  repo.write({
    "a.txt": "unstaged\n",
    "tools/upper.mjs": `import { upper } from "./lib/upper.mjs";\nprocess.argv.slice(2).forEach(upper);\n`,
    "tools/lib/upper.mjs": `import fs from "node:fs";\nexport const upper = (f) => fs.writeFileSync(f, fs.readFileSync(f, "utf8").toUpperCase());\n`,
    "drafts/next.yaml": `\uFEFFextends: ../vinaya.config.yaml
checks:
  own/todo: { advisory: true }
  own/upper: { run: "node tools/upper.mjs {files}", include: "*.txt", fix: true }
  own/where: { shell: true, run: "echo $PWD $(cat a.txt) >>${log}", include: "*.txt", inputs: ["*.txt"] }
  own/body: { run: "true", env: { PR_BODY: true } }
  own/later: { run: "true", after: own/body }
  own/token: { run: "true", env: { GH_TOKEN: true } }
  own/here: { run: "true", inPlace: true }
  own/moved: { run: "true", stages: post-merge }
`.replaceAll("\n", "\r\n"),
  });
  const state = async () => [
    readFileSync(repo.path(".git/index")),
    (await repo.sh("git --no-optional-locks status --porcelain; git for-each-ref; git reflog; cat *.txt"))
      .stdout,
  ];
  const before = await state();
  const args = [
    "main..HEAD",
    "--config",
    "next.yaml",
    { cwd: repo.path("drafts"), env: { VINAYA_CHECK_EXCLUDE: "own/todo" } },
  ];

  const first = await replay(repo, ...args);
  expect(first.error).toBeUndefined();
  expect(first.exitCode).toBe(1);
  expect(Object.values(listed(first))).toEqual([["own/todo advisory", "own/upper refused"]]);
  const [one, other] = readFileSync(log, "utf8").trim().split("\n");
  expect(one).toBe(other);
  expect(one).toMatch(/ lower TODO$/);
  expect(one.startsWith(`${repo.dir} `)).toBe(false);
  expect(Object.fromEntries(first.notReplayed.map(({ name, reason }) => [name, reason]))).toMatchObject({
    "own/body": "pull-request",
    "own/later": "after",
    "own/token": "forge",
    "own/here": "in-place",
    "own/moved": "stage",
    "closes-n": "pull-request",
    "main-branch-refusal": "branch",
    "issue-title-grammar": "issue",
  });
  expect(first.notReplayed.filter(({ name }) => name in first.by)).toEqual([]);

  const second = await replay(repo, ...args);
  expect(second.commits).toEqual(first.commits);
  expect([second.by["own/where"].cached, second.by["exec-bits"].cached]).toEqual([2, 2]);
  expect((await replay(repo, "--no-cache", "--check", "exec-bits", ...args)).by["exec-bits"].cached).toBe(0);

  const { stdout } = await repo.vinaya("replay", ...args);
  expect(stdout).toMatch(/^Would have been refused\n {2}\w{12} Add a note\n {4}own\/upper: /);
  expect(stdout).toMatch(/Advisory failures, which refuse nothing\n.*\n {4}own\/todo: a\.txt:1/);
  expect(stdout).toContain("vinaya: 1 of 2 commits would have been refused; 1 passed");
  expect(await state()).toEqual(before);
  expect(repo.events()).toEqual([]);
  expect(readdirSync(repo.path(".git/vinaya/cache/results-1"))).not.toContain("built-in");
});

test("what could not be judged is no pass, and bad input says what to do", async () => {
  const repo = await tempRepo({
    config: {
      packs: { "work-session": { test: { required: true } } },
      checks: { "own/gone": { run: "no-such-program" } },
    },
  });
  await repo.commit({ "a.txt": "a\n" });
  repo.write({ "bad.yaml": "chekcs: {}\n" });

  const crashed = await replay(repo, "HEAD^!");
  expect(crashed).toMatchObject({ exitCode: 2, totals: { refused: 0, unjudged: 1, passed: 0 } });
  expect(crashed.notReplayed.map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(["session", "test-receipts"]),
  );
  const [, again] = /To run it again: (.*)/.exec(
    crashed.commits[0].results.at(-1).findings[0].agent_recovery_prompt,
  );
  expect((await repo.sh(again)).stdout).toContain(
    "0 of 1 commit would have been refused; 1 could not be judged",
  );

  expect(await replay(repo, "HEAD", "--check", "closes-n")).toMatchObject({
    exitCode: 2,
    totals: { passed: 0 },
  });
  expect(await replay(repo, "HEAD..HEAD")).toMatchObject({ exitCode: 0, totals: { commits: 0 } });
  for (const [code, ...args] of [
    ["range-unknown", "nowhere..HEAD"],
    ["usage", "--", "--output=x"],
    ["check-unknown", "HEAD", "--check", "exec-bit"],
    ["file-unreadable", "HEAD", "--config", "none.yaml"],
    ["config-unknown-key", "HEAD", "--config", "bad.yaml"],
  ]) {
    expect(await replay(repo, ...args), args.join(" ")).toMatchObject({ exitCode: 2, error: { code } });
  }

  await repo.commit({ "b.txt": "b\n" });
  await repo.git("clone", "-q", "--depth=2", `file://${repo.dir}`, "../shallow");
  const edge = await replay(repo.at(join(repo.sandbox, "shallow")), "HEAD", "--check", "exec-bits");
  expect(edge).toMatchObject({ exitCode: 2, totals: { passed: 1, unjudged: 1 } });
  const shallow = repo.at(join(repo.sandbox, "shallow"));
  expect((await shallow.sh(/git fetch.*/.exec(edge.commits[0].problem.hint)[0])).exitCode).toBe(0);
  expect((await replay(shallow, "HEAD", "--check", "exec-bits")).exitCode).toBe(0);
});

test("a branch without commits, a reversed range and a name that the draft lacks each get a way on", async () => {
  const repo = await emptyRepo();
  expect((await replay(repo, "HEAD")).error.hint).toContain("no commit yet");
  await addCommits(repo, 2, () => ({}));
  const { stdout } = await repo.vinaya("replay", "past..past~1");
  expect(stdout).toMatch(/^vinaya: the range holds no commit.*\n {2}The older end comes first/);
  repo.write({ "draft.yaml": "checks: {}\n" });
  const { error } = await replay(repo, "past", "--config", "draft.yaml", "--check", "zzz");
  expect(error.hint).toContain("Name a check of draft.yaml");
});

test("a partial clone's past files are searched, and the listing has the findings of the newest commits", async () => {
  const repo = await tempRepo();
  const claim = "<!-- VINAYA:CLAIM: gone.ts contains:25 -->\n";
  await addCommits(repo, 24, (n) => ({ "a.md": n < 23 ? `# A\n\n${claim}` : "# A\n" }));
  await repo.git("config", "uploadpack.allowFilter", "true");
  await repo.git("clone", "-q", "--filter=blob:none", "-b", "past", `file://${repo.dir}`, "../partial");
  const partial = repo.at(join(repo.sandbox, "partial"));

  const { stdout } = await partial.vinaya("replay", "HEAD", "--check", "doc-claims");
  expect(stdout).toContain("23 of 24 commits would have been refused");
  expect(stdout.match(/doc-claims: a\.md:3/g)).toHaveLength(20);
  expect(stdout).toContain("and 3 older commits");
  const { commits } = await replay(partial, "HEAD", "--check", "doc-claims");
  expect(commits.at(-1).results[0].findings).toHaveLength(1);
});

test("the number of git processes does not grow, and a check that hangs is the only one blamed", async () => {
  const repo = await tempRepo();
  repo.write({
    "vinaya.config.yaml": { packs: { hygiene: true, "conventional-commit": true } },
    "hang.yaml": { checks: { "own/slow": { forbid: "^(a+)+$", include: "slow.txt", timeoutMs: 3000 } } },
  });
  await addCommits(repo, 60, (n) => ({
    [`d${n % 7}/f${n}.md`]: `${n}\n`,
    ...(n === 55 && { "slow.txt": `${"a".repeat(60)}!\n` }),
  }));
  const started = async (range) => {
    const GIT_TRACE = join(repo.sandbox, `trace-${range.length}`);
    const { totals } = await replay(repo, range, "--no-cache", { env: { GIT_TRACE } });
    return [totals.passed, readFileSync(GIT_TRACE, "utf8").match(/built-in: git /g).length];
  };
  const [few, processes] = await started("past~3..past");
  expect([few, await started("past")]).toEqual([3, [60, processes]]);

  const hung = await replay(repo, "past~10..past", "--config", "hang.yaml");
  expect(listed(hung)).toEqual({ "fix: step 55": ["own/slow unjudged"] });
  expect(hung.by["exec-bits"].passed).toBe(10);
});

test.skipIf(process.platform !== "linux")(
  "a terminal shows a bar, and Ctrl-C prints what there is",
  async () => {
    const repo = await tempRepo();
    const waiting = join(repo.sandbox, "waiting");
    const run = `if test -f f2; then exit 1; fi; echo $$ >${waiting}; exec sleep 100`;
    repo.write({ "vinaya.config.yaml": { checks: { "own/wait": { run, shell: true } } } });
    await addCommits(repo, 4, (n) => ({ [`f${n}`]: "" }));

    const command = `exec node ${vinayaBin} replay past`;
    const running = repo.run("script", "-qec", command, "/dev/null", {
      stdin: "pipe",
      env: { NO_COLOR: "1" },
    });
    let screen = "";
    running.stdout.on("data", (chunk) => {
      screen += chunk;
    });
    await vi.waitFor(
      () => {
        expect(screen).toMatch(/█{12}░{12} 2\/4 commits/);
        expect(readFileSync(waiting, "utf8")).toMatch(/\d\n/);
      },
      { timeout: 60_000 },
    );
    running.stdin.write("\u0003");
    const { exitCode, stdout } = await running;
    expect(exitCode).toBe(130);
    expect(stdout).toContain("vinaya: stopped after 2 of 4; 2 of 2 commits would have been refused");
    expect(stdout).not.toContain("Could not be judged");
    expect(() => process.kill(Number(readFileSync(waiting, "utf8")), 0)).toThrow();
  },
);
