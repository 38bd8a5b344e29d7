import { expect, test } from "vitest";
import { finding, only, repoWith, shell } from "../support/checks.js";
import { tempRepo } from "../support/repo.js";
import { compared, grepping, printing, stateOf } from "./support.js";

const structured = {
  script: `#!/bin/sh
grep -Hn BAD "$@" | while IFS=: read -r file line _; do
  printf '{"schema":1,"check":"t/json","severity":"error","code":"bad","file":"%s","line":%s,' "$file" "$line"
  printf '"message":"Line %s of %s is bad.","agent_recovery_prompt":"Mend it."}\\n' "$line" "$PWD/$file"
done >&2
`,
};

test("findings are inherited, fixed or introduced, and the caller's repository stays as it was", async () => {
  const repo = await repoWith(
    { "t/plain": grepping(), "t/json": { run: "./lint {files}", include: "*.ts" } },
    { files: { lint: structured, "x.ts": "BAD\n", "y.ts": "BAD\n" } },
  );
  await repo.commit({ "x.ts": "\n\n\n\n\nBAD\n", "y.ts": "good\n", "z.ts": "const BAD = 1;\n" });
  await repo.stage({ "staged.ts": "BAD\n" });
  repo.write({ "y.ts": "BAD again\n" });
  const before = await stateOf(repo);

  const { exitCode, data, classes, of, by } = await compared(repo);
  expect(exitCode).toBe(1);
  for (const name of ["t/plain", "t/json"]) {
    expect(classes(name)).toEqual(["introduced z.ts", "inherited x.ts", "fixed y.ts"]);
    expect(of(name)[1]).toMatchObject({ line: 6, side: "branch" });
  }
  expect(by["t/json"]).toEqual({
    ...{ name: "t/json", command: "./lint {files}", branchStatus: "fail", targetStatus: "fail" },
    ...{ control: null, modified: [], reused: false, refuses: true },
  });
  const [head, main] = (await repo.git("rev-parse", "HEAD", "main")).split("\n");
  expect(data).toMatchObject({
    branch: { name: "feature", commit: head },
    target: { name: "main", commit: main },
    environment: { node: process.version, setup: null, differingLockfiles: [] },
    notes: [expect.stringContaining("Uncommitted changes were left out")],
  });

  const shown = await repo.vinaya("check", "--compare", "main", "--only-new");
  expect(shown.exitCode).toBe(1);
  expect(shown.stdout).toMatch(new RegExp(`^check +feature ${head.slice(0, 8)} +main ${main.slice(0, 8)} `));
  expect(shown.stdout).toMatch(/t\/plain +failed +failed \(reused\) +1 +- +1 +1\n/);
  expect(shown.stdout).toContain("  introduced\n    z.ts:1:const BAD = 1;\n      fix: ");
  expect(shown.stdout).toContain("vinaya: refused by 2 checks; 2 introduced, 2 inherited, 2 fixed");
  expect(await stateOf(repo)).toBe(before);
});

test("--only-new excuses what the target has, and the log holds one verdict for each comparison", async () => {
  const body = "one\ntwo\nthree\nBAD\n";
  const repo = await repoWith(
    { "t/plain": grepping(), "t/json": { run: "./lint {files}", include: "*.ts" } },
    { files: { lint: structured, "old.ts": body } },
  );
  await repo.commit({ "old.ts": null, "app/(shop)/new name.ts": body });

  const excused = await compared(repo, "--only-new");
  expect(excused.exitCode).toBe(0);
  expect(excused.findings.map((one) => one.class)).toEqual(["inherited", "inherited"]);
  const head = await repo.git("rev-parse", "HEAD");
  expect(repo.events()).toMatchObject([{ event: "summary", failed: 0, payload: { refused: false } }]);
  expect(JSON.stringify(repo.events())).toContain(head);

  const strict = await repo.vinaya("check", "t/plain", "--compare", "main");
  expect(strict.exitCode).toBe(1);
  expect(strict.stdout).toContain("--only-new would let this pass");
  expect(repo.events().slice(1)).toMatchObject([{ check: "t/plain" }, { payload: { refused: true } }]);

  await repo.commit({ "app/(shop)/new name.ts": `BAD\n${body}` });
  const second = await compared(repo, "--only-new");
  expect(second.exitCode).toBe(1);
  for (const name of ["t/plain", "t/json"])
    expect(second.of(name).map((one) => `${one.class} ${one.line}`)).toEqual(["introduced 1", "inherited 5"]);
});

