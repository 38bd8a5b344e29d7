import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBody, placeBlock } from "../../checks/formats/body/index.js";
import { readEntries } from "../../checks/formats/memory/entries.js";
import { withMemory } from "../../checks/formats/memory/pr-body.js";
import { gistOf, memoryFooter, memorySection } from "../../checks/formats/memory/pr-memory.js";
import { featureBranch, follow, pr } from "../e2e/pull-requests.js";
import { tempRepo } from "../support/repo.js";

const ROBOT = "🤖 Generated with a tool";
const ADA = "Co-authored-by: Ada <ada@example.com>";
const SECTION = "## Memory\n\n### Decision\n\n- round once\n\n";
const WHOLE = `Why.\n\n${SECTION}Decision: round once\n`;
const built = (text, entries = readEntries("s\nDecision: round once")) =>
  Object(withMemory(text, entries)).value?.body;

test("pr-body builds both parts from the live entries, and changes nothing the second time", async () => {
  const repo = await tempRepo();
  const run = (input, ...args) =>
    repo.vinaya("memory", "pr-body", "--base", "main", ...args, { input, stripFinalNewline: false });
  expect((await run("\uFEFFAs it\r\nwas")).stdout).toBe("\uFEFFAs it\r\nwas");
  const first = await repo.commit({}, "One\n\nDecision: round each line");
  await repo.commit({}, `Two\n\nDecision: round once\nSupersedes: ${first}\nRelated: PR #3`);
  await repo.commit({}, `Three\n\nGotcha: ${"cents ".repeat(12)}\n  - drift`);
  const once = await run(`Why.\n\n${ROBOT}\n\nDecision: round each line\n${ADA}\n`);
  expect(once.stdout).toBe(
    `Why.\n\n${SECTION}### Gotchas\n\n- ${"cents ".repeat(12)}- drift\n\n${ROBOT}\n\n` +
      `Decision: round once\nRelated: PR #3\nGotcha:${" cents".repeat(10)}\n    cents cents - drift\n${ADA}\n`,
  );
  expect(once.stderr).toContain("without 1 trailer ");
  const trailers = await repo.git("interpret-trailers", "--parse", { input: `Title\n\n${once.stdout}` });
  expect(trailers.split("\n")).toHaveLength(4);
  repo.write({ "body.md": once.stdout });
  expect(JSON.parse((await run("", "--body-file=body.md", "--json")).stdout).data).toEqual({
    body: once.stdout,
    changed: false,
  });
  expect(await run("```\nopen")).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("line 1"),
  });
  expect(await run("", "--base", "nowhere")).toMatchObject({ exitCode: 2, stdout: "" });
});

test("what the author wrote is kept, and a template's empty section is filled", () => {
  expect(built("Why.")).toBe(WHOLE);
  expect(built("\uFEFFWhy.\r\n")).toBe(`\uFEFF${WHOLE.replaceAll("\n", "\r\n")}`);
  expect(built("")).toBe(`${SECTION}Decision: round once\n`);
  expect(built(`${WHOLE}\nThanks!\n`)).toBe(`Why.\n\n${SECTION}Thanks!\n\nDecision: round once\n`);
  const own = "## memory\n### Learning\nIn my words.\n\n";
  expect(built(`${own}Supersedes: PR #2`)).toBe(`${own}Decision: round once\nSupersedes: PR #2\n`);
  expect(built("## Memory\n### Decision\n<!-- why -->\n### Gotchas\n- \n## Next\n")).toBe(
    "## Memory\n### Decision\n<!-- why -->\n\n- round once\n\n### Gotchas\n- \n## Next\n\nDecision: round once\n",
  );
  const fenced = "```\n## Memory\n\nDecision: round once\n```\n";
  expect(built(fenced)).toBe(`${fenced}\n${SECTION}Decision: round once\n`);
  expect(built("Gotcha: mine", readEntries("s\nRelated: #1"))).toBe("Related: #1\nGotcha: mine\n");
  expect(built("", readEntries("s\nGotcha: # <b> `<i>`"))).toContain("- \\# &lt;b> `<i>`\n");
});

