import { expect, test } from "vitest";
import { expectCodes } from "../../../support/history.js";
import { disciplinedRepo, full, lines, NO_RED, withTrailers } from "./messages.js";

const files = { "test/old.test.ts": "// old\n", "test/notes.md": "Notes\n", "test/é a.ts": "// odd\n" };
const judge = async (rows, { options, more } = {}) =>
  expectCodes(await disciplinedRepo({ options, files: { ...files, ...more } }), "commit-body", rows);
const withWhy = (why) => `Keep it\n\n${why}\n\nSlice: docs-only\n`;

test("which commits need a body, and the WHY", async () => {
  const moved = lines(30);
  const reason = "The same reason,\ntold twice.";
  const found = await judge([
    [{ message: "Keep it\n\nSigned-off-by: A <a@example.com>", files: { "a.css": lines(5) } }],
    [{ message: "Keep it", files: { long: moved } }, "missing-body"],
    [{ message: "Move it", files: { long: null, moved } }],
    [{ message: "Cut it", files: { moved: lines(1) } }],
    [{ message: "Keep it", files: { six: lines(6) } }, "missing-body"],
    [{ message: "Keep it", files: { one: lines(1), two: lines(1) } }, "missing-body"],
    [{ message: "Keep it", files: { binary: `\0${lines(9)}` } }],
    [{ message: "Revert it", files: { six: lines(6) } }],
    [{ message: "Keep it\n\nDiscipline: skip", files: { six: lines(6) } }, "discipline-skip?"],
    ["Merge it\n\n# vsd-skip", "vsd-skip-removed"],
    ["Keep it\n\nBrief.\n# vsd-skip: late\n\nDiscipline: skip", "vsd-skip-removed"],
    ["Keep it\n\nShort.", "why-too-short", "missing-slice"],
    ["Keep it\n\nSlice: docs-only", "why-too-short"],
    [withWhy(`${"x".repeat(59)}?`)],
    [withWhy(`${"x".repeat(58)}.`), "why-too-short"],
    [withWhy("x".repeat(70)), "why-too-short"],
    ["Keep it\n\nAfter the Review Pass:\n- one\n  * two", "review-pass-batch"],
    [withWhy("After the review pass:\n- one\n-two")],
    [withWhy("Two things:\n- one\n- two")],
    [`First\n\n${reason}\n`, "missing-slice"],
    ...Array(4).fill(["Between"]),
    [withWhy("The same\nreason,   told twice."), "duplicate-why"],
    [withWhy(reason.toUpperCase())],
    ...Array(4).fill(["Between"]),
    [withWhy(reason)],
  ]);
  const all = found.flat();
  expect(all.find(({ code }) => code === "duplicate-why").message).toMatch(/same as that of \w{12} "First"/);
  const guided = all.map(({ agent_recovery_prompt: hint }) => hint.includes("opt-out tokens for Slice"));
  expect(guided.lastIndexOf(true)).toBe(0);
  expect(all[0].agent_recovery_prompt).toContain("Discipline: skip due to rebase");
});

