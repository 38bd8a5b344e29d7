import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { bulletsOf, parseTemplate, SECTION_NAMES } from "../../../checks/formats/commit-template.js";
import { expectCodes } from "../../support/history.js";
import { tempRepo } from "../../support/repo.js";

const CHECK = "commit-template";
const ADA = "Co-authored-by: Ada Park <ada@example.com>";
const CODEX = "Co-authored-by: Codex <codex@openai.com>";
const CLAUDE = "Co-authored-by: claude[bot] <209825114+claude[bot]@users.noreply.github.com>";

function message({
  header = "fix(api): keep the header row",
  changes = "- An empty report has column names.",
  impact = "- Importers survive a day without orders.",
  checks = "- `npm test`: passed",
  limits = "- None known",
  tail = `\n\n---\n\n${ADA}`,
} = {}) {
  return `${header}\n\nChanges:\n${changes}\n\nImpact:\n${impact}\n\nVerification:\n${checks}\n\nResidual limits:\n${limits}${tail}\n`;
}
const below = (...trailers) => message({ tail: `\n\n---\n\n${trailers.join("\n")}` });
const withOptions = (options) => tempRepo({ config: { packs: { [CHECK]: options } } });

test("each code, and what comes close to it", async () => {
  const [wrapped] = await expectCodes(await withOptions(true), CHECK, [
    [message({ changes: `- ${"long ".repeat(40)}\n${"line ".repeat(40)}` }), "hard-wrap"],
    [message({ changes: `- ${"long ".repeat(80)}\n  - and nested` })],
    [message({ limits: "- One thing,\nnamely: this", tail: "" }), "hard-wrap"],
    [message({ limits: "- One thing\n  folded", tail: "" }), "hard-wrap"],
    [`\uFEFF${message().replaceAll("\n", " \r\n")}\r\n`],
    [message({ header: "fix(export)!: keep the row" }), "scope?"],
    [message({ header: "fix: keep the row" }), "header"],
    [message({ header: "fix(API): keep the row" }), "header"],
    [message({ header: "Keep the row" }), "header"],
    [message().replace("\n\n", "\n"), "header"],
    [message({ header: "wip(api): keep the row" }), "type"],
    [message({ header: `fix(api): ${"😀".repeat(71)}` })],
    [message({ header: `fix(api): ${"x".repeat(72)}` }), "title?"],
    [message({ header: "fix(api): Renaming the row" }), "title?"],
    [message({ header: "fix(api): address the row" })],
    [message().replace(/Changes:([\s\S]*)Impact:/, "Impact:$1Changes:"), "sections"],
    [message().replace("Changes:", "First a word.\nChanges:"), "sections"],
    [message().replace("Residual limits", "Residual Limits"), "sections"],
    [message({ limits: "- One\n\nImpact:\n- Again" }), "sections"],
    ["fix(api): keep the row", "sections"],
    ["", "header", "sections"],
    [message({ impact: "- " }), "empty-section"],
    [message({ changes: "- src/a\n- `b.ts`" }), "file-list"],
    [message({ changes: "- src/a\n- Mends b.ts" })],
    [message({ impact: "- Improves UX." }), "vague-impact"],
    [message({ impact: "- Cleanup of old carts is quicker." })],
    [message({ checks: "- `make clean`\n- bypassed\n- exit code" }), "no-result", "no-result", "no-result"],
    [message({ checks: "- lint: Clean\n- tsc: exit 0\n- `t --last-failed`: 9 passed, 0 failed" })],
    [message({ checks: "- e2e not run:", limits: "- e2e" }), "no-result"],
    [message({ checks: "- `a`: ok\n- `a`: ok" }), "repeated-check?"],
    [message({ checks: "- e2e not run: no browser" }), "residual"],
    [message({ checks: "- e2e not run: no browser", limits: "- No browser was tried." })],
    [message({ checks: "- 10 failed" }), "residual"],
    [message({ checks: "- e2e timed out" }), "residual"],
    [message({ limits: "- n/a" }), "residual"],
    [message({ limits: "- None known\n- But this" }), "residual"],
    [message({ changes: "- Ends Phase 2b of the export." }), "internal-label?"],
    [message({ tail: "" })],
    [message({ tail: "\n\n---" })],
    [message({ tail: "\n\n(cherry picked from commit 0123abc)" })],
    [below("Note: one", "  folded", ADA, "(cherry picked from commit 0123abc)")],
    [message({ tail: `\n\n${ADA}` }), "divider"],
    [message({ tail: "\nSigned-off-by: Ada <ada@example.com>" }), "divider"],
    [message({ tail: `\n---\n\n${ADA}` }), "divider"],
    [message({ tail: `\n\n---\n${ADA}` }), "divider"],
    [message({ tail: "\n\nRefs: 1\n\n---" }), "divider"],
    [below("Refs: 1", "", ADA), "divider"],
    [below("Some prose."), "divider"],
    [below("Co-authored-by: Ada"), "co-author"],
    [below("Co-authored-by: codex"), "co-author"],
    [below(ADA, ADA.toUpperCase()), "co-author"],
    [below(ADA, "Refs: 1"), "co-author"],
    ["Merge branch 'main' into feature"],
    ["Merge remote-tracking branch 'origin/main'"],
    ['Revert "fix(api): x"\n\nThis reverts commit 0123abc.'],
    ["Merge the two reports", "header", "sections"],
    [message({ changes: `- x\n${"y\n".repeat(200_000)}` }), ...Array(10).fill("hard-wrap")],
    [below(`Co-authored-by: a${" ".repeat(900_000)}b`), "co-author"],
  ]);
  expect(wrapped[0]).toMatchObject({ line: 5, message: expect.stringContaining("Line 5") });
});

