import { randomBytes } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderAs } from "../../apps/cli/src/output/formats/index.js";
import { builtinChecks } from "../../checks/registry.js";
import { runs } from "../properties/runs.js";
import { appears, finding, only, repoWith, shell } from "../support/checks.js";
import { tempRepo } from "../support/repo.js";
import { awkwardText, reportOf, resultOf, sarifRun, testCases } from "../support/reports.js";

const FILES = { sarif: "out/a/r.sarif", junit: "out/r.xml", codequality: "out/q.json", json: "out/r.json" };
const ALL_FORMATS = Object.entries(FILES).flatMap(([name, file]) => [
  "--format",
  name,
  "--output",
  `../${file}`,
]);

function written(repo) {
  const text = Object.fromEntries(
    Object.entries(FILES).map(([name, file]) => [name, repo.read(`../${file}`)]),
  );
  return {
    text: Object.values(text).join("\n"),
    sarif: sarifRun(text.sarif),
    junit: testCases(text.junit),
    quality: JSON.parse(text.codequality),
    json: JSON.parse(text.json),
  };
}

const placeOf = ({ locations: [{ physicalLocation: at }] }) =>
  `${at.artifactLocation.uri}:${at.region.startLine}`;
const hashOf = (result) => result.partialFingerprints.primaryLocationLineHash;