test("Slice, Tests and Verified", async () => {
  const tokens = ["docs-only", "config-only", "migration-only", "spec-only", "chore-deps"];
  const found = await judge([
    [withTrailers("Slice: docs-only", "", "Resolves: none"), "missing-slice"],
    [withTrailers("Slice: docs-only", "and some prose"), "missing-slice"],
    [withTrailers("Slice:", "Visual: n/a"), "missing-slice", "missing-visual"],
    [withTrailers("Slice: Docs-only"), "slice-too-short"],
    [withTrailers("SLICE: docs-only", "Slice: ui")],
    [withTrailers("Slice: docs-only, mostly"), "missing-tests", "missing-red-then-green", "missing-verified"],
    ...tokens.map((token) => [
      withTrailers(`Slice: ${token}`, "Tests: no", "Red-then-green: yes", "Verified: no"),
    ]),
    [withTrailers("Slice: revert"), "missing-red-then-green"],
    [withTrailers("Slice: merge", NO_RED, "Verified: no")],
    ["Keep it\n\nSlice: wip"],
    [full({ Tests: "test/old.test.ts#a b,\n  test/notes.md, ./test/é a.ts,".normalize("NFD") })],
    [{ message: full({ Tests: "test/new.rb" }), files: { "test/new.rb": lines(1) } }],
    [{ message: full({ Tests: "test/new.rb" }), files: { "test/new.rb": null } }],
    [full({ Tests: "test/new.rb" }), "tests-path-not-found"],
    [full({ Tests: "old.test.ts" }), "tests-path-not-found"],
    [full({ Tests: "test/old.test.ts, test" }), "tests-path-not-found"],
    [full({ Tests: "test/notes.md, lost.md" }), "missing-tests"],
    [full({ Verified: "agent-confirmed", "Verified-how": "x".repeat(20) })],
    [full({ Verified: "agent-confirmed", "Verified-how": "x".repeat(19) }), "missing-verified-how"],
    [full({ Verified: "red-then-green" }), "verified-red-then-green-mismatch"],
    [full({ Verified: "build-only" }), "verified-build-only-removed"],
    [full({ Verified: "n/a(It is Log Only)" })],
    [full({ Verified: "n/a (it is byteidentical)" })],
    [full({ Verified: "n/a (log-only)" }), "missing-verified"],
    [full({ Verified: "n/a (it surely works)" }), "verified-rationale-vague"],
    [full({ Verified: "n/a" }), "missing-verified"],
    [full({ Verified: "looks fine" }), "missing-verified"],
    [full({ Verified: "elsewhere.log", Visual: "shots/elsewhere.png" })],
  ]);
  expect(found[0][0].agent_recovery_prompt).toContain("together in the last paragraph");
});

test("Red-then-green", async () => {
  const spec = `it("keeps # it (a+b)", f);
  test ('single', f); describe(\`ticks\`, f)
context "ruby" do
@test "bats" {
  Scenario: Pay by card\r
func TestGo(t *testing.T) {
def test_py(self):
submit("a form")
`;
  const claim = (value, text = spec) => ({
    message: full({ "Red-then-green": value }),
    files: { "test/a b.ts": `${text}// ${lines(1).trim()}` },
  });
  const declared = [
    "keeps # it (a+b)",
    "single",
    "ticks",
    "ruby",
    "bats",
    "Pay by card",
    "TestGo",
    "test_py",
  ];
  const undeclared = ["keeps", "Single", "Pay by", "Test", "a form", "s.ngle"];
  const malformed = [
    "n/a",
    "n/a (short)",
    "test/notes.md",
    ...["", "1", "0 # ruby", "x # ruby", "1 #ruby", "1# ruby"].map((end) => `test/a b.ts:${end}`),
  ];
  await judge([
    [claim("test/a b.ts")],
    ...declared.map((name) => [claim(`test/a b.ts:9 # ${name}`)]),
    ...undeclared.map((name) => [claim(`test/a b.ts:1 # ${name}`), "red-then-green-test-not-found"]),
    ...malformed.map((value) => [claim(value), "missing-red-then-green"]),
    [claim("yes"), "red-then-green-bare-yes"],
    [claim("n/a (see test/a.ts: it has no seam)")],
    [claim("test/old.test.ts:1 # ruby"), "red-then-green-path-not-in-staged"],
    [claim("a b.ts"), "red-then-green-path-not-in-staged"],
    [claim("test/a b.ts:10 # ruby"), "red-then-green-line-out-of-range"],
    [claim("test/a b.ts:1 # café", 'it("café")'.normalize("NFD"))],
    [claim("test/a b.ts:1 # ruby", "x".repeat(11 * 1024 * 1024)), "too-large-to-read?"],
    [
      { ...claim("test/a b.ts:1 # ruby"), files: { "test/a b.ts": null } },
      "red-then-green-line-out-of-range",
    ],
  ]);
});

const touching = (path, text = lines(1), ...trailers) => ({
  message: withTrailers("Slice: docs-only", ...trailers),
  files: { [path]: text },
});

