import { describe, expect, test } from "vitest";
import { setValue, undoEdit } from "../../apps/cli/src/install/edit-document.js";

const CASES = [
  ["an empty file", "c.yaml", "", "checks:\n  a/b: false\n"],
  ["only comments", "c.yaml", "# mine", "# mine\nchecks:\n  a/b: false\n"],
  [
    "no such mapping",
    "c.yaml",
    "logs: false # why\n# end\n",
    "logs: false # why\nchecks:\n  a/b: false\n# end\n",
  ],
  ["no last line end", "c.yaml", "logs: false", "logs: false\nchecks:\n  a/b: false"],
  [
    "an empty key",
    "c.yaml",
    "checks: # ours\n  # x\nlogs: false\n",
    "checks: # ours\n  a/b: false\n  # x\nlogs: false\n",
  ],
  ["a null", "c.yaml", "checks: ~\n", "checks:\n  a/b: false\n"],
  ["empty braces", "c.yaml", "checks: {} # none\n", "checks: # none\n  a/b: false\n"],
  ["a flow mapping", "c.yaml", "checks: { x/y: false }\n", 'checks: { x/y: false, "a/b": false }\n'],
  [
    "wide indents",
    "c.yaml",
    "checks:\n    x/y:\n        run: x # c\nlogs: false\n",
    "checks:\n    x/y:\n        run: x # c\n    a/b: false\nlogs: false\n",
  ],
  [
    "a block scalar",
    "c.yaml",
    "checks:\n  x/y:\n    run: |\n      x\n\nlogs: false\n",
    "checks:\n  x/y:\n    run: |\n      x\n  a/b: false\n\nlogs: false\n",
  ],
  [
    "another value",
    "c.yaml",
    "checks:\n  a/b:\n    advisory: true\n  x/y: false\n",
    "checks:\n  a/b: false\n  x/y: false\n",
  ],
  [
    "CRLF and a BOM",
    "c.yaml",
    "\uFEFFchecks:\r\n  x/y: false\r\n",
    "\uFEFFchecks:\r\n  x/y: false\r\n  a/b: false\r\n",
  ],
  ["empty JSON", "c.json", "{}\n", '{\n  "checks": {\n    "a/b": false\n  }\n}\n'],
  ["JSON on one line", "c.json", '{"logs":false}', '{"logs":false, "checks": {"a/b":false}}'],
  ["JSON with tabs", "c.json", '{\n\t"checks": {}\n}\n', '{\n\t"checks": {\n\t\t"a/b": false\n\t}\n}\n'],
  [
    "JSON with CRLF and a BOM",
    "c.json",
    '\uFEFF{\r\n  "checks": {\r\n    "x/y": false\r\n  }\r\n}',
    '\uFEFF{\r\n  "checks": {\r\n    "x/y": false,\r\n    "a/b": false\r\n  }\r\n}',
  ],
];

describe("setting a value", () => {
  test.each(CASES)("keeps the rest of a document with %s, and can be undone", (_, file, before, after) => {
    const edit = setValue(file, before, ["checks", "a/b"], false);
    expect(edit.value?.text).toBe(after);
    expect(undoEdit(after, edit.value)).toBe(before);
  });

  test.each([
    ["an alias", "defaults: &all {}\nchecks: *all\n"],
    ["an anchor that others use", "checks: &all\n  x/y: false\nother: *all\n"],
    ["a list", "checks: [one]\n"],
  ])("is refused at %s", (_, text) => {
    expect(setValue("c.yaml", text, ["checks", "a/b"], false).problem?.code).toBe("edit-unsafe");
  });
});

test.each([
  ["c.yaml", "", "a:\n  b: true # why\n"],
  ["c.yaml", "a:\n  c: 1 # mine\n", "a:\n  c: 1 # mine\n  b: true # why\n"],
  ["c.yaml", "a: { c: 1 } # mine\r\nd: 2\r\n", 'a: { c: 1, "b": true } # mine # why\r\nd: 2\r\n'],
  ["c.json", '{"a":{"c":1}}', '{"a":{"c":1, "b": true}}'],
])("a comment follows the value in %s: %j", (file, text, expected) => {
  const { value } = setValue(file, text, ["a", "b"], true, "why");
  expect(value.text).toBe(expected);
  expect(undoEdit(value.text, value)).toBe(text);
});