describe("--format with --output", () => {
  test("writes each format on a refusal, with a place for every finding and no token", async () => {
    const config = only({
      "exec-bits": { advisory: false },
      "t/lint": shell(
        [
          finding({ file: "./src/ü #1?.ts", line: 3, code: "no-var" }),
          finding({ file: "../outside.ts", line: 9, severity: "warning" }),
        ].join("; "),
      ),
      "t/plain": shell(`printf '<oops> \\001 %s\\n' "$GH_TOKEN"; exit 1`, { env: { GH_TOKEN: true } }),
      "t/slow": { run: "sleep 30", timeoutMs: 50 },
      "t/soft": { run: "false", advisory: true },
      "t/good": { run: "true" },
      "t/idle": { run: "true {files}", include: "*.none" },
    });
    const repo = await tempRepo({ config });
    await repo.commit({ "tool.sh": "#!/bin/sh\n" });
    const env = { GH_TOKEN: 'dummy"&<token' };
    const { exitCode, stdout } = await repo.vinaya("check", "--all", "--json", ...ALL_FORMATS, { env });
    expect(exitCode).toBe(1);
    const { text, sarif, junit, quality, json } = written(repo);
    expect(text + stdout).not.toContain("dummy");
    expect(json).toEqual(JSON.parse(stdout));

    expect(sarif.results.map((one) => [one.ruleId, one.level, placeOf(one)])).toEqual([
      ["exec-bits/not-executable", "error", "tool.sh:1"],
      ["t/lint/no-var", "error", "src/%C3%BC%20%231%3F.ts:3"],
      ["t/plain/check-failed", "error", "vinaya.config.yaml:1"],
      ["t/slow/check-timeout", "error", "vinaya.config.yaml:1"],
      ["t/lint", "warning", "vinaya.config.yaml:1"],
      ["t/soft/check-failed", "warning", "vinaya.config.yaml:1"],
    ]);
    expect(sarif.results[2].message.text).toContain("Output:\n<oops>  ***");
    expect(sarif.results[4].message.text).toBe("../outside.ts: Wrong.\nFix: Mend it.");
    const { codes, details } = builtinChecks.find(({ name }) => name === "exec-bits");
    expect(sarif.tool.driver.rules[0]).toMatchObject({
      shortDescription: { text: codes["not-executable"].meaning },
      help: { markdown: expect.stringContaining(details) },
    });
    expect(sarif.invocations[0].executionSuccessful).toBe(false);

    expect(junit.map(({ name, children }) => [name, ...children])).toEqual([
      ["exec-bits", "failure"],
      ["t/lint", "failure"],
      ["t/plain", "failure"],
      ["t/slow", "error"],
      ["t/soft", "skipped", "system-out"],
      ["t/good"],
      ["t/idle", "skipped"],
    ]);
    expect(junit[2].text).toContain("<oops>  ***");

    expect(quality.map(({ severity }) => severity).join()).toBe("major,major,major,blocker,minor,minor");
    expect(quality[1]).toEqual({
      description: "Wrong.\nFix: Mend it.",
      check_name: "t/lint/no-var",
      fingerprint: expect.stringMatching(/^[0-9a-f]{32}$/),
      severity: "major",
      location: { path: "src/ü #1?.ts", lines: { begin: 3 } },
    });
  });

  test("replaces a clean report with one that says why nothing was judged", async () => {
    const repo = await repoWith({
      "t/x": shell("test -z $HOLD || { echo > ../began; sleep 30; }", { env: { HOLD: { optional: true } } }),
    });
    expect((await repo.vinaya("check", "--all", ...ALL_FORMATS)).exitCode).toBe(0);
    expect(written(repo)).toMatchObject({
      sarif: { results: [], invocations: [{ executionSuccessful: true }] },
      quality: [],
    });

    const expectSaid = ({ exitCode }, code, rule) => {
      const { sarif, junit, quality, json } = written(repo);
      expect(exitCode).toBe(code);
      expect(sarif.invocations[0].executionSuccessful).toBe(false);
      expect(sarif.results[0]).toMatchObject({ ruleId: rule, level: "error" });
      expect(junit[0].children).toEqual(["error"]);
      expect(quality[0]).toMatchObject({ check_name: rule, severity: "blocker" });
      return json.data;
    };
    const noBase = await repo.vinaya("check", "--all", "--base", "nowhere", ...ALL_FORMATS);
    expect(expectSaid(noBase, 2, "vinaya/base-unknown").error.code).toBe("base-unknown");
    const outside = await repo.vinaya("check", "--all", ...ALL_FORMATS, { cwd: repo.env.HOME });
    expect(expectSaid(outside, 2, "vinaya/not-a-repository").error.code).toBe("not-a-repository");

    const running = repo.vinaya("check", "--all", ...ALL_FORMATS, { env: { HOLD: "1" } });
    await appears(repo.path("../began"));
    running.kill("SIGTERM");
    expect(expectSaid(await running, 143, "vinaya/interrupted").interruptedBy).toBe("SIGTERM");

    await repo.commit({ "vinaya.config.yaml": "\nchekcs: {}\n" });
    const refused = await repo.vinaya("check", "--all", ...ALL_FORMATS);
    expect(expectSaid(refused, 2, "config/config-unknown-key").checks[0].name).toBe("config");
    expect(placeOf(written(repo).sarif.results[0])).toBe("vinaya.config.yaml:2");
  });

  test("gives stdout to a format with no file, and commands nothing there on Actions", async () => {
    const repo = await repoWith({ "t/x": shell("echo; echo '::error::x ##[error]y'; exit 1") });
    const env = { GITHUB_ACTIONS: "true" };
    const { stdout, stderr } = await repo.vinaya("check", "--all", "--format", "junit", { env });
    expect(testCases(stdout)[0].text).toContain("\n::error::x ##[error]y");
    expect(stdout).not.toMatch(/^\s*::|##\[/m);
    expect(stderr).toMatch(/refused by 1 check[\s\S]*\n::error title=t\/x::/);
  });

  test("leaves a pipe a pipe, and does not pass when a report is lost", async () => {
    const repo = await repoWith({ "t/x": shell("rm -rf ../out; : > ../out") });
    await repo.run("mkfifo", "../pipe");
    const reader = repo.run("cat", "../pipe");
    const flags = [
      "--format",
      "junit",
      "--output",
      "../out/r.xml",
      "--format",
      "sarif",
      "--output",
      "../pipe",
    ];
    const { exitCode, stderr } = await repo.vinaya("check", "--all", ...flags);
    expect(sarifRun((await reader).stdout).results).toEqual([]);
    expect(statSync(repo.path("../pipe")).isFIFO()).toBe(true);
    expect(exitCode).toBe(2);
    expect(stderr).toContain("../out/r.xml, which cannot be written");
  });

  test("refuses flags that do not fit together before any check runs", async () => {
    const repo = await repoWith({ "t/x": { run: "touch ../ran" } });
    for (const [flags, said] of [
      ["--format html", "sarif, junit, codequality, json"],
      ["--output a", "--format was given 0 times"],
      ["--format sarif --format junit --output a", "Give each --format its --output"],
      ["--format sarif --output a --format junit --output ./a", "Two reports would go to"],
      ["--format sarif --json", "Two reports would go to stdout"],
      ["--format sarif --output .git", "it is a folder"],
      ["--format sarif --output README.md/a", "cannot be written"],
      ["--format sarif --plan", "cannot be used with"],
      ["--shard 1/2 --fix", "cannot be used with"],
      ["--shard 1/2 --comment", "cannot be used with"],
      ["--shard 3/2", "Write it as 2/4"],
      ["--shard 0/2", "Write it as 2/4"],
    ]) {
      const { exitCode, stderr } = await repo.vinaya("check", "--all", ...flags.split(" "));
      expect({ flags, exitCode, stderr }).toEqual({
        flags,
        exitCode: 2,
        stderr: expect.stringContaining(said),
      });
    }
    expect(repo.exists("../ran")).toBe(false);
    expect(repo.events()).toEqual([]);
  });

  test("is no part of the bundle that hooks load", () => {
    // The bundler breaks long lines, even inside a string.
    const read = (name) => readFileSync(`dist/${name}.cjs`, "latin1").replaceAll("\\\n", "");
    const [hook, rest] = [read("hook"), read("main") + read("part-shards")];
    for (const word of ["partialFingerprints", "testsuites", "vinaya/summary", "by-file", "shard-missing"]) {
      expect([word, hook.includes(word), rest.includes(word)]).toEqual([word, false, true]);
    }
  });
});

describe("whatever the findings are", () => {
  const render = (format, results) => renderAs(format, reportOf(results), { env: {}, root: "/repo" });

  test("SARIF and JUnit are valid, and names and fingerprints are distinct", () => {
    const one = fc.record(
      { message: awkwardText, file: awkwardText, code: awkwardText, line: fc.integer({ min: 1 }) },
      { requiredKeys: ["message"] },
    );
    const results = fc.array(fc.tuple(awkwardText, fc.array(one, { maxLength: 3 }), awkwardText), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(results, (made) => {
        const all = [...made, ...made].map(([name, found, output]) =>
          resultOf(name, [...found, ...found], { output }),
        );
        const count = all.flatMap(({ errors }) => errors).length;
        const sarif = sarifRun(render("sarif", all));
        expect(new Set(sarif.results.map(hashOf)).size).toBe(count);
        for (const result of sarif.results) {
          expect(sarif.tool.driver.rules[result.ruleIndex].id).toBe(result.ruleId);
          expect(placeOf(result)).toMatch(/^(?!\.{0,2}\/)[\w%!'()*.~/-]+:\d+$/);
        }
        expect(new Set(JSON.parse(render("codequality", all)).map((entry) => entry.fingerprint)).size).toBe(
          count,
        );
        expect(new Set(testCases(render("junit", all)).map(({ name }) => name)).size).toBe(all.length);
      }),
      runs(60),
    );
  });

  test("a SARIF message has no link and no placeholder", () => {
    const [result] = sarifRun(render("sarif", [resultOf("t/x", [{ message: "[a](b) {0} { c }" }])])).results;
    expect(result.message.text).toBe("[a] (b) {{0}} { c }\nFix: Mend it.");
  });

  test("a fingerprint outlives moved lines, new counts, another order and other findings", () => {
    const hashes = (found) => sarifRun(render("sarif", [resultOf("t/x", found)])).results.map(hashOf);
    const at = (file, line, message) => ({ file, line, message });
    const before = hashes([at("a", 1, "3 too many in 9f2c41d"), at("a", 5, "Twin"), at("a", 9, "Twin")]);
    const after = hashes([
      at("b", 1, "Twin"),
      at("/repo/a", 29, "Twin"),
      at("/repo/a", 25, "Twin"),
      at("/repo/a", 21, "14 too many in 0b1e77a"),
    ]);
    expect(after.slice(0, 3)).toEqual(before);
    expect(before).not.toContain(after[3]);
  });

  test("SARIF stays within GitHub's limits, keeps the errors and says what it left out", () => {
    const warnings = Array.from({ length: 25_001 }, () => ({ message: "Hm.", severity: "warning" }));
    const [many] = JSON.parse(render("sarif", [resultOf("t/a", warnings), resultOf("t/b", [{}])])).runs;
    expect(many.results).toHaveLength(25_000);
    expect(many.results[0].level).toBe("error");
    expect(many.invocations[0].toolExecutionNotifications[0].message.text).toMatch(/^2 more findings/);

    const noise = () => randomBytes(1100).toString("base64");
    const large = Array.from({ length: 5000 }, () => ({ message: noise(), agent_recovery_prompt: noise() }));
    const text = render("sarif", [resultOf("t/a", large)]);
    expect(JSON.parse(text).runs[0].results).toHaveLength(2500);
    expect(gzipSync(text, { level: 1 }).length).toBeLessThan(10_000_000);
  });
});
