import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { rebaseGlobs } from "../../apps/cli/src/policy/rebase.js";
import { globMatcher } from "../../checks/kit/index.js";
import { linesOf, repoWith, shell, showing } from "../support/checks.js";
import { COMMIT } from "../support/repo.js";

function workspace(projects, { checks = {}, config = {}, files = {} } = {}) {
  const configs = Object.entries(projects).map(([folder, own]) => [`${folder}/vinaya.config.json`, own]);
  return repoWith(checks, {
    config: { projects: "pkg/*", ...config },
    files: { ...Object.fromEntries(configs), ...files },
  });
}

test("a project's checks run in its folder, on its files, when those changed", async () => {
  const own = { extends: "../../shared.json", defaults: { exclude: "/skip.ts" } };
  const checks = {
    "t/files": showing("{files}", { include: "!*.md" }),
    "t/tests": showing("{tests}"),
    "t/where": shell('basename "$PWD"; exit 1', { cwd: "src" }),
  };
  const repo = await workspace(
    { "pkg/[a]": own, "pkg/a": own },
    {
      config: { defaults: { exclude: "*.gen.ts" }, prePush: { alwaysRun: "smoke.test.ts" } },
      files: { "shared.json": { checks }, "pkg/a/smoke.test.ts": "", "pkg/[a]/smoke.test.ts": "" },
    },
  );
  const names = ["src/x.ts", "x.md", "x.gen.ts", "skip.ts"].map((name) => `pkg/[a]/${name}`);
  await repo.stage(Object.fromEntries([...names, "top.ts"].map((name) => [name, "1"])));
  const { by } = await repo.check("--all", ...COMMIT);
  expect(linesOf(by["pkg/[a]:t/files"])).toEqual(["src/x.ts"]);
  expect(linesOf(by["pkg/[a]:t/tests"])).toEqual(["smoke.test.ts"]);
  expect(linesOf(by["pkg/[a]:t/where"])).toEqual(["src"]);
  expect(by["pkg/a:t/where"].skipReason).toBe("no-matching-include-glob");
});

test("the disk and the candidate hold the same projects", async () => {
  const own = { checks: { "t/x": { run: "true" } } };
  const taken = ["apps/(shop)", "deep/a/b", "pkg/.dot", "pkg/a", "tools"];
  const left = ["pkg/a/nested", "pkg/old", "deep/node_modules/x", "other/tools"];
  const repo = await workspace(Object.fromEntries([...taken, ...left].map((folder) => [folder, own])), {
    config: { projects: ["./pkg/*/", "!pkg/old", "deep/**", "tools", "apps/(shop)", "gone/*"] },
    files: { "pkg/link": { link: "a" }, "pkg/plain/x": "" },
  });
  for (const flags of [[], COMMIT]) {
    const { checks } = await repo.check("--all", ...flags);
    expect(checks.map(({ name }) => name)).toEqual(taken.map((folder) => `${folder}:t/x`));
  }
  repo.write({ "pkg/plain/vinaya.config.json": own });
  const hook = await repo.check("--all", ...COMMIT);
  expect(hook.checks).toHaveLength(taken.length);
  expect(hook.data.runs[0].notes).toEqual([expect.stringContaining("config on disk differs")]);
});

test("after finds siblings and full names, and the root has the last word", async () => {
  const waiting = (after) => ({ run: "true", after });
  const repo = await workspace(
    {
      "pkg/a": {
        checks: { "t/build": { run: "false" }, "t/sibling": waiting("t/build"), "t/off": { run: "x" } },
      },
      "pkg/b": { checks: { "t/root": waiting("t/build"), "t/other": waiting("pkg/a:t/build") } },
    },
    { checks: { "t/build": { run: "true" }, "pkg/a:t/off": false, "pkg/b:t/root": { include: "/x" } } },
  );
  await repo.commit({ "pkg/a/x": "", "pkg/b/x": "" });
  const { checks } = await repo.check("--all", "--diff-only");
  expect(
    Object.fromEntries(checks.map(({ name, status, skipReason }) => [name, skipReason ?? status])),
  ).toEqual({
    "t/build": "pass",
    "pkg/a:t/build": "fail",
    "pkg/a:t/sibling": "earlier-check-failed",
    "pkg/b:t/root": "pass",
    "pkg/b:t/other": "earlier-check-failed",
  });
});

test("an input in a sibling package is judged as staged, and keys the cache", async () => {
  const repo = await workspace(
    { "pkg/a": { checks: { "t/x": shell("grep -q good ../lib/*", { inputs: "../lib/" }) } } },
    { files: { "pkg/lib/v": "good" } },
  );
  repo.write({ "pkg/lib/v": "bad" });
  expect((await repo.check("--all", "--staged")).status).toBe("pass");
  expect((await repo.check("--all", "--staged")).checks[0].cached).toBe(true);
  await repo.git("add", "-A");
  expect((await repo.check("--all", "--staged")).status).toBe("fail");
});

