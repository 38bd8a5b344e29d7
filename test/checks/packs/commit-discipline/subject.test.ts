import { test } from "vitest";
import { expectCodes } from "../../../support/history.js";
import { disciplinedRepo } from "./messages.js";

const wide = "word ".repeat(15).trim();

test("subjects and the wrapping of the body", async () => {
  await expectCodes(await disciplinedRepo(), "commit-subject", [
    ["x".repeat(50)],
    ["x".repeat(51), "subject-over-target?"],
    [`${"é".normalize("NFD").repeat(36)}${"😀".repeat(36)}`, "subject-over-target?"],
    [`fix: ${"x".repeat(68)}`, "subject-too-long"],
    ["Keep it.  \n", "subject-trailing-period"],
    ["Added a basket", "subject-not-imperative?"],
    ["feat(shop)!: fixing the basket", "subject-not-imperative?"],
    ["Embed the basket"],
    ["Keep this and that", "subject-conjunction?"],
    ["Keep this + that", "subject-conjunction?"],
    ["Keep this & that\n\n# allow-conjunction:", "subject-conjunction?"],
    ["Keep this & that\n\n# allow-conjunction: one thing"],
    ["Keep R&D And C++ in sand boxes"],
    ["Keep it\nfor good", "missing-blank-line"],
    ["Keep it\n# a comment\n\nFor good."],
    ["#12 is no comment here.", "subject-trailing-period"],
    [`Keep it\n\n${wide}`, "body-line-too-long"],
    [`Keep it\n\n${"é ".repeat(35)}xx\n  https://example.com/${"x".repeat(80)}\n\nNote: ${wide}`],
    [`Keep it\n\n# ------------------------ >8 ------------------------\n${wide}`],
    ...["Merge ", "Revert ", 'Reapply "', "fixup! ", "squash! ", "amend! "].map((prefix) => [`${prefix}it.`]),
    ["merge it.", "subject-trailing-period"],
    ["Mergers end.", "subject-trailing-period"],
    ["Keep it.\n\n(cherry picked from commit 0123abc)"],
    ["Keep it.\n\n(cherry picked from commit 0123ab)", "subject-trailing-period"],
    ["Keep it.\n\ndiscipline: skip due to rebase", "discipline-skip?"],
    ["Keep it\n\nDiscipline: skip due to rebase"],
    ["Keep it.\n\nDiscipline: Skip", "subject-trailing-period"],
    ["Keep it.\n\nDiscipline: skip\n\nMore prose.", "subject-trailing-period"],
    ["\n\n"],
  ]);
});

test("the subject's options", async () => {
  const options = {
    subjectMax: 20,
    subjectTarget: 10,
    bodyLineMax: 8,
    nonImperative: "Kept",
    conjunctions: "und",
    skipPrefixes: "Release ",
  };
  await expectCodes(await disciplinedRepo({ options }), "commit-subject", [
    ["x".repeat(21), "subject-too-long"],
    ["x".repeat(11), "subject-over-target?"],
    ["kept it\n\nfar too wide", "subject-not-imperative?", "body-line-too-long"],
    ["a und b", "subject-conjunction?"],
    ["Added + b"],
    ["Release 1."],
    ["Merge it.", "subject-trailing-period"],
  ]);
});

test("co-authors", async () => {
  const credit = (line) => `Keep it\n\n${line}\n`;
  await expectCodes(await disciplinedRepo(), "ai-coauthor", [
    [credit("Co-authored-by: Claude <noreply@anthropic.com>"), "ai-coauthor"],
    [credit("CO-AUTHORED-BY: bot@Anthropic.COM\n\nProse after it."), "ai-coauthor"],
    [credit("Co-authored-by: Claude\n  <noreply@anthropic.com>"), "ai-coauthor"],
    ["Merge it\n\nCo-authored-by: C <c@anthropic.com>\nDiscipline: skip", "ai-coauthor"],
    [credit("Co-authored-by: Ada <ada@notanthropic.com>")],
    [credit("Co-authored-by: Ada <ada@anthropic.com.example.org>")],
    [credit("Reviewed-by: Ada <ada@anthropic.com>")],
  ]);
  await expectCodes(
    await disciplinedRepo({ options: { aiCoauthorDomains: "Bots.example" } }),
    "ai-coauthor",
    [
      [credit("Co-authored-by: B <b@bots.example>"), "ai-coauthor"],
      [credit("Co-authored-by: C <c@anthropic.com>")],
    ],
  );
});
