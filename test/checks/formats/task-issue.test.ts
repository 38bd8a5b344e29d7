import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBody, parseParts } from "../../../checks/formats/body/index.js";
import { isTaskIssue, milestonesOf } from "../../../checks/formats/task-issue.js";

const SEEDED = { seed: 1, numRuns: 200 };
const partsIn = (text: string) => parseParts(parseBody(`## Parts\n${text}`));

test("a Part reads the same in any dress", () => {
  const dress = fc.record({
    lead: fc.constantFrom("", "- ", "1. ", "- [x] ", "### "),
    mark: fc.constantFrom("", "**", "_"),
    word: fc.constantFrom("Part", "PART", "part"),
    between: fc.constantFrom(", ", ",", " ", " and "),
    dash: fc.constantFrom(" — ", "—", " – ", " - "),
    outcome: fc.constantFrom("cap it.", "`cap()`", "as Part 9 (O9) does\r\nand more"),
  });
  const ids = fc.array(
    fc.integer({ min: 1, max: 30 }).map((n) => `O${n}`),
    { minLength: 1, maxLength: 4 },
  );
  fc.assert(
    fc.property(
      dress,
      fc.nat(99),
      ids,
      ({ lead, mark, word, between, dash, outcome }, number, objectives) => {
        const line = `${lead}${mark}${word} ${number}${mark} (${objectives.join(between)})${dash}${outcome}`;
        expect(partsIn(line)).toEqual({ parts: [{ number: String(number), objectives }], malformed: [] });
      },
    ),
    SEEDED,
  );
});

test.each([
  "Part 1 — x",
  "Part 1 () — x",
  "Part 1 (O1)",
  "Part 1 (O1) —",
  "Part 1 (O1)-x",
  "Part 1 (O1, 7) — x",
  "Part A (O1) — x",
])("%s is a malformed Part", (line) =>
  expect(partsIn(line)).toMatchObject({ parts: [], malformed: [{ number: 2 }] }),
);

test("prose and code between the Parts are not Parts", () => {
  expect(partsIn("Part of this is done.\n```\nPart 1 (O9)\n```\n## Next\nPart 2")).toEqual({
    parts: [],
    malformed: [],
  });
});

test("a task has a tranche's label or an Objectives heading", () => {
  const isTask = (body: string, labels: string[] = []) => isTaskIssue({ body, labels });
  expect([
    isTask("", ["Vinaya/Tranche:q3"]),
    isTask("## objectives:"),
    isTask(`## Objectives\n${">".repeat(200)}`),
  ]).not.toContain(false);
  expect([isTask("Objectives", ["q3"]), isTask("### Objectives"), isTask("> ## Objectives")]).not.toContain(
    true,
  );
});

test("a Milestone claims the tranche in its title, or else those among its intents", () => {
  const slugs = fc.uniqueArray(fc.stringMatching(/^[a-z][a-z\d._-]{0,6}$/), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(slugs, fc.constantFrom("", "`", "**"), ([first, second, later], mark) => {
      const description = `Goals.\r\n### Tranche Intents\r\n- ${first}: a\r\n* ${mark}${second}${mark}: b\r\n### Later\r\n- ${later}: c`;
      const listing = { title: "The autumn", description };
      const named = { title: first.toUpperCase(), description: "" };
      const claims = [first, second, later].map((slug) => milestonesOf(slug, [listing, named]));
      expect(claims).toEqual([[named], [listing], []]);
    }),
    SEEDED,
  );
});
