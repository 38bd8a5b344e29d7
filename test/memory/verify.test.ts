import { expect, test } from "vitest";
import { emptyRepo } from "../support/repo.js";
import { importGraph } from "./graph.js";

const SQUASHED = "fix: x (#5)\n\nGotcha: a trap\n\n---------\n\nCo-authored-by: Ivo <ivo@example.com>\n";

test("each mode gives its verdict", async () => {
  const rows = [
    [SQUASHED, "plain", null],
    [SQUASHED, "strict", "not-in-footer"],
    ["feat: x\n\nWhy.\n\n---\n\nlearning: folded\n  twice\n", "strict", null],
    ["feat: x\n\nDecision:\nDecision-Maker: Ivo\nRelated: #3\n", "strict", "not-in-footer"],
    ["docs: x\n\nRelated: PR #3\n", "plain", "no-memory"],
    ["fix: x (#9)\n\n", "merged", "body-dropped"],
    ["fix: x\n", "merged", null],
    ["fix: x (#9)\r\n\r\n## Memory  \r\n\r\n### Decision\r\nText\r\n", "merged", "memory-dropped"],
  ];
  const repo = await emptyRepo();
  const ids = await importGraph(
    repo,
    rows.map(([message]) => message),
  );
  for (const [at, [, mode, code]] of rows.entries()) {
    const flags = mode === "plain" ? [] : [`--${mode}`];
    const { exitCode, stdout } = await repo.vinaya(
      "memory",
      "verify",
      ids[at].slice(0, 8),
      "--json",
      ...flags,
    );
    expect(JSON.parse(stdout)).toEqual({
      schema: 1,
      data: { ok: code === null, mode, commit: ids[at], code },
    });
    expect(exitCode).toBe(code === null ? 0 : 4);
  }

  const told = await repo.vinaya("memory", "verify");
  expect([told.exitCode, told.stdout, told.stderr]).toEqual([4, expect.stringContaining("(no-memory)"), ""]);
  expect((await repo.vinaya("explain", "not-in-footer")).exitCode).toBe(0);
  for (const args of [["no-such-ref"], ["--merged", "--strict"]]) {
    const refused = await repo.vinaya("memory", "verify", ...args);
    expect([refused.exitCode, refused.stdout, refused.stderr]).toEqual([
      2,
      "",
      expect.stringMatching(/^vinaya: /),
    ]);
  }
});
