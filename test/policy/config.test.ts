import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { compilePolicy } from "../../apps/cli/src/policy/compile.js";
import { splitWords } from "../../apps/cli/src/policy/words.js";
import { shellWord } from "../../checks/kit/index.js";
import { coreChecks } from "../../checks/registry.js";
import { generatedFiles } from "../../scripts/generated.js";
import { CORE_NAMES, shell } from "../support/checks.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const compile = (text) => compilePolicy("vinaya.config.yaml", Buffer.from(text));

describe("a refused config", () => {
  test("starts nothing, exits 2 and is logged as a failed check", async () => {
    const repo = await tempRepo({
      config: "checks:\n  a/b: { run: touch ran }\n  sql_lint: { run: touch ran }\n",
    });
    const { exitCode, checks } = await repo.check("--all");
    expect(exitCode).toBe(2);
    expect(checks).toMatchObject([{ name: "config", status: "error" }]);
    expect(checks[0].errors).toMatchObject([
      {
        file: "vinaya.config.yaml",
        line: 3,
        column: 3,
        agent_recovery_prompt: expect.stringContaining("team/sql-lint"),
      },
    ]);
    expect(repo.exists("ran")).toBe(false);
    expect(repo.events()).toMatchObject([
      { event: "checked", check: "config" },
      { event: "summary", failed: 1, failed_checks: ["config"] },
    ]);
  });

  test("shows every problem at once, each at its place", async () => {
    const repo = await tempRepo({
      config: "Principals: x\nchecks:\n  a_b: { run: x }\n  a/b:\n    run: x\n    scop: full\n",
    });
    const { stdout, stderr } = await repo.vinaya("check", "--all");
    expect(stdout.match(/vinaya\.config\.yaml:\d+:\d+/g)).toEqual(
      ["1:1", "3:3", "6:5"].map((at) => `vinaya.config.yaml:${at}`),
    );
    expect(stderr).toBe("");
  });

  test("includes a repository with two of them", async () => {
    const repo = await tempRepo({ config: "", files: { "vinaya.config.json": "{}" } });
    expect(await repo.check("--all")).toMatchObject({ exitCode: 2, codes: ["config-duplicate"] });
  });

  test.each([
    ["checks:\n  a/b: { run: x, timeout: 5 }", "2:18", '"timeoutMs"'],
    ["checks:\n  a/b: { run: x, timeoutMs: soon }", "2:29", "whole number"],
    ["checks:\n  a/b: { run: x, timeoutMs: 0 }", "2:29", "whole number"],
    ["checks:\n  a/b: { run: x, stages: [ci, Pre-Push] }", "2:31", '"pre-push"'],
    ["checks:\n  a/b: { run: x, scope: Full }", "2:25", '"full"'],
    ["checks:\n  a/b: { run: x, env: [A] }", "2:18", "mapping"],
    ["checks:\n  a/b: { run: x, env: { A: { optinal: true } } }", "2:30", '"optional"'],
    ["checks:\n  a/b: { run: true }", "2:15", "quotes"],
    ["checks:\n  a/b: { include: x }", "2:3", "run:"],
    ["checks:\n  a/b: { run: a && b }", "2:15", "shell: true"],
    [`checks:\n  a/b: { run: "a 'b" }`, "2:15", "Close the quote"],
    ['checks:\n  a/b: { run: "a --in={files}" }', "2:15", "spaces"],
    ['checks:\n  a/b: { run: "a {staged_files}" }', "2:15", "{files}"],
    ['checks:\n  a/b: { run: "a {message}" }', "2:15", "validates: message"],
    ["checks:\n  a/b: { run: x, cwd: a/../.. }", "2:23", "relative to the root"],
    ["checks:\n  exec-bit: false", "2:3", '"exec-bits"'],
    ["checks:\n  exec-bits: { shell: true }", "2:23", "add run"],
    ["checks:\n  vinaya/mine: { run: x }", "2:3", "team/mine"],
    ["checks:\n  A/b/C: { run: x }", "2:3", "a/b-c"],
    ["checks:\n  constructor: { run: x }", "2:3", "team/constructor"],
    ["checks:\n  - a/b", "1:1", "mapping"],
    ["paths: { tranche: x }", "1:10", '"tranches"'],
    ["checks:\n  a/b:\n    run: x\n    include: *.ts", "4:14", '"*.ts"'],
    ["checks:\n  a/b:\n    run: x\n    include: !dist", "4:14", "quotes"],
    ["checks:\n\ta/b: x", "2:1", "spaces"],
    ["logs: false\nlogs: false", "2:1", "Keep one"],
    ["logs: false\n---\nlogs: false", "2:1", "---"],
    ["just words", "1:1", "mapping"],
    ["l\0o\0g\0s\0", "1:1", "UTF-8"],
  ])("%j is wrong at %s", (text, place, cure) => {
    const [problem, ...others] = compile(text).problems;
    expect(`${problem.line}:${problem.column}`).toBe(place);
    expect(problem.hint).toContain(cure);
    expect(others).toEqual([]);
  });

  test("includes one past a limit of size, aliases or nesting", () => {
    const aliases = [...Array(12).keys()].map((n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`);
    for (const text of [
      `# ${"x".repeat(2 ** 20)}`,
      ["k0: &k0 x", ...aliases].join("\n"),
      `a: ${"[".repeat(50_000)}`,
    ]) {
      expect(compile(text).problems).toMatchObject([{ code: "config-too-large" }]);
    }
  });
});

