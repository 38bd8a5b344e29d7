import { expect, test } from "vitest";
import { full, judgePending } from "../checks/packs/commit-discipline/messages.js";
import { tempRepo } from "../support/repo.js";

const TRAILERS =
  "Decision: keep the basket on the server,\n  where a session cannot lose it\nLearning: a\nGotcha: b";
const TEMPLATE = `fix(api): keep the header row

Changes:
- An empty report has column names.

Impact:
- Importers survive a day without orders.

Verification:
- \`npm test\`: passed

Residual limits:
- None known

---

${TRAILERS}
Co-authored-by: Ada Park <ada@example.com>
`;

async function repoWithPacks() {
  const repo = await tempRepo({ files: { "test/old.test.ts": "" } });
  await repo.stage({ "src/basket.ts": "export {};\n", "test/old.test.ts": "// basket\n" });
  return async (packs, message) => {
    await repo.stage({ "vinaya.config.yaml": { packs } });
    const { exitCode, found } = await judgePending(repo, message);
    return { exitCode, found, codes: found.map(({ code }) => code) };
  };
}

test("memory trailers pass beside each pack that judges messages", async () => {
  const judge = await repoWithPacks();
  const clean = { exitCode: 0, codes: [] };
  expect(await judge({ memory: true, "commit-template": true }, TEMPLATE)).toMatchObject(clean);
  expect(await judge({ memory: true, "commit-discipline": true }, `${full()}${TRAILERS}\n`)).toMatchObject(
    clean,
  );
  const conventional = { memory: true, "conventional-commit": true };
  expect(await judge(conventional, `fix: keep it\n\n${TRAILERS}\n`)).toMatchObject(clean);
  const long = await judge(conventional, `fix: keep it\n\nDecision: ${"long ".repeat(20)}one\n`);
  expect(long.codes).toContain("body-max-line-length");
});

test("a rule is a conflict exactly when it refuses the trailers", async () => {
  const judge = await repoWithPacks();
  const message = "fix: keep it\n\nGotcha: x\n";
  const rows = [
    ["body-empty", [2, "always"], true],
    ["body-max-length", [2, "always", 0], true],
    ["trailer-exists", [2, "never", "Gotcha:"], true],
    ["signed-off-by", [2, "never", "Gotcha:"], true],
    ["footer-empty", [2, "always"], true, { noteKeywords: ["Gotcha"] }],
    ["footer-empty", [2, "always"], false],
    ["body-empty", [1, "always"], false],
  ] as const;
  for (const [rule, entry, refuses, more = {}] of rows) {
    const other = { "conventional-commit": { rules: { [rule]: entry }, ...more } };
    if (refuses) expect((await judge(other, message)).codes).toContain(rule);
    const { exitCode, found } = await judge({ ...other, memory: true }, message);
    expect([rule, exitCode]).toEqual([rule, refuses ? 2 : 0]);
    if (!refuses) continue;
    expect(found).toMatchObject([
      { code: "pack-conflict", message: expect.stringMatching(/memory.*conventional-commit/) },
    ]);
    expect(found[0].agent_recovery_prompt).toContain(`packs.conventional-commit.rules.${rule} to [0]`);
  }
});
