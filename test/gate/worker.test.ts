import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { CORE_NAMES } from "../support/checks.js";
import { startGitHub } from "../support/github/index.js";
import { COMMIT, projectRoot, tempRepo } from "../support/repo.js";

const notPassed = ({ checks }) =>
  checks
    .filter(({ status }) => status !== "pass" && status !== "skipped")
    .map(({ name, status }) => [name, status]);

test("a built-in check that never returns is the only one blamed", async () => {
  // Matching this pattern against this line backtracks for longer than any test runs.
  const checks = {
    "t/endless": { forbid: "^(a+)+$", include: "*.txt", timeoutMs: 3000 },
    "t/next": { forbid: "b$", include: "*.txt" },
  };
  const repo = await tempRepo({ config: { checks: { ...checks, "no-disk-state": false } } });
  await repo.commit({ "a.txt": `${"a".repeat(120)}b\n`, "aeg-root/tranches/q1.md": "" });
  const github = await startGitHub();
  const run = await repo.check("--all", "--local", { env: github.env });
  expect(notPassed(run)).toEqual([
    ["t/endless", "timeout"],
    ["t/next", "fail"],
  ]);
  // It was waiting for the forge when the worker was killed. It starts again and fetches nothing twice.
  expect(run.by["single-plan-pr"]).toMatchObject({ status: "pass", errors: [] });
  const lists = github.requests.filter(({ operation, query }) => operation === "pulls/list" && !query.head);
  expect(lists).toHaveLength(1);
});

test("a check that waits for the forge holds up no other", async () => {
  const repo = await tempRepo();
  await repo.commit({ "aeg-root/tranches/q1.md": "" });
  const github = await startGitHub();
  github.hang();
  // The later check fails and stops the run, which it can do only if it did not wait for its turn.
  const { by } = await repo.check("single-plan-pr", "no-disk-state", "--fail-fast", { env: github.env });
  expect(by).toMatchObject({
    "single-plan-pr": { skipReason: "earlier-check-failed" },
    "no-disk-state": { status: "fail" },
  });
});

test("the time limit covers a wait for the forge", async () => {
  const repo = await tempRepo({
    config: { checks: { "single-plan-pr": { timeoutMs: 500 }, "no-disk-state": false } },
  });
  await repo.commit({ "aeg-root/tranches/q1.md": "" });
  const github = await startGitHub();
  github.hang();
  expect(notPassed(await repo.check("--all", "--local", { env: github.env }))).toEqual([
    ["single-plan-pr", "timeout"],
  ]);
});

test("narrowing a core check hides none of the evidence that satisfies it", async () => {
  const repo = await tempRepo({
    config: { defaults: { exclude: "*.md" } },
    files: {
      ".vinaya/doc-owners": "src/ README.md\n",
      ".changeset/config.json": { fixed: [["lib"]] },
      "package.json": { name: "lib", files: ["src"] },
    },
  });
  await repo.stage({ "src/a.js": "a();\n" });
  expect(notPassed(await repo.check("--all", ...COMMIT)).map(([name]) => name)).toEqual([
    "doc-coverage",
    "changeset-coverage",
  ]);
  await repo.stage({ "README.md": "New\n", ".changeset/a.md": "" });
  expect(notPassed(await repo.check("--all", ...COMMIT))).toEqual([]);
});

test("a check written with vinaya/check reads the candidate and the forge", async () => {
  const script = `#!/usr/bin/env node
import { defineCheck, runCheck } from "vinaya/check";
await runCheck(defineCheck({
  name: "t/kit",
  async run({ changed, read, commits, body, forge, list }) {
    if (await body() === "crash") throw new Error("Broken.");
    const seen = [await read(changed[0].path), (await commits())[0].message, await body(), await list(["*.md"])];
    seen.push(changed.length, (await forge.principals()).value);
    return [{ code: "seen", message: JSON.stringify(seen), hint: "None.", file: changed[0].path }];
  },
}));
`;
  const check = { run: "./kit.mjs", include: "*.txt", env: { VINAYA_CONTEXT: true, GH_TOKEN: true } };
  const repo = await tempRepo({
    config: { checks: { "t/kit": check } },
    files: { "kit.mjs": { script }, ".gitignore": "node_modules" },
  });
  mkdirSync(repo.path("node_modules"));
  symlinkSync(projectRoot, repo.path("node_modules/vinaya"));
  await repo.commit({ "other.js": "" }, "First");
  await repo.stage({ "a.txt": "\uFEFFstaged\r\n" });
  repo.write({ "a.txt": "unstaged" });
  const github = await startGitHub();
  github.setConfig({ principals: "Ines" });

  const run = await repo.check("t/kit", ...COMMIT, { env: { ...github.env, PR_BODY: "Body" } });
  expect(run).toMatchObject({ status: "fail", errors: [{ code: "seen", file: "a.txt" }] });
  expect(JSON.parse(run.errors[0].message)).toEqual([
    "staged\n",
    "First\n",
    "Body",
    ["README.md"],
    1,
    ["ines"],
  ]);
  expect((await repo.check("t/kit", ...COMMIT, { env: { ...github.env, PR_BODY: "crash" } })).status).toBe(
    "error",
  );
});

test("explain knows every check and code, in a repository or not", async () => {
  const repo = await tempRepo({ config: { checks: { "t/x": { run: "lint {files}", hint: "Tidy up." } } } });
  const explain = (topic, options = {}) => repo.vinaya("explain", topic, options);
  for (const name of CORE_NAMES) expect((await explain(name)).stdout).toContain("Findings:");
  expect((await explain("Exec-Bits", { cwd: repo.sandbox })).stdout).toContain("paths.checkBins");
  expect((await explain("not-executable")).stdout).toMatch(/To recover:[\s\S]*vinaya explain exec-bits/);
  expect((await explain("check-timeout")).stdout).toContain("timeoutMs");
  expect((await explain("t/x")).stdout).toMatch(/lint \{files\}[\s\S]*Tidy up\./);
  expect(await explain("exec-bit")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("exec-bits?"),
  });
});