test("Visual", async () => {
  const na = (reason) => withTrailers("Slice: docs-only", `Visual: n/a (${reason})`);
  const more = {
    ".gitattributes":
      "mail/** git-discipline-generated\nb.css git-discipline-generated=true\nc.css -git-discipline-generated\n",
  };
  const found = await judge(
    [
      [touching("app/a.vue"), "missing-visual"],
      [touching("app/a.vue", null), "missing-visual"],
      [touching("ios/Icons.xcassets/a/Contents.json"), "missing-visual"],
      [touching("a.swift", "import SwiftUI\n"), "missing-visual"],
      [touching("a.swift", "struct A: View {}\n"), "missing-visual"],
      [touching("a.swift", "class A: UIViewController {}\n"), "missing-visual"],
      [touching("a.swift", "struct A: ViewModel {}\n")],
      [touching("a.swift", null)],
      [touching("mail/welcome.html")],
      [touching("b.css")],
      [touching("c.css"), "missing-visual"],
      [touching("c.css", lines(1), "Visual: shots/c.png")],
      [touching("c.css", lines(1), "Visual: n/a"), "missing-visual"],
      [touching("c.css", lines(1), "Visual: n/a (no visual change)"), "visual-na-on-ui-touch"],
      [na("No UI touched, only collateral")],
      [na("backend only, with a followup"), "visual-rationale-defers"],
      [na("nothing to look at"), "visual-rationale-vague"],
      [na("Later"), "missing-visual", "visual-rationale-defers", "visual-rationale-vague"],
    ],
    { more },
  );
  expect(found[0][0].message).toContain("app/a.vue");
});

test("every option of the body has its effect", async () => {
  const options = {
    ...{
      trivialFiles: 2,
      trivialInsertions: 8,
      whyMinLines: 1,
      duplicateWindow: 1,
      sliceMin: 3,
      reasonMin: 3,
    },
    ...{
      verifiedHowMin: 2,
      reviewPhrases: "nits",
      optOutTokens: ["docs-only", "ci"],
      redThenGreenExempt: "docs-only",
    },
    ...{ specExtensions: [".ts", ".rs"], testPatterns: "fn {name}(", categories: "c++", deferrals: "soon" },
    ...{
      uiPatterns: "screens/",
      allowVisualNaOnUi: true,
      artefactExtensions: ".har",
      layers: { engine: "*.rs" },
    },
  };
  const rust = (name) => ({
    message: full({ "Red-then-green": `a.rs:1 # ${name}` }),
    files: { "a.rs": `fn pays() { it("x") }\n${lines(1)}` },
  });
  const found = await judge(
    [
      [rust("x"), "red-then-green-test-not-found"],
      [rust("pays")],
      [{ message: "Keep it", files: { a: lines(4), b: lines(4) } }],
      [withWhy("Short")],
      [withWhy("Short"), "duplicate-why"],
      [withWhy("Nits:\n- a\n- b"), "review-pass-batch"],
      [withWhy("Short")],
      [withTrailers("Slice: ci"), "missing-red-then-green"],
      [full({ Slice: "api", Verified: "agent-confirmed", "Verified-how": "ok" })],
      [full({ Verified: "a.har", Visual: "n/a (c++ soon)" }), "visual-rationale-defers"],
      [touching("a.css")],
      [touching("screens/a"), "missing-visual"],
      [touching("screens/a", lines(1), "Visual: n/a (C++)")],
    ],
    { options },
  );
  expect(found[0][0].agent_recovery_prompt).toMatch(/are: docs-only, ci\..*Slice: engine layer/s);
  await judge([[withWhy("Just enough.")], [withWhy("Too short."), "why-too-short"]], {
    options: { whyMinChars: 12 },
  });
});

test("a WHY is compared with the newest commits of both sides of a merge", async () => {
  const repo = await disciplinedRepo();
  const reason = "Café doors stuck,\nall winter.";
  await repo.sh("git switch -qc side && git -c i18n.commitEncoding=ISO-8859-1 commit -q --allow-empty -F -", {
    input: Buffer.from(withWhy(reason), "latin1"),
  });
  await repo.sh("git switch -q feature && git commit -q --allow-empty -m Own && git merge -q --no-edit side");
  await expectCodes(repo, "commit-body", [[withWhy(reason), "duplicate-why"]]);
});
