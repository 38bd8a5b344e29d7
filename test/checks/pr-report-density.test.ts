import { expect, test } from "vitest";
import { SAVED_AS } from "../support/bodies.js";
import { tempRepo } from "../support/repo.js";

async function check(body) {
  const repo = await tempRepo({ origin: false });
  return repo.check("pr-report-density", { env: { PR_BODY: body } });
}

const anchor = (name, text) => `<!-- VINAYA:${name}:START -->\n${text}\n<!-- VINAYA:${name}:END -->`;
const WORDY = "## Decisions\nOne queue.\n\nNo retries.\n## Scope\nThe worker.\n\nIts tests.\n\nIts docs.\n";

test.each([
  ["an empty body", ""],
  ["a body with neither heading", "## Summary\nOne.\n\nTwo."],
  ["three adjacent bullets", "## Decisions\n- One queue\n- No retries\n- No timer\n"],
  [
    "a paragraph, a fence and an anchor",
    `## Scope\nThe worker.\n\n~~~\na\n\nb\n~~~\n\n${anchor("TIER", "Tier: 1\n\nLow.")}`,
  ],
  [
    "a template's comment and indented code",
    "## Scope\n<!-- What changes?\n\nBe brief. -->\n\nThe worker.\n\n    npm test",
  ],
  ["text that only a fence interrupts", "## Scope\nRun\n```\na\n\nb\n```\nto see it."],
  ["a longer title", "## Scope notes\nOne.\n\nTwo."],
  ["another level", "### Scope\nOne.\n\nTwo."],
  ["a heading in a fence", "```\n## Scope\n```\nOne.\n\nTwo."],
  ["a section that a level 1 heading ends", "## Scope\nOne.\n\n# Appendix\nTwo.\n\nThree."],
])("%s passes", async (_, body) => {
  expect(await check(body)).toMatchObject({ exitCode: 0, status: "pass", errors: [] });
});

test.each([["as typed", (text) => text], ...SAVED_AS])(
  "each long section fails once, %s",
  async (_, save) => {
    const { exitCode, codes, errors } = await check(save(WORDY));
    expect(exitCode).toBe(1);
    expect(codes).toEqual(["section-too-long", "section-too-long"]);
    expect(errors[0].message).toMatch(/Decisions.* 2 blocks/);
    expect(errors[1].message).toMatch(/Scope.* 3 blocks/);
  },
);

test.each([
  ["a list with gaps", "## Decisions\n- One queue\n\n- No retries"],
  ["text under a subheading", "## Scope\nOne.\n\n### More\nTwo."],
  ["text after a lone START", "## Scope\nOne.\n\n<!-- AEG:TIER:START -->\nTwo."],
  ["text beside an anchor", "## Scope\nOne.\n\n<!-- AEG:TIER:START -->Tier: 1<!-- AEG:TIER:END --> Two."],
])("%s is a second block", async (_, body) => {
  expect((await check(body)).codes).toEqual(["section-too-long"]);
});

test("a body past a limit is an error that says what to do", async () => {
  const deep = await check(`${"> ".repeat(5000)}text`);
  expect(deep).toMatchObject({ exitCode: 1, status: "error", codes: ["body-too-deep"] });
  expect(deep.errors[0].agent_recovery_prompt).toContain("Flatten");

  const repo = await tempRepo({ origin: false });
  repo.write({ "../body.md": "log line\n".repeat(120_000) });
  const large = await repo.check("pr-report-density", { env: { PR_BODY_FILE: repo.path("../body.md") } });
  expect(large).toMatchObject({ exitCode: 1, status: "error", codes: ["body-too-large"] });
});
