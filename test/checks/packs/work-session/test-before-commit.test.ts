import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMIT, tempRepo } from "../../../support/repo.js";

const CHECK = "test-before-commit";

function repoWith(tests, checks = {}, files = {}) {
  const pack = { issues: { required: false }, test: tests };
  return tempRepo({ files, config: { packs: { "work-session": pack }, checks } });
}

/** The result of the check in a run of the pre-commit gate. */
async function gate(repo) {
  const run = await repo.check("--all", ...COMMIT);
  return { ...run, own: run.by[CHECK], finding: run.by[CHECK].errors[0] };
}

describe(CHECK, () => {
  test("only a pass on the very tree lets a commit through", async () => {
    const repo = await repoWith({ commands: [["sh", "test.sh"]] }, {}, { "test.sh": "test ! -e ~/broken\n" });
    await repo.vinaya("init", "--yes");
    await repo.stage({ "cart.ts": "1" });
    const commit = () => repo.run("git", "commit", "-m", "feat: add the cart", "-m", "tests passed");

    expect((await repo.vinaya("test", "--", "true")).stderr).toContain("does not count");
    const refused = await commit();
    expect(refused.exitCode).toBe(1);
    expect(refused.stderr).toContain("[L3] The staged tree has not been tested");
    const hinted = /vinaya test -- .*/.exec(refused.stderr)?.[0];
    expect((await repo.sh(hinted)).exitCode).toBe(0);
    expect((await gate(repo)).own.status).toBe("pass");

    repo.write({ "../home/broken": "" });
    await repo.sh(hinted);
    expect((await gate(repo)).finding).toMatchObject({
      code: "untested",
      message: expect.stringContaining("failed"),
    });
    repo.write({ "../home/broken": null });
    await repo.sh(hinted);

    await repo.stage({ "cart.ts": "12" });
    expect((await gate(repo)).finding.code).toBe("untested");
    await repo.stage({ "cart.ts": "1" });
    expect((await commit()).exitCode).toBe(0);
  });

  test("exempt files and context files need no run, and context files spoil none", async () => {
    const context = ".claude/session-context/one.md";
    const repo = await repoWith({ exempt: "*.txt" });
    await repo.stage({ "notes.txt": "", [context]: "a" });
    expect((await gate(repo)).own.status).toBe("pass");
    await repo.git("reset", "-q");

    repo.write({ "cart.ts": "" });
    await repo.vinaya("test", "--", "sh", "-c", `echo b > ${context}`);
    await repo.git("add", "notes.txt", "cart.ts");
    expect((await gate(repo)).own.status).toBe("pass");
    await repo.git("add", context);
    expect((await gate(repo)).own.status).toBe("pass");
  });

  test("a damaged receipt keeps the tree untested until the hint is followed", async () => {
    const repo = await repoWith({ commands: "true" });
    await repo.stage({ a: "" });
    await repo.vinaya("test", "false");
    const folder = repo.path(`.git/vinaya/receipts/${await repo.git("write-tree")}`);
    writeFileSync(join(folder, readdirSync(folder)[0]), '{"schema":1,"tree"');
    await repo.vinaya("test", "true");
    const { finding } = await gate(repo);
    expect(finding.message).toContain("damaged");
    await repo.sh(/rm -r .*/.exec(finding.agent_recovery_prompt)?.[0]);
    expect((await gate(repo)).own.status).toBe("pass");
  });

  test("a listed check runs first, and counts when it comes from the cache", async () => {
    const unit = { run: "grep -q good a", inputs: ["a"], advisory: true };
    const repo = await repoWith({ checks: ["shop/unit"] }, { "shop/unit": unit });
    await repo.stage({ a: "bad" });
    repo.write({ a: "good" });
    const failed = await gate(repo);
    expect([failed.exitCode, failed.finding.message]).toEqual([
      1,
      expect.stringContaining("the check shop/unit failed"),
    ]);

    await repo.git("add", "a");
    expect((await gate(repo)).exitCode).toBe(0);
    await repo.stage({ b: "" });
    const again = await gate(repo);
    expect([again.by["shop/unit"].cached, again.own.status]).toEqual([true, "pass"]);
  });

  test("a listed check that is skipped, changes the tree or sees unstaged edits does not count", async () => {
    const checks = {
      "shop/writes": { run: "echo 2 > a", shell: true, include: ["a"] },
      "shop/here": { run: "true", inPlace: true, include: ["b"] },
    };
    const repo = await repoWith({ checks: Object.keys(checks) }, checks);
    await repo.stage({ c: "" });
    expect((await gate(repo)).finding.agent_recovery_prompt).toContain("skipped");
    await repo.stage({ b: "staged" });
    repo.write({ b: "unstaged" });
    expect((await gate(repo)).finding.code).toBe("untested");
    await repo.stage({ a: "1\n", b: "staged" });
    expect((await gate(repo)).finding.message).toContain("shop/writes changed a file");
  });

  test("a tree stays tested when a formatter rewrites it, also on a second try", async () => {
    const format = { run: "sed -i.bak s/ugly/neat/ {files}", include: ["*.ts"], fix: true };
    const repo = await repoWith(
      { commands: ["true"] },
      { "shop/format": format },
      { ".gitignore": "*.bak\n" },
    );
    await repo.vinaya("init", "--yes");
    const hook = () => repo.run("git", "hook", "run", "pre-commit");
    await repo.stage({ "a.ts": "ugly\n" });
    await repo.vinaya("test", "true");
    expect((await hook()).exitCode).toBe(0);
    expect(await repo.git("show", ":a.ts")).toBe("neat");
    expect((await hook()).exitCode).toBe(0);

    await repo.stage({ "a.ts": "ugly too\n" });
    expect((await hook()).stderr).toContain("has not been tested");
  });
});
