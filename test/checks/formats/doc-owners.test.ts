import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocOwners } from "../../../checks/formats/doc-owners.js";

const seeded = { seed: 42, numRuns: 200 };

test.each([
  ["a/** ./docs/a.md#part # why", { glob: "a/**", pointer: "./docs/a.md#part", doc: "docs/a.md" }],
  ["c#/**\t/docs/c#/intro.md", { glob: "c#/**", doc: "docs/c#/intro.md" }],
  ['"my app/" my\\ guide/', { glob: "my app/", pointer: "my guide/", doc: "my guide" }],
  ["*.tf HTTPS://example.org/#a", { pointer: "HTTPS://example.org/#a", doc: undefined }],
  ["app/\\[id\\]/** a.md", { glob: "app/\\[id\\]/**" }],
])("reads %s", (text, binding) => {
  expect(parseDocOwners(text)).toMatchObject({ bindings: [binding], problems: [] });
});

test.each([
  ["a/** #docs/a.md", "names no doc"],
  ["a/** a.md b.md", "more than a glob and a doc"],
  ["!a/*.test.ts a.md", "starts with !"],
  ["a/**: a.md", 'ends its glob with ":"'],
  ["src\\auth\\** a.md", "backslashes"],
])("refuses %s", (text, fault) => {
  expect(parseDocOwners(`\n${text}`)).toMatchObject({
    bindings: [],
    problems: [{ line: 2, message: expect.stringContaining(fault) }],
  });
});

test("spacing, comments and line ends change no binding and no line number", () => {
  const word = fc.stringMatching(/^[a-zé*][a-z*/.#]{0,12}$/);
  const space = fc.constantFrom(" ", "\t", "   ", "\u00A0");
  const row = fc.option(fc.record({ glob: word, pointer: word }));
  const layout = fc.tuple(space, fc.constantFrom("", " # a b c"), fc.constantFrom("\n", "\r\n", "\r"));
  fc.assert(
    fc.property(fc.array(row), layout, (rows, [gap, remark, end]) => {
      const lines = rows.map((given) => (given ? gap + given.glob + gap + given.pointer : "") + remark);
      expect(parseDocOwners(`\uFEFF${lines.join(end)}`)).toMatchObject({
        bindings: rows.flatMap((given, at) => (given ? { ...given, line: at + 1 } : [])),
        problems: [],
      });
    }),
    seeded,
  );
});

test("a line with content is always either a binding or a problem", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a/*"\\ #!:\n') }), (text) => {
      const { bindings, problems } = parseDocOwners(text);
      const expected = text.split("\n").flatMap((line, at) => (/^\s*[^#\s]/.test(line) ? at + 1 : []));
      expect([...bindings, ...problems].map(({ line }) => line).sort((a, b) => a - b)).toEqual(expected);
    }),
    seeded,
  );
});
