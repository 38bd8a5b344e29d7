import { describe, expect, test } from "vitest";
import { SAVED_AS } from "../support/bodies.js";
import { BRIEF, briefWith, OBJECTIVES, WORKSPACE } from "../support/briefs.js";
import { tempRepo } from "../support/repo.js";

async function check(body, { config = undefined, env = {}, files = WORKSPACE } = {}) {
  const repo = await tempRepo({ branch: "fix/retry", origin: false, files, config });
  return repo.check("brief-shape", { env: { PR_BODY: body, ...env } });
}

const PASSES = { exitCode: 0, status: "pass", errors: [] };
const TIER = "**Tier:** 1";
const PLAN = "Test Plan: unit-tests-only";
const PART = "Part 1 (O1, O2) — count the tries.";
const DOCS = "The page on queues.";
const CONSUMER_TEST = ", covered by services/mailer/send.test.ts";
const AUTONOMY = "do not stop to ask clarifying questions";

const fence = (text) => `\n\`\`\`\n${text}\n\`\`\`\n`;
const anchor = (name, text) => `<!-- VINAYA:${name}:START -->\n${text}\n<!-- VINAYA:${name}:END -->`;
const after = (text, added) => ({ [text]: `${text}\n${added}` });

describe("off a task branch", () => {
  test.each([
    ["an empty body", " \n"],
    ["one sentence", "Corrects a word in the help text."],
    ["one mark of a brief", "## Stop conditions\nNone."],
    ["a brief quoted in a fence", fence(briefWith({ [TIER]: "" }))],
  ])("%s is not graded", async (_, body) => {
    expect(await check(body)).toMatchObject(PASSES);
  });

  test("two marks of a brief are enough to have it graded", async () => {
    expect((await check(`## Stop conditions\nNone, so ${AUTONOMY}.`)).codes).toEqual([
      "brief-tier",
      "brief-header",
      "brief-header",
      "brief-section-missing",
      "brief-section-missing",
      "brief-worktree",
      "brief-test-plan",
    ]);
  });

  test.each([["as typed", (text) => text], ...SAVED_AS])("a brief is read %s", async (_, save) => {
    expect(await check(save(BRIEF))).toMatchObject(PASSES);
    const faulty = await check(save(briefWith({ [TIER]: "Tier: 2", "**For:** Ines\n": "" })));
    expect(faulty).toMatchObject({ exitCode: 1, status: "fail", codes: ["brief-tier", "brief-header"] });
  });
});

