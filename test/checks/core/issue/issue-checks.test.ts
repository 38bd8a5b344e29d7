import { expect, test } from "vitest";
import { issueChecks } from "../../../../checks/core/issue/index.js";
import { tempRepo } from "../../../support/repo.js";

const NAMES = issueChecks.map(({ name }) => name);
const OBJECTIVES = "## Objectives\nO1. A refund above the charge is rejected.\nO2. The rejection says why.\n";
const Q3 = "bug, vinaya/tranche:q3";

/** Runs all five by name, and gives the codes of their findings. */
async function judge(config = undefined) {
  const repo = await tempRepo({ config, origin: false, files: { "src/a.ts": "", ".github/ci.yml": "" } });
  repo.write({ "untracked/a.ts": "" });
  const fine = { ISSUE_TITLE: "Fix: it", ISSUE_BODY: OBJECTIVES, ISSUE_LABELS: "" };
  const run = (env) => repo.check(...NAMES, { env: { ...fine, ...env } });
  const codes = async (env) =>
    (await run(env)).checks.flatMap(({ errors }) => errors.map(({ code }) => code));
  return { repo, run, codes };
}

test("well-formed Issues pass, however they were saved", async () => {
  const { codes } = await judge();
  const whole = `${OBJECTIVES}## Surface\nin: src, .github/**, *\nout: nowhere\n## Parts\nPart 1 (O1) — cap it.\n`;
  for (const env of [
    { ISSUE_TITLE: "Fix(api): cap refunds", ISSUE_BODY: whole },
    {
      ISSUE_TITLE: "[q3] 2 — Refunds",
      ISSUE_LABELS: Q3,
      ISSUE_BODY: `\uFEFF# Title\r\n\r\n${whole.replaceAll("\n", "\r\n\r\n")}`,
    },
    {
      ISSUE_TITLE: "[q3] 2a - Refunds",
      ISSUE_LABELS: Q3,
      CURRENT_MILESTONE_TITLE: "Autumn",
      RESOLVED_MILESTONE_TITLE: "Autumn",
    },
    { ISSUE_TITLE: "Plan: the autumn", RESOLVED_MILESTONE_TITLE: "Autumn" },
  ]) {
    expect(await codes(env)).toEqual([]);
  }
});

test("each fault has its finding", async () => {
  const { codes } = await judge();
  const title = "issue-title-invalid";
  for (const [env, expected] of [
    [
      {
        ISSUE_TITLE: "refund stuff",
        ISSUE_BODY: `${OBJECTIVES.replace("O2", "O3")}## Parts\nPart 2 (O7) — x`,
      },
      [title, "issue-objectives-invalid"],
    ],
    [{ ISSUE_BODY: `${OBJECTIVES}## Parts\nPart 2 (O7) — x` }, ["issue-parts-unknown-objective"]],
    [{ ISSUE_TITLE: "fix: lower case", ISSUE_BODY: "" }, [title, "issue-objectives-missing"]],
    [
      { ISSUE_TITLE: "Fix(API): x", ISSUE_BODY: `${OBJECTIVES}## Parts\nPart 1 — x\nPart 2 (O1, O7) — y` },
      [title, "issue-parts-invalid", "issue-parts-unknown-objective"],
    ],
    [
      {
        ISSUE_TITLE: "[Q3] 2 — x",
        ISSUE_BODY: `${OBJECTIVES}## Parts\n## Surface\nin: scr, untracked\nout: x`,
      },
      [title, "issue-parts-invalid", "issue-surface-unmatched", "issue-surface-unmatched"],
    ],
    [
      { ISSUE_TITLE: "Fix: a\nb", ISSUE_BODY: `${OBJECTIVES}## Surface\nin: src/a.ts\nout: x` },
      [title, "issue-surface-invalid"],
    ],
    [
      { ISSUE_TITLE: "[q3] 2 —", ISSUE_LABELS: Q3, RESOLVED_MILESTONE_TITLE: "q3" },
      [title, "issue-milestone-wrong"],
    ],
  ]) {
    expect(await codes(env)).toEqual(expected);
  }
});

test("a title and a label that disagree on the tranche get a warning", async () => {
  const { run } = await judge();
  for (const env of [{ ISSUE_TITLE: "[q4] 2 — x", ISSUE_LABELS: Q3 }, { ISSUE_TITLE: "[q4] 2 — x" }]) {
    expect(await run(env)).toMatchObject({ exitCode: 0, codes: ["issue-tranche-mismatch"] });
  }
});

test("only an Issue below the cutover may lack Objectives", async () => {
  const { codes } = await judge({ gateCutovers: { objectivesSinceIssue: 50 } });
  expect(await codes({ ISSUE_BODY: "Old.", ISSUE_NUMBER: "49" })).toEqual([]);
  for (const ISSUE_NUMBER of ["50", ""]) {
    expect(await codes({ ISSUE_BODY: "New.", ISSUE_NUMBER })).toEqual(["issue-objectives-missing"]);
  }
});

test("with no Issue no check passes, and --all leaves them out", async () => {
  const { repo, codes } = await judge();
  const { exitCode, checks } = await repo.check(...NAMES);
  expect(exitCode).toBe(1);
  expect(checks).toMatchObject(NAMES.map(() => ({ status: "error", errors: [{ code: "issue-not-given" }] })));
  expect((await repo.check("--all", "--plan")).checks.filter(({ name }) => NAMES.includes(name))).toEqual([]);

  repo.write({ "issue.md": "No list." });
  const fromFile = (ISSUE_BODY_FILE) => codes({ ISSUE_BODY: undefined, ISSUE_BODY_FILE });
  expect(await fromFile("issue.md")).toEqual(["issue-objectives-missing"]);
  expect(await fromFile("gone.md")).toEqual(Array(3).fill("file-unreadable"));
});