test("what a project may not say is refused at its place", async () => {
  const repo = await workspace({});
  const file = "pkg/a/vinaya.config.yaml";
  for (const [text, line, column, words] of [
    ["logs: false", 1, 1, "holds only"],
    ["principals: me", 1, 1, "on the forge"],
    ["checks: { exec-bits: false }", 1, 11, "its own checks"],
    ["checks:\n  t/x: { run: x, cwd: ../../.. }", 2, 23, "outside the repository"],
    ["checks:\n  t/x: { run: x, include: [a, ../b] }", 2, 31, "leaves the project"],
    ["checks:\n  t/x: { run: x, inputs: ../../../b }", 2, 26, "leaves the repository"],
    ["defaults: { exclude: ../b }", 1, 22, "leaves the project"],
    ["checks:\n  t/x: { run: x, after: t/x }", 2, 25, "wait for each other"],
  ]) {
    repo.write({ [file]: text });
    const { errors } = await repo.check("--all");
    expect(errors).toMatchObject([{ file, line, column, message: expect.stringContaining(words) }]);
  }
  repo.write({
    [file]: "checks: { t/lint: { run: x } }",
    "vinaya.config.yaml": "projects: pkg/*\nchecks:\n  pkg/a:t/lnt: false",
  });
  expect((await repo.check("--all")).errors).toMatchObject([
    { file: "vinaya.config.yaml", line: 3, agent_recovery_prompt: 'Did you mean "pkg/a:t/lint"?' },
  ]);
});

test("a folder's name stays text in the step summary, in hints and for explain", async () => {
  const folder = "pkg/A|`<b>` $(touch pwned)";
  const repo = await workspace({ [folder]: { checks: { "t/x": { run: "false" } } } });
  const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: repo.path("../summary") };
  const { errors } = await repo.check("--all", { env });
  const summary = repo.read("../summary");
  const { rows } = marked.lexer(summary).find(({ type }) => type === "table");
  const text = rows[0][0].text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
  expect(text).toBe(`<code>${folder}:t/x</code>`);
  expect(marked.parse(summary)).not.toContain("<b>");

  const again = await repo.sh(/vinaya check .*'/.exec(errors[0].agent_recovery_prompt)[0]);
  expect(again.exitCode).toBe(1);
  expect(repo.exists("pwned")).toBe(false);
  expect((await repo.vinaya("explain", `${folder}:t/x`)).exitCode).toBe(0);
});

test("rebased globs match in the folder what they matched at a root, and nothing outside it", () => {
  const pathOf = (...names) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  const odd = [
    "a",
    "[a]",
    "{a,b}",
    "(a)",
    "*",
    "**",
    "!a",
    "+(a)",
    "a|b",
    "a\\",
    '"$^',
    "a b",
    "é",
    "?",
    ".a",
  ];
  const glob = fc
    .tuple(
      fc.constantFrom("", "", "!"),
      fc.constantFrom("", "", "/", "./"),
      fc.oneof(pathOf("a", "b", "*", "**", "*.ts", "{a,b}", "[ab]", "?", "x.ts", "@(a|b)"), fc.constant(".")),
      fc.constantFrom("", "", "/"),
    )
    .map((parts) => parts.join(""));
  const paths = fc.array(pathOf("a", "b", "x.ts", ".a"), { minLength: 8 });
  let matched = 0;
  fc.assert(
    fc.property(
      pathOf(...odd),
      pathOf(...odd),
      fc.array(glob, { maxLength: 3 }),
      paths,
      (folder, other, globs, all) => {
        const [inside, rebased] = [globMatcher(globs), globMatcher(rebaseGlobs(folder, globs))];
        for (const path of all) {
          matched += Number(inside(path));
          expect(rebased(`${folder}/${path}`)).toBe(inside(path));
          if (!`${other}/${path}/`.startsWith(`${folder}/`)) expect(rebased(`${other}/${path}`)).toBe(false);
        }
      },
    ),
    { seed: 3, numRuns: 1500 },
  );
  expect(matched).toBeGreaterThan(1000);
});

test.each([
  ["../lib/*.ts", "pkg/lib/x.ts", "pkg/a/lib/x.ts"],
  ["../../tsconfig.json", "tsconfig.json", "pkg/tsconfig.json"],
  ["./..", "pkg/b/x", "x"],
])("%s from pkg/a reaches %s and not %s", (glob, reached, missed) => {
  expect([reached, missed].filter(globMatcher(rebaseGlobs("pkg/a", [glob])))).toEqual([reached]);
});
