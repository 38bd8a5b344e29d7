import { expect, test } from "vitest";
import { codesOf } from "../../../support/history.js";
import { disciplinedRepo, full, judgePending, lines, withTrailers } from "./messages.js";

const files = { "test/old.test.ts": "// old\n" };
const bypasses = ({ found }) =>
  found.flatMap(({ bypass }) => (bypass ? `${bypass.kind} ${bypass.mechanism}` : []));

test("the refusal's skeleton, once filled in, passes", async () => {
  const repo = await disciplinedRepo();
  await repo.stage({
    "src/cart.ts": lines(9),
    "src/cart.css": lines(1),
    "test/cart.test.ts": 'it("lasts")\n',
  });
  const refused = await judgePending(repo, "Keep the basket\n");
  expect([refused.exitCode, codesOf(refused.found)]).toEqual([1, ["missing-body"]]);
  const hint = refused.found[0].agent_recovery_prompt;
  expect(hint).toContain("run the same command again");
  expect(hint).toContain("Slice: spec + frontend + backend");

  const answers = [
    "Keep the basket",
    "It was lost,\nand missed.",
    "1",
    "lasts",
    "logs/run.txt",
    repo.path("é.png"),
  ];
  const skeleton = hint.slice(hint.indexOf("  <")).replace(/^ {2}/gm, "");
  const message = skeleton.replace(/<[^>]+>/g, () => answers.shift());
  repo.write({ "logs/run.txt/inside": "" });
  expect(codesOf((await judgePending(repo, message)).found)).toEqual([
    "verified-path-not-found",
    "visual-path-not-found",
  ]);
  repo.write({ "logs/run.txt": null });
  // What is on disk and not staged has no say, apart from the artefacts.
  repo.write({ "logs/run.txt": "ok\n", ["é.png".normalize("NFD")]: "picture", "test/cart.test.ts": null });
  expect(await judgePending(repo, message)).toMatchObject({ exitCode: 0, found: [] });
});

test("a message as people type it gets the clean one's verdict", async () => {
  const repo = await disciplinedRepo({ files: { "test/é.ts": "// old\n" } });
  const clean = full({ Tests: "test/é.ts", Verified: "build-only" }).replace(
    "Keep the basket",
    `${"é".repeat(49)}.`,
  );
  const scissors = "------------------------ >8 ------------------------";
  const edited = (mark) => `${mark} Say why.\n${clean}${mark} Note\n${mark} ${scissors}\n\nSlice: x\n`;
  const verdict = async (text, env) => codesOf((await judgePending(repo, text, env)).found);
  const expected = ["subject-trailing-period", "verified-build-only-removed"];
  const messy = `\uFEFF\r\n\r\n${clean.normalize("NFD").replaceAll("\n", " \t\r\n")}\r\n\r\n`;
  for (const text of [clean, messy, clean.replace(/^[\w-]+:/gm, (key) => key.toUpperCase()), edited("#")])
    expect(await verdict(text)).toEqual(expected);
  await repo.git("config", "core.commentChar", ";");
  expect(await verdict(edited(";"))).toEqual(expected);
  expect(await verdict(`${clean}; vsd-skip\n`)).toEqual(["subject-trailing-period", "vsd-skip-removed"]);
  expect(await verdict("; Nothing but a comment\n")).toEqual([]);
});

test("an escape that changes a verdict leaves a warning that says so", async () => {
  const repo = await disciplinedRepo({ files });
  const joined = withTrailers("Slice: docs-only", "Co-authored-by: C <c@anthropic.com>").replace(
    "the basket",
    "a and b",
  );
  const switches = (value) => ({
    GIT_DISCIPLINE_ALLOW_CONJUNCTION: value,
    GIT_DISCIPLINE_ALLOW_AI_COAUTHOR: value,
  });
  const refused = await judgePending(repo, `${joined}# allow-conjunction:\n`, switches("true"));
  expect(codesOf(refused.found)).toEqual(["ai-coauthor", "subject-conjunction"]);
  const allowed = await judgePending(repo, joined, switches("1"));
  expect([allowed.exitCode, bypasses(allowed)]).toEqual([0, ["conjunction env", "ai-coauthor env"]]);
  expect((await judgePending(repo, full(), switches("1"))).found).toEqual([]);

  const directed = "Keep a and b\n\n# allow-conjunction: one change\n";
  expect(bypasses(await judgePending(repo, directed, { GIT_EDITOR: ":" }))).toEqual(["conjunction comment"]);
  await repo.stage({ a: lines(6) });
  const skipped = await judgePending(repo, "Keep it\n\nDiscipline: skip due to rebase\n");
  expect([skipped.exitCode, bypasses(skipped)]).toEqual([0, ["discipline-skip trailer"]]);
  const dead = { GIT_DISCIPLINE_TRIVIAL_OK: "1", GIT_DISCIPLINE_AUTONOMOUS: "1" };
  expect(codesOf((await judgePending(repo, "Keep it\n", dead)).found)).toEqual(["missing-body"]);
});

test("the first commit, and a pattern that cannot be used", async () => {
  const repo = await disciplinedRepo({ files });
  await repo.git("checkout", "-q", "--orphan", "fresh");
  expect((await judgePending(repo, full())).found).toEqual([]);
  expect(codesOf((await judgePending(repo, "Start\n")).found)).toEqual(["missing-body"]);
  await repo.stage({ "vinaya.config.yaml": "packs: { commit-discipline: { testPatterns: ['(a+)+'] } }\n" });
  const { exitCode, found } = await judgePending(repo, full());
  expect([exitCode, found[0].message]).toEqual([2, expect.stringContaining("one {quoted} or {name}")]);
});