describe("an accepted config", () => {
  const clean =
    'principals: [ines]\nchecks:\n  a/b:\n    run: |\n      lint {files}\n    include: ["*.ts"]\n';

  test.each([
    ["CRLF and a BOM", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["a title and blank lines", `# Policy\n---\n\n${clean}\n\n`],
    ["single texts for lists", clean.replace("[ines]", "ines").replace('["*.ts"]', '"*.ts"')],
    ["JSON with tabs", JSON.stringify({ $schema: "x", ...parse(clean) }, null, "\t")],
  ])("means the same with %s", (_, text) => {
    expect(compile(text)).toEqual({ ok: true, policy: compile(clean).policy });
  });

  test.each(["", "# nothing yet\n", "checks:\nci:\n"])("may be empty: %j", (text) => {
    expect(compile(text).policy.checks.map(({ name }) => name)).toEqual(CORE_NAMES);
  });

  test("replaces, adjusts, adds and switches off, and the plan says which", async () => {
    const checks = {
      "z/last": { run: "true", env: { SECRET: "hunter2" } },
      "exec-bits": { run: "true" },
      "doc-coverage": { advisory: true },
      "no-disk-state": false,
      "a/after": { run: "true" },
    };
    const repo = await tempRepo({ files: { "vinaya.config.json": { checks } } });
    const plan = await repo.check("--all", "--plan");
    const kept = coreChecks
      .filter(({ name, ownWorkflow, onlyWith }) => name !== "no-disk-state" && !ownWorkflow && !onlyWith)
      .map(({ name }) => name);
    expect(plan.checks.map(({ name }) => name)).toEqual([...kept, "z/last", "a/after", "no-disk-state"]);
    expect(plan.by).toMatchObject({
      "brief-shape": { state: "default", source: "built-in" },
      "exec-bits": { state: "overridden", source: "vinaya.config.json", env: [] },
      "doc-coverage": { state: "adjusted" },
      "no-disk-state": { state: "off" },
      "z/last": { state: "additive", env: ["SECRET"] },
    });
    const { stdout } = await repo.vinaya("check", "--all", "--plan");
    expect(stdout).toMatch(/^off +no-disk-state/m);
    expect(stdout + JSON.stringify(plan.data)).not.toContain("hunter2");
    expect(repo.events()).toEqual([]);

    const ci = await repo.vinaya("check", "--all", "--stage", "ci");
    for (const change of ["replaces exec-bits", "adjusts doc-coverage", "switches off no-disk-state"]) {
      expect(ci.stdout).toContain(change);
    }
  });

  test("gives its defaults to commands, and its exclude to core checks too", async () => {
    const repo = await tempRepo({
      config: {
        defaults: { env: { A: "1", B: "1" }, exclude: "vendor/" },
        checks: { "a/b": shell('echo "$A$B" {files}; exit 1', { env: { B: 2 } }) },
      },
    });
    await repo.commit({ "vendor/x.sh": "#!/bin/sh\n", "own.txt": "" });
    const { by } = await repo.check("a/b", "exec-bits");
    expect(by).toMatchObject({ "a/b": { output: "12 own.txt\n" }, "exec-bits": { status: "pass" } });
  });

  test("comes from the candidate in a hook, and from the disk by hand", async () => {
    const repo = await tempRepo({ config: { checks: { "a/b": { run: "false" } } } });
    repo.write({ "vinaya.config.yaml": 'checks: { a/b: { run: "true" } }' });
    const hook = await repo.vinaya("check", "--all", ...COMMIT);
    expect(hook).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("config on disk differs") });
    expect((await repo.check("a/b")).exitCode).toBe(0);
  });

  test("comes from the disk when the candidate has none", async () => {
    const repo = await tempRepo();
    repo.write({ "vinaya.config.yml": 'checks: { a/b: { run: "false" } }' });
    expect((await repo.check("--all", ...COMMIT)).by["a/b"].status).toBe("fail");
  });
});

describe("properties", () => {
  const seeded = { seed: 11, numRuns: 200 };

  test("quoted words split back into themselves", () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: fc.constantFrom(..."ab '\"\\$&|;\n*é") })), (words) => {
        expect(splitWords(words.map(shellWord).join("  "))).toEqual({ ok: true, value: words });
      }),
      seeded,
    );
  });

  test("any config gives a policy or problems with a place, and what we accept the JSON Schema accepts", () => {
    const fitsSchema = new Ajv().compile(JSON.parse(readFileSync("config/vinaya.schema.json", "utf8")));
    const leaf = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom("x", "ci", "merging", true, 5, ["x"]),
    );
    const fields = fc.dictionary(
      fc.constantFrom("include", "env", "stages", "skipWhen", "advisory", "failCodes"),
      leaf,
      { maxKeys: 2 },
    );
    const checks = fc.dictionary(
      fc.constantFrom("a/b", "exec-bits"),
      fields.map((some) => ({ run: "x", ...some })),
    );
    let accepted = 0;
    fc.assert(
      fc.property(
        fc.oneof(fc.record({ checks }), fc.record({ logs: leaf }), fc.record({ paths: leaf })),
        (config) => {
          const loaded = compile(JSON.stringify(config, null, 1));
          accepted += Number(loaded.ok);
          if (loaded.ok) expect(fitsSchema(JSON.parse(JSON.stringify(config)))).toBe(true);
          else
            expect(loaded.problems[0]).toMatchObject({
              line: expect.any(Number),
              hint: expect.stringMatching(/\w/),
            });
        },
      ),
      { seed: 11, numRuns: 600 },
    );
    expect(accepted).toBeGreaterThan(10);
    expect(fitsSchema({ checks: { sql_lint: { run: "x" } } })).toBe(false);
    expect(fitsSchema({ check: {} })).toBe(false);
  });
});

test.each(Object.entries(generatedFiles()))("%s is as `npm run generate` makes it", (path, content) => {
  expect(readFileSync(path, "utf8")).toBe(content);
});