test("the options", async () => {
  const repo = await withOptions({
    types: "wip",
    scopes: [],
    vaguePhrases: "Faster.",
    internalLabels: "ticket \\d",
    requiredCoAuthors: ["codex", "claude"],
  });
  const own = (parts, ...trailers) =>
    message({ header: "wip(any): keep step 2", tail: `\n\n---\n\n${trailers.join("\n")}`, ...parts });
  const [[missing]] = await expectCodes(repo, CHECK, [
    [own({}, ADA), "co-author"],
    [own({ impact: "- cleanup" }, ADA, CODEX, CLAUDE)],
    [own({}, CLAUDE, CODEX), "co-author"],
    [own({}, CODEX, CLAUDE, ADA), "co-author"],
    [
      own({ header: "fix(any): Ticket 7", impact: "- faster" }, CODEX, CLAUDE),
      "type",
      "internal-label?",
      "vague-impact",
    ],
  ]);
  expect(missing.agent_recovery_prompt).toContain(`${CODEX}\n${CLAUDE}`);
});

test("the parser gives back the bullets and trailers that were written", () => {
  const text = fc.stringMatching(/^[!-~]([ -~]{0,20}[!-~])?$/);
  const bullets = fc.array(text, { minLength: 1, maxLength: 3 });
  const property = fc.property(
    fc.tuple(bullets, bullets, bullets, bullets),
    fc.array(text),
    (lists, notes) => {
      const [changes, impact, checks, limits] = lists.map((list) => list.map((one) => `- ${one}`).join("\n"));
      const tail = `\n\n---\n\n${notes.map((note) => `Note: ${note}`).join("\n")}`;
      const parsed = parseTemplate(message({ changes, impact, checks, limits, tail }));
      expect(SECTION_NAMES.map((name) => bulletsOf(parsed, name).map((bullet) => bullet.text))).toEqual(
        lists,
      );
      expect(parsed.trailers.map(({ value }) => value)).toEqual(notes);
      for (const { line, value } of parsed.trailers)
        expect(parsed.lines[line - 1].text).toBe(`Note: ${value}`);
      expect(parsed.isTailInOrder).toBe(true);
    },
  );
  fc.assert(property, { seed: 6 });
});

const unwrapped = { "body-max-line-length": [0], "footer-max-line-length": [0] };

test.each([
  ["body-max-line-length", "conventional-commit", true, true, {}],
  ["type-enum", "conventional-commit", { types: ["feat", "wip"] }, { rules: unwrapped }, {}],
  [
    "type-enum",
    "conventional-commit",
    true,
    { preset: "none", rules: { "type-enum": [2, "never", ["ci", "x"]] } },
    {},
  ],
  ["commit-body", "commit-discipline", true, true, {}],
  [
    "requiredCoAuthors",
    "commit-discipline",
    { requiredCoAuthors: ["codex", "claude"] },
    { aiCoauthorDomains: "OpenAI.com" },
    { "commit-body": false, "commit-subject": false },
  ],
])("a conflict over %s with %s is settled as its hint says", async (option, other, own, theirs, checks) => {
  const config = { packs: { [CHECK]: own, [other]: theirs }, checks };
  const repo = await tempRepo({ config });
  const { exitCode, all } = await repo.vinaya("check", "--all");
  expect(exitCode).toBe(2);
  for (const word of ["pack-conflict", CHECK, other, option]) expect(all).toContain(word);

  for (const choice of all.split(" Or, ")) {
    const settled = structuredClone(config);
    for (const [, path, value] of choice.matchAll(/\bset (\S+) to (false|\[.*?\])(?=\.|, and)/gi)) {
      const keys = path.split(".");
      const last = keys.pop();
      const mapping = keys.reduce(
        (outer, key) => Object.assign(outer, { [key]: { ...outer[key] } })[key],
        settled,
      );
      mapping[last] = parse(value);
    }
    repo.write({ "vinaya.config.yaml": stringify(settled) });
    const after = await repo.vinaya("check", "--all", "--plan");
    expect(after.exitCode, after.all).toBe(0);
  }
});