test("any body comes out whole, stays so, and takes an evidence block without harm", async () => {
  const line = fc.constantFrom(
    ...[
      "",
      "",
      "",
      "",
      " ",
      "Text",
      "## Memory",
      "## Other",
      "# Top",
      "### Decision",
      "### Gotchas",
      "### Architecture",
    ],
    ...[
      "Memory",
      "---",
      "===",
      "```",
      "~~~",
      "<!--",
      "-->",
      "<!-- c -->",
      "- item",
      "-",
      "> quote",
      "  fold",
      "    code",
    ],
    ...[
      ROBOT,
      ADA,
      "Decision: a",
      "decision: a",
      "Gotcha: old",
      "Gotcha:",
      "Related: #4",
      "Tier: 1",
      "  ```",
    ],
  );
  const word = fc.constantFrom(
    "a",
    "a",
    "-",
    "#",
    "1.",
    "```",
    "`",
    "<!--",
    "-->",
    "---",
    "é",
    "x".repeat(70),
    "\r",
    "\u00A0",
  );
  const key = fc.constantFrom("Decision", "Learning", "Gotcha", "Related");
  const trailer = fc
    .tuple(key, fc.array(word, { minLength: 1, maxLength: 5 }))
    .map(([k, words]) => `${k}: ${words.join(" ")}`);
  const BLOCK = "<!-- VINAYA:EVIDENCE:START -->\nHead: abc\n<!-- VINAYA:EVIDENCE:END -->";
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 14, size: "max" }),
      fc.array(trailer, { maxLength: 3 }),
      fc.constantFrom("\n", "\r\n"),
      async (lines, trailers, eol) => {
        const entries = readEntries(["s", ...trailers, "Decision: a"].join("\n"));
        const once = built(lines.join(eol), entries);
        fc.pre(once !== undefined);
        expect(built(once, entries)).toBe(once);
        expect(once.split("Text").length).toBe(lines.join().split("Text").length);
        for (const text of [once, await placeBlock(once, "EVIDENCE", BLOCK)]) {
          const footer = memoryFooter(parseBody(text));
          expect([memorySection(parseBody(text))?.isFilled, footer?.isLast]).toEqual([true, true]);
          expect(footer?.entries.map(gistOf)).toEqual(expect.arrayContaining(entries.map(gistOf)));
        }
      },
    ),
    { seed: 4, numRuns: 1500 },
  );
});

test("memory-pr asks only of a change that is worth remembering", async () => {
  const repo = await tempRepo({
    config: { packs: { memory: { requirePaths: ["db/"], requireTypes: ["feat"] } } },
  });
  const codes = async (PR_BODY) => (await repo.check("memory-pr", { env: { PR_BODY } })).codes;
  await repo.commit({ "a.js": "" }, "fix: round\n\nRelated: PR #3");
  expect(await codes("Why.")).toEqual([]);
  expect(
    await codes(
      "## Memory\n### Architecture\nA picture.\n### Decision\n<!-- why -->\n\nGotcha: x\nRelated: PR #3",
    ),
  ).toEqual(["empty-section"]);
  await repo.git("commit", "--amend", "-m", "feat(a): round");
  expect(await codes("Why.")).toEqual(["no-section", "no-footer"]);
  await repo.git("commit", "--amend", "-m", "Round");
  await repo.commit({ "db/a.sql": "" });
  expect(await codes("")).toEqual(["no-section", "no-footer"]);

  await repo.commit({}, "Round\n\nDecision: round\n  once");
  expect(await codes(`\uFEFF${WHOLE.replaceAll("\n", "\r\n")}\r\n`)).toEqual([]);
  for (const added of ["\nThanks!", "Thanks!", `\n${ADA}`])
    expect(await codes(WHOLE + added)).toEqual(["footer-not-last"]);
  expect(await codes(WHOLE.replace(": round once", ": round twice"))).toEqual(["lost-entry"]);
});

test("vinaya pr builds the memory in, keeps it last, and each hint cures as typed", async () => {
  const { repo, github } = await featureBranch({ config: { packs: { memory: true } } });
  const push = async (message) => {
    await repo.commit({}, message);
    await repo.git("push", "-q", "origin", "feature");
  };
  await push("Round\n\nDecision: round once");
  const refused = await pr(repo, "create", "-t", "Round", "-b", "Why.");
  const hint = refused.data.checks[0].errors[0].agent_recovery_prompt;
  expect((await repo.sh(hint.split("through: ")[1], { input: "Why." })).stdout).toBe(WHOLE.trimEnd());
  expect((await pr(repo, "create", "--fill", "--validate-only")).exitCode).toBe(0);
  expect(github.writes).toEqual([]);
  expect((await pr(repo, "create", "-t", "Round", "-b", "Why.", "--memory")).exitCode).toBe(0);
  const live = () => Object(github.find({ on: "pull", number: 1 })).body;
  expect(live()).toBe(WHOLE);

  await push("More\n\nGotcha: cents drift");
  const inCi = () => repo.check("memory-pr", "--stage", "ci", { env: { PR_NUMBER: "1" } });
  const { errors } = await inCi();
  expect(errors).toMatchObject([{ code: "lost-entry" }]);
  await follow(repo, errors[0].agent_recovery_prompt);
  expect((await pr(repo, "report", "--push")).exitCode).toBe(0);
  expect(live()).toMatch(/EVIDENCE:END -->\n\n## Memory[\s\S]*Gotcha: cents drift\n$/);
  expect((await inCi()).codes).toEqual([]);
  const outcomes = repo.events().flatMap(({ kind, outcome }) => (kind === "memory" ? outcome : []));
  expect(outcomes.slice(0, 4)).toEqual(["blocked", "recorded", "recorded", "blocked"]);
});