test.each([
  ["a tier with a remark", { [TIER]: "**tier**: 3 (touches billing)" }],
  ["a valid tier in its anchor", { [TIER]: `Tier: 2\n${anchor("TIER", "Tier: 0")}` }],
  [
    "a project in its anchor",
    { "**Project:** jobs": "", ...after(DOCS, anchor("PROJECT", "Project: jobs")) },
  ],
  ["a divider under the header", { "Closes #31": "---" }],
  ["a short documentation heading", { "## 7. Documentation update list": "#### Doc-updates" }],
  ["a wrapped autonomy clause", { [AUTONOMY]: "\n> Do **not** stop to ask\n> _clarifying_ questions" }],
  ["a test plan as a field", { "## 8. Test Plan\n": "", [PLAN]: "**Test plan:** unit-tests-only" }],
  ["a test plan of commands", { [PLAN]: fence("npm test") }],
  [
    "a test plan of tagged items",
    { [PLAN]: "- [ ] **[principal]** Watch a retry\n- **[agent]** Run the suite" },
  ],
  ["no Objectives", { [OBJECTIVES]: "" }],
  [
    "a folded copy of the Objectives",
    after("Closes #31", "<details>\n\n## Objectives\nO4. Old.\n</details>"),
  ],
  ["a path with three words", { "A failed job is tried again.": "`src/retry.ts` counts each try." }],
  ["Parts as headings and bullets", { [PART]: "### Part 1 (O1)\n- **Part 2** (O2) - drop it" }],
  [
    "line numbers in a fence and a pin",
    after(DOCS, `${fence("a.ts:3")}Premise:\n- log.txt contains: a.ts:3`),
  ],
  [
    "ports and times",
    after(DOCS, "http://docs.example.test:8080/a.ts:3, example.com:443, 127.0.0.1:80, 9:30"),
  ],
  ["a command with its output", after(PART, fence("grep -c try retry.ts") + fence("2"))],
  ["a worktree command with none", after("## 5. Before starting", fence("git worktree add ../w"))],
  ["a command in another section", after(DOCS, fence("git status"))],
  [
    "a reason for no consumer tests",
    { [CONSUMER_TEST]: "\n`consumer-tests: none - only a comment changes`" },
  ],
  ["a package that nothing depends on", { [CONSUMER_TEST]: "", "libs/queue/": "libs/queue-ui/" }],
  ["a consumer's test in a span", { [CONSUMER_TEST]: " (see `./services/mailer/test/send.test.tsx`)." }],
  [
    "a gate with its defeat cases",
    { ...after(CONSUMER_TEST, "`git push`"), ...after(PART, "**Defeat cases:** a tag") },
  ],
  ["commands that only read", after(CONSUMER_TEST, "`gh pr view`, `vinaya check` and the check-in form")],
  ["an agent box in a fence", after(DOCS, fence("- [ ] **[agent]** Run it"))],
])("a brief may have %s", async (_, edits) => {
  expect(await check(briefWith(edits))).toMatchObject(PASSES);
});

test.each([
  ["no tier", { [TIER]: "" }, "brief-tier", "no Tier"],
  ["a tier of 10", { [TIER]: "Tier: 10" }, "brief-tier", '"10"'],
  ["a template's choice of tiers", { [TIER]: "Tier: 0 / 1 / 3" }, "brief-tier", "not a valid"],
  ["a tier in code", { [TIER]: "`Tier: 1`" }, "brief-tier", "no Tier"],
  ["a tier outside its anchor", after(TIER, anchor("TIER", "")), "brief-tier", "TIER markers"],
  ["an empty For", { Ines: "<!-- who? -->" }, "brief-header", "For:"],
  [
    "a late Project",
    { "**Project:** jobs": "", ...after(DOCS, "Project: jobs") },
    "brief-header",
    "Project:",
  ],
  ["no surface map", { "Surface map": "Files" }, "brief-section-missing", "Surface map"],
  ["no documentation list", { "Documentation update": "Reading" }, "brief-section-missing", "Documentation"],
  ["stop conditions at level 5", { "## 9.": "##### 9." }, "brief-section-missing", "Stop conditions"],
  ["no autonomy clause", { [AUTONOMY]: "carry on" }, "brief-autonomy", "autonomy"],
  ["no worktree step", { "worktree add": "clone" }, "brief-worktree", "git worktree add"],
  ["no test plan", { "## 8. Test Plan\n": "", [PLAN]: "" }, "brief-test-plan", "no Test Plan"],
  ["a test plan of prose", { [PLAN]: "- [ ] Try it" }, "brief-test-plan", "nothing to carry out"],
  ["boxes beside unit-tests-only", after(PLAN, "- [x] **[principal]** Look"), "brief-test-plan", "yet has"],
  ["a principal's None", { [PLAN]: "- [ ] **[principal]** None needed" }, "brief-test-plan", '"None"'],
  ["empty Objectives", { [OBJECTIVES]: "## Objectives\n" }, "brief-objectives", "empty"],
  ["a gap in the Objectives", { "O2. ": "O3. " }, "brief-objectives", "O3 where O2"],
  ["prose among the Objectives", after("## Objectives", "In short:"), "brief-objectives", "Line 7"],
  [
    "a path for an objective",
    { "A failed job is tried again.": "Edit `src/retry.ts` too." },
    "brief-objectives",
    "path",
  ],
  ["an uncited objective", { "(O1, O2)": "(O1)", ...after(DOCS, "Part 2 (O2)") }, "brief-parts", "cites O2"],
  ["a Part with an unknown objective", { "(O1, O2)": "(O1, O2, O9)" }, "brief-parts", "Part 1 cites O9"],
  ["a line reference", after(DOCS, "See docs/queues.md:40."), "brief-line-reference", "docs/queues.md:40"],
  ["a line reference in a span", after(DOCS, "See `retry.ts:12-20`."), "brief-line-reference", "retry.ts:12"],
  [
    "a command with no output",
    after("## 5. Before starting", fence("cat a")),
    "brief-command-output",
    "section 5",
  ],
  [
    "two commands in a row",
    after(PART, fence("sed 1q a") + fence("git log") + fence("1f")),
    "brief-command-output",
    "sed",
  ],
  [
    "no consumer test",
    { [CONSUMER_TEST]: ", libs/queue/retry.test.ts" },
    "brief-consumer-tests",
    "services/mailer",
  ],
  [
    "an opt-out with no reason",
    { [CONSUMER_TEST]: "\nconsumer-tests: none —" },
    "brief-consumer-tests",
    "@jobs/queue",
  ],
  ["a check script", after(CONSUMER_TEST, "bin/check-retries.sh"), "brief-defeat-cases", "check-retries"],
  ["a push", after(CONSUMER_TEST, "`git push`"), "brief-defeat-cases", "git push"],
  ["a write by gh", after(CONSUMER_TEST, "`gh issue comment`"), "brief-defeat-cases", "gh issue comment"],
  [
    "a write by gh api",
    after(CONSUMER_TEST, "`gh api -X PATCH repos/a/b/pulls/1`"),
    "brief-defeat-cases",
    "gh api",
  ],
  ["a write by vinaya", after(CONSUMER_TEST, "`vinaya pr create`"), "brief-defeat-cases", "vinaya pr create"],
  ["an agent box", { [PLAN]: "- [X] **[Agent]** Run the suite" }, "brief-agent-box", "[agent]"],
])("a brief fails with %s", async (_, edits, code, words) => {
  const { exitCode, errors } = await check(briefWith(edits));
  expect(errors).toMatchObject([{ code, severity: "error", message: expect.stringContaining(words) }]);
  expect(exitCode).toBe(1);
});

