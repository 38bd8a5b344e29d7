import fc from "fast-check";
import { expect, test } from "vitest";
import { DECLARATIONS, declares } from "../../../../checks/packs/commit-discipline/declarations.js";
import { readMessage } from "../../../../checks/packs/commit-discipline/reading.js";
import { skeletonLines } from "../../../../checks/packs/commit-discipline/skeleton.js";

const seeded = { seed: 6, numRuns: 200 };

test("line ends, padding, comments and the Unicode form do not change what is read", () => {
  const line = fc.constantFrom("", "", "Prose é.", "Slice: café", "  folded", "- bullet", "Signed-off-by: A");
  const read = (text) => ({
    ...readMessage({ text, comments: [], commentMark: "#" }),
    message: 0,
    comments: 0,
  });
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 8 }),
      fc.constantFrom("\r\n", " \t\n", "\n# note\n"),
      (rest, end) => {
        const lines = ["Keep it", ...rest];
        expect(read(`\uFEFF\n${lines.join(end).normalize("NFD")}${end}\n`)).toEqual(read(lines.join("\n")));
      },
    ),
    seeded,
  );
});

test("a test's name is matched whole, whatever characters it holds", () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.constantFrom('"', "'", "`"), (name, quote) => {
      expect(declares(`  it(${quote}${name}${quote}, f)`, name, DECLARATIONS)).toBe(true);
      expect(declares(`  it(${quote}é${name}${quote}, f)`, name, DECLARATIONS)).toBe(false);
    }),
    seeded,
  );
});

test.each([
  [["docs/a.md", "README"], "docs-only"],
  [["ci.yml", "yarn.lock"], "config-only"],
  [["api/db/migrate/1.rb"], "migration-only"],
  [["src/a.test.tsx"], "spec-only"],
  [["Makefile"], "chore-deps"],
  [["a.go"], "backend layer"],
  [["a.css"], "frontend layer"],
  [["a.md", "a.rb", "spec/a.rb"], "spec + backend + docs"],
])("the skeleton for %j suggests %s", (paths, slice) => {
  const skeleton = skeletonLines({ paths });
  expect(skeleton).toContain(`Slice: ${slice}`);
  expect(skeleton.some((line) => line.startsWith("Visual:"))).toBe(/css|tsx/.test(paths.join()));
});
