import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { appears, finding, only, repoWith, shell } from "../support/checks.js";
import { startGitHub } from "../support/github/index.js";
import { sarifRun } from "../support/reports.js";

const SOURCES = Object.fromEntries([..."abcdefghijkl"].map((name) => [`src/${name}.txt`, `${name}\n`]));
const FAULT = finding({ file: "FILE" }).replace("FILE", `'"$f"'`);
const LINT = `for f in {files}; do echo "lint $f" >> "$HOME/ran"; if grep -q bad "$f"; then ${FAULT}; fi; done`;
const noting = (name, fields = {}) => shell(`echo ${name} >> "$HOME/ran"`, fields);

function shard(repo, share, file, ...rest) {
  return repo.vinaya(
    "check",
    "--all",
    "--shard",
    share,
    "--format",
    "json",
    "--output",
    `../${file}`,
    ...rest,
  );
}

describe("shards and their verdict", () => {
  test("do the work of one run once, and report as it does, from a checkout with no history", async () => {
    const repo = await repoWith({
      "exec-bits": { advisory: false },
      "t/lint": shell(LINT, { perFile: true, inputs: [], include: "*.txt" }),
      "t/build": noting("build"),
      "t/test": noting("test", { after: "t/build" }),
      "t/soft": shell("echo hm; exit 1", { advisory: true }),
      "t/idle": { run: "true {files}", include: "*.none", perFile: true },
    });
    const head = await repo.commit({
      ...SOURCES,
      "src/a.txt": "bad\n",
      "src/b.txt": "bad\n",
      "src/c.txt": "bad\n",
    });
    repo.env.GITHUB_ACTIONS = "true";
    const ran = () => repo.read("../home/ran").trimEnd().split("\n").sort();
    const whole = await repo.check("--all", "--no-cache", "--format", "sarif", "--output", "../whole.sarif");
    const once = ran();
    repo.write({ "../home/ran": "" });

    const shards = [];
    for (const at of [1, 2, 3])
      shards.push(await shard(repo, `${at}/3`, `reports/job-${at}/.deep/report.json`));
    expect(ran()).toEqual(once);
    expect(shards.filter(({ stdout }) => stdout.includes("title=t/lint")).length).toBeGreaterThan(1);
    expect(shards[1].stdout).toContain("note: This is shard 2 of 3.");
    const second = JSON.parse(repo.read("../reports/job-2/.deep/report.json")).data;
    expect(second.shard).toEqual({ index: 2, total: 3 });
    expect(second.checks[0]).toMatchObject({ name: "exec-bits", skipReason: "other-shard" });

    await repo.git("clone", "-q", "--depth", "1", `file://${repo.dir}`, "../final");
    const final = repo.at(join(repo.sandbox, "final"));
    final.write({ "../reports/quality.json": "[]", "../reports/notes.txt": "{" });
    const github = await startGitHub({ actions: true });
    const { number } = github.addPullRequest();
    const env = { ...github.env, PR_NUMBER: String(number), GITHUB_STEP_SUMMARY: final.path("../summary") };
    const joined = await final.vinaya(
      "verdict",
      "../reports",
      "--comment",
      "--format",
      "sarif",
      "--output",
      "../joined.sarif",
      { env },
    );
    expect(joined.exitCode).toBe(1);
    expect(joined.stdout).toMatch(
      /^✗ t\/lint failed\n[\s\S]*\nvinaya: refused by 1 check; 1 warned, 3 passed, 1 skipped \(against origin\/main/,
    );
    expect(joined.all).not.toMatch(/^::|This is shard/m);
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toContain("| `t/build` | passed |");
    expect(github.commentsOn(number)[0].body).toMatch(
      new RegExp(`Commit ${head}\\.[\\s\\S]*src/c.txt: Wrong`),
    );
    expect(sarifRun(repo.read("../joined.sarif"))).toEqual(sarifRun(repo.read("../whole.sarif")));

    const comparable = ({ checks, ...rest }) => ({
      ...rest,
      checks: checks.map((one) => ({ ...one, durationMs: 0, errors: one.errors.map(JSON.stringify).sort() })),
    });
    const { stdout } = await final.vinaya("verdict", "../reports", "--json");
    expect(comparable(JSON.parse(stdout).data)).toEqual(comparable(whole.data));

    const plan = await repo.check("--all", "--plan", "--shard", "2/3");
    expect(plan.data.shard).toEqual({ index: 2, total: 3 });
    expect(plan.by).toMatchObject({
      "exec-bits": { skipReason: "other-shard", shards: [1] },
      "t/lint": { shards: [1, 2, 3] },
      "t/test": { shards: [2] },
    });
    expect(plan.by["t/lint"].files.length).toBeLessThan(12);
    const byHand = await repo.vinaya("check", "--all", "--plan", "--shard", "2/3", {
      env: { GITHUB_ACTIONS: "" },
    });
    expect(byHand.stdout).toMatch(
      /shard 2 of 3:[\s\S]*\(other-shard\)\n +shard 1\n[\s\S]*split by file over shards 1, 2, 3/,
    );
    expect(byHand.stdout).toContain(plan.by["t/lint"].files.join(", "));
  });

  test("a split formatter fails on its own files, and what waits for it has then not passed", async () => {
    const repo = await repoWith({
      "t/format": { run: "sed -i s/bad/good/ {files}", fix: true, perFile: true, include: "*.txt" },
      "t/lint": shell(LINT, { perFile: true, include: "*.txt", after: "t/format" }),
    });
    await repo.commit({ ...SOURCES, "src/a.txt": "bad\n" });
    const codes = [await shard(repo, "1/2", "1.json"), await shard(repo, "2/2", "2.json")].map(
      (one) => one.exitCode,
    );
    expect(codes.sort()).toEqual([0, 1]);
    const { stdout } = await repo.vinaya("verdict", "../1.json", "../2.json", "--json");
    expect(JSON.parse(stdout).data.checks).toMatchObject([
      { status: "fail", errors: [{ code: "fix-needed", file: "src/a.txt" }] },
      { status: "skipped", skipReason: "earlier-check-failed" },
    ]);
  });

  test("one shard compares the policy with the base's, and the verdict has its result", async () => {
    const repo = await repoWith({ "t/good": { run: "true" }, "t/gone": { run: "true" } });
    await repo.commit({ "vinaya.config.yaml": only({ "t/good": { run: "true" } }) });
    repo.env.CI = "true";
    const outputs = [await shard(repo, "1/2", "1.json"), await shard(repo, "2/2", "2.json")];
    outputs.push(await repo.vinaya("verdict", "../1.json", "../2.json"));
    expect(outputs.map(({ stdout }) => stdout.includes("[policy-weakened]"))).toEqual([true, false, true]);
  });

  test("the verdict takes a shard's later report, and refuses any set that is not one whole run", async () => {
    const flaky = shell('case "$MOOD" in bad) exit 1;; slow) echo > "$HOME/began"; sleep 30;; esac', {
      env: { MOOD: { optional: true } },
    });
    const repo = await repoWith({
      "t/lint": { run: "true {files}", perFile: true },
      "t/good": { run: "true" },
      "t/flaky": flaky,
    });
    await repo.commit(SOURCES);
    await shard(repo, "1/2", "one.json");
    await shard(repo, "2/2", "failed.json", { env: { MOOD: "bad" } });
    await shard(repo, "2/2", "unjudged.json", "--base", "nowhere");
    await shard(repo, "2/2", "all-files.json", "--all-files");
    const running = shard(repo, "2/2", "stopped.json", { env: { MOOD: "slow" } });
    await appears(repo.path("../home/began"));
    running.kill("SIGTERM");
    await running;
    await shard(repo, "2/2", "two.json");

    const verdict = (...names) => repo.vinaya("verdict", ...names.map((name) => `../${name}.json`));
    const two = repo.read("../two.json");
    const edited = (change) => {
      const document = JSON.parse(two);
      change(document.data, document);
      return document;
    };
    repo.write({
      "../windows.json": Buffer.from(
        `\uFEFF${JSON.stringify(JSON.parse(two), null, 2).replaceAll("\n", "\r\n")}`,
        "utf16le",
      ),
      "../bom.json": `\uFEFF${repo.read("../one.json")}`,
      "../cut.json": two.slice(0, 200),
      "../odd.json": edited((data) => Object.assign(data.checks[0], { status: "fine" })),
      "../short.json": edited((data) => data.checks.pop()),
      "../policy.json": edited((data) => Object.assign(data.runs[0], { policyVersion: "other" })),
      "../third.json": edited((data) => Object.assign(data.shard, { total: 3 })),
      "../newer.json": edited((_, document) => Object.assign(document, { schema: 2 })),
      "../whole.json": edited((data) => delete data.shard),
    });
    expect(await verdict("failed", "windows", "stopped", "bom", "unjudged", "one")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("ok; 3 passed"),
    });
    for (const [other, said] of [
      ["one", "no report from shard 2 of 2"],
      ["nowhere", "does not exist"],
      ["unjudged", 'judged nothing. --base is "nowhere"'],
      ["stopped", "was interrupted by SIGTERM"],
      ["all-files", "different checks or files"],
      ["cut", "is not valid JSON"],
      ["odd", "is damaged at checks.0.status"],
      ["short", "has the result of t/flaky"],
      ["policy", "different policies"],
      ["third", "one of 3"],
      ["newer", "one version of Vinaya"],
      ["whole", "is not the report of a shard"],
    ]) {
      const { exitCode, stderr } = await verdict("one", other);
      expect({ other, exitCode, stderr }).toEqual({
        other,
        exitCode: 2,
        stderr: expect.stringContaining(said),
      });
    }

    const judged = await repo.git("rev-parse", "HEAD");
    await repo.commit({ "vinaya.config.yaml": "chekcs: {}\n" });
    expect(await verdict("one", "two")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`judged commit ${judged}`),
    });
    await shard(repo, "1/2", "new-one.json");
    await shard(repo, "2/2", "new-two.json");
    const refused = await verdict("one", "two", "new-one", "new-two");
    expect(refused.exitCode).toBe(2);
    expect(refused.stdout.match(/config-unknown-key|config is not valid/g)).toHaveLength(3);
  });
});