test("a manifest that does not parse is reported, not read as having no dependents", async () => {
  const { errors } = await check(BRIEF, { files: { ...WORKSPACE, "services/mailer/package.json": "{" } });
  expect(errors).toMatchObject([
    { code: "brief-workspaces-unreadable", message: expect.stringContaining("services/mailer/package.json") },
  ]);
});

describe("cutovers", () => {
  const config = { gateCutovers: { briefRulesSincePr: 100, agentBoxesRefusedSincePr: 50 } };
  const body = briefWith({ [CONSUMER_TEST]: "", [PLAN]: "- [ ] **[agent]** Run the suite" });

  test.each([
    ["49", "warning", "warning", 0],
    ["50", "warning", "error", 1],
    ["100", "error", "error", 1],
    ["soon", "error", "error", 1],
    [undefined, "error", "error", 1],
  ])("pull request %s gets a %s and a %s", async (number, rules, boxes, exitCode) => {
    expect(await check(body, { config, env: { PR_NUMBER: number } })).toMatchObject({
      exitCode,
      errors: [
        { code: "brief-consumer-tests", severity: rules },
        { code: "brief-agent-box", severity: boxes },
      ],
    });
  });

  test("an early pull request passes with a warning, but is still held to the other rules", async () => {
    const early = { config, env: { PR_NUMBER: "99" } };
    const warned = await check(briefWith({ [CONSUMER_TEST]: "" }), early);
    expect(warned).toMatchObject({ exitCode: 0, errors: [{ severity: "warning" }] });
    expect(await check(briefWith({ [TIER]: "" }), early)).toMatchObject({
      exitCode: 1,
      codes: ["brief-tier"],
    });
  });
});