test("a new or changed check is held against a control run, and a removed one is inconclusive", async () => {
  const repo = await repoWith(
    { "t/changed": grepping({ include: "*.none" }), "t/removed": grepping() },
    { files: { "x.ts": "BAD\n" } },
  );
  const checks = { "t/changed": grepping(), "t/new": { run: "./lint {files}", include: "*.ts" } };
  await repo.commit({
    lint: structured,
    "vinaya.config.yaml": only({ ...checks, "t/forbid": { forbid: "BAD", include: "*.ts" } }),
  });

  const { exitCode, by, classes } = await compared(repo, "--only-new");
  expect(by["t/changed"]).toMatchObject({ targetStatus: "skipped", control: "fail" });
  expect(by["t/new"]).toMatchObject({ targetStatus: null, control: "fail" });
  expect(by["t/removed"]).toMatchObject({ branchStatus: null, targetStatus: "fail" });
  for (const name of ["t/changed", "t/new", "t/forbid"]) expect(classes(name)).toEqual(["inherited x.ts"]);
  expect(classes("t/removed")).toEqual(["inconclusive check-removed"]);
  expect(exitCode).toBe(0);
});

test("the target excuses nothing about messages, the branch's name or the pull request", async () => {
  const repo = await tempRepo({
    files: { "old.json": "{\n" },
    config: {
      packs: { hygiene: true },
      checks: {
        "t/message": shell("exit 1", { validates: "message", stages: ["commit-msg", "ci"] }),
        "t/name": shell("exit 1", { env: { BRANCH: true } }),
        "t/body": shell("exit 1", { env: { PR_BODY: true } }),
        "t/elsewhere": shell("exit 1", { skipWhen: { branch: "main" } }),
      },
    },
  });
  await repo.commit({ "new.json": "{\n" });
  const env = { PR_BODY: "Text" };
  const { by, classes, findings } = await compared(repo, "--only-new", "--stage", "ci", "--local", { env });
  for (const name of ["t/message", "t/name", "t/body"]) {
    expect(by[name]).toMatchObject({ targetStatus: null, refuses: true });
    expect(classes(name)).toEqual(["introduced"]);
  }
  expect(classes("t/elsewhere")).toEqual(["inherited"]);
  const about = (file) => findings.filter((one) => one.file === file).map((one) => one.class);
  expect([about("old.json"), about("new.json")]).toEqual([["inherited"], ["introduced"]]);
});

test("a failure where the target passes is introduced, whatever it prints", async () => {
  const when = (script, otherwise = "true") => shell(`if test -e new; then ${script}; else ${otherwise}; fi`);
  const repo = await repoWith({
    "t/silent": when("exit 1"),
    "t/same": when("echo Careful; exit 1", "echo Careful"),
    "t/totals": when("echo 2 problems; exit 1"),
    "t/crash": when("exit 7"),
    "t/worse": when(finding(), finding({ severity: "warning" })),
    "t/advice": { ...printing("new"), advisory: true },
  });
  await repo.commit({ new: "Wrong\n", "package-lock.json": "{}\n" });
  const { exitCode, by, classes } = await compared(repo, "--only-new");
  expect(exitCode).toBe(1);
  for (const name of Object.keys(by)) expect(classes(name)[0], name).toBe("introduced");
  expect(Object.values(by).flatMap(({ name, refuses }) => (refuses ? [] : [name]))).toEqual(["t/advice"]);
});

test("a check that gives no verdict on the branch exits 3, even behind an inherited failure", async () => {
  const repo = await repoWith(
    {
      "t/missing": { run: "no-such-tool" },
      "t/crash": shell("echo Bad config; exit 2"),
      "t/slow": shell("test ! -e new || sleep 60", { timeoutMs: 1500 }),
      "t/lint": grepping(),
      "t/later": shell("true", { after: "t/lint" }),
    },
    { files: { "x.ts": "BAD\n" } },
  );
  await repo.commit({ new: "" });
  const { exitCode, classes, of } = await compared(repo, "--only-new");
  expect(exitCode).toBe(3);
  for (const name of ["t/missing", "t/crash", "t/later"])
    expect(classes(name)).toEqual(["inconclusive branch-could-not-run"]);
  expect(classes("t/slow")).toEqual(["inconclusive branch-timed-out"]);
  expect(of("t/later")[0].code).toBe("check-not-reached");
});
