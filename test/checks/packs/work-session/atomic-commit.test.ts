import { describe, expect, test } from "vitest";
import { tempRepo } from "../../../support/repo.js";

const configOf = (atomic = {}) => ({
  packs: { "work-session": { issues: { required: false }, test: { required: false }, atomic } },
});

/** Commits each row, judges them all in one run, and compares the codes. */
async function judgeRows(atomic, rows) {
  const repo = await tempRepo({ config: configOf(atomic) });
  const ids = [];
  for (const [at, [message, paths]] of rows.entries()) {
    ids.push(await repo.commit(Object.fromEntries(paths.split(" ").map((path) => [path, `${at}`])), message));
  }
  const { errors } = await repo.check("atomic-commit");
  const found = ids.map((id) => errors.filter(({ commit }) => commit === id).map(({ code }) => code));
  expect(rows.map(([message], at) => [message, ...found[at]])).toEqual(
    rows.map(([message, , ...codes]) => [message, ...codes]),
  );
  return errors;
}

describe("atomic-commit", () => {
  test("judges domains, tests and titles", async () => {
    const errors = await judgeRows({ domains: { billing: ["packages/tax", "packages/invoices"] } }, [
      ["feat: three packages", "packages/a/x packages/b/x packages/c/x", "too-many-domains"],
      ["fix: three as well", "apps/a/x src/b/x README.md", "too-many-domains"],
      ["feat: loose files are one", "src/x.ts src/y.ts lib/z.ts apps/a/x"],
      ["feat: a named domain", "packages/tax/x packages/invoices/x packages/a/x"],
      ["feat: context is ignored", "packages/a/x packages/b/x .claude/session-context/a.md"],
      ["test: tests have none", "apps/a/a.test.ts apps/b/tests/b.ts apps/c/c_test.go"],
      ["feat: stray test", "cart.ts login.test.ts", "unrelated-tests"],
      ["No type at all", "cart.ts __tests__/login.ts", "unrelated-tests"],
      ["fix(cart)!: stray test", "cart.ts login.test.ts"],
      ["fixup! fix: stray test", "cart.ts login.test.ts"],
      ["feat: every marker", "a.py test_a.py b.go b_test.go c.api.ts c.api.spec.ts d.rs tests/d.rs"],
      ["chore(deps): update", "x", "vague-message"],
      ["wip", "x", "vague-message"],
    ]);
    expect(errors[0].message).toMatch(/^\[L3\] .*\npackages\/a: packages\/a\/x\npackages\/b: /);
    expect(errors.at(-1)).toMatchObject({ severity: "warning", message: expect.stringMatching(/^\[L1\] /) });
  });

  test("follows atomic.tests and maxDomains", async () => {
    await judgeRows({ tests: "fix-only", maxDomains: 1 }, [
      ["feat: related test", "cart.ts cart.test.ts", "unrelated-tests"],
      ["fix: related test", "cart.ts cart.test.ts"],
      ["feat: two domains", "apps/a/x x", "too-many-domains"],
    ]);
    await judgeRows({ tests: "any" }, [["feat: stray test", "cart.ts login.test.ts"]]);
  });

  test("in the hook it judges the commit being made, all of an amend, and no merge", async () => {
    const repo = await tempRepo({ config: configOf() });
    await repo.git("switch", "-qc", "wide");
    await repo.commit({ "apps/a/x": "", "apps/b/x": "", "apps/c/x": "" });
    await repo.git("switch", "-q", "feature");
    await repo.vinaya("init", "--yes");
    const commit = (...args) => repo.run("git", "commit", ...args);

    await repo.stage({ "cart.ts": "", "login.test.ts": "" });
    expect((await commit("-m", "feat: add the cart")).stderr).toContain("[L3] These tests");
    expect((await commit("-m", "fix: mend the cart")).exitCode).toBe(0);
    expect((await commit("--amend", "-m", "feat: add the cart")).exitCode).toBe(1);
    expect((await repo.run("git", "merge", "--no-edit", "wide")).exitCode).toBe(0);
    expect((await commit("--amend", "-m", "Bring wide in")).exitCode).toBe(0);
    const { errors } = await repo.check("atomic-commit");
    expect(errors.map(({ commit }) => commit)).not.toContain(await repo.git("rev-parse", "HEAD"));
  });
});
