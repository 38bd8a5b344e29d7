import fc from "fast-check";
import micromatch from "micromatch";
import { expect, test } from "vitest";
import { lefthookShapes } from "../../../apps/cli/src/install/migrate/globs/lefthook.js";
import { lintStagedGlobs } from "../../../apps/cli/src/install/migrate/globs/lint-staged.js";
import { regexShapes } from "../../../apps/cli/src/install/migrate/globs/regex.js";
import { globsOf } from "../../../apps/cli/src/install/migrate/globs/shapes.js";
import { globMatcher } from "../../../checks/kit/index.js";

const SEEDED = { seed: 7, numRuns: 600 };
const NAMES = ["a", "b", "A", "ab", ".a", "a.b", "a b", "(a)"];
const below = (folders) => folders.flatMap((folder) => NAMES.map((name) => `${folder}/${name}`));
const PATHS = [...NAMES, ...below(NAMES), ...below(below(["a", "b", ".a"]))];
const folders = fc.constantFrom("", "", "a", "a/b", "(a)");
const listOf = (items, maxLength) => fc.array(fc.constantFrom(...items), { minLength: 1, maxLength });
const selected = (globs) => PATHS.filter(globMatcher(globs));
const inFolder = (folder) => PATHS.filter((path) => folder === "" || path.startsWith(`${folder}/`));

/** Pieces of a pattern, each with its meaning as a regular expression. */
const COMMON = {
  a: "a",
  B: "b",
  ".": "\\.",
  " ": " ",
  "(": "\\(",
  "[a-b]": "[ab]",
  "[!a]": "[^a]",
  "{a,b.}": "(a|b\\.)",
};

test("gobwas globs select the same paths, within any root", () => {
  const meaning = { ...COMMON, "/": "/", "*": ".*", "**/": ".*/", "?": ".", "{a/,b}": "(a/|b)" };
  const property = fc.property(listOf(Object.keys(meaning), 5), folders, (pieces, folder) => {
    const expression = new RegExp(`^${pieces.map((piece) => meaning[piece]).join("")}$`, "i");
    const globs = globsOf(lefthookShapes(pieces.join(""), "gobwas"), folder);
    expect(selected(globs)).toEqual(inFolder(folder).filter((path) => expression.test(path)));
  });
  fc.assert(property, SEEDED);
});

test("doublestar globs select the same paths, within any root", () => {
  const meaning = {
    a: "a",
    B: "b",
    "*": "[^/]+",
    "*.b": "[^/]*\\.b",
    "a?": "a[^/]",
    "{a,.a}": "\\.?a",
    "a**": "a[^/]*",
  };
  const property = fc.property(listOf([...Object.keys(meaning), "**"], 4), folders, (names, folder) => {
    const parts = names.map((name) => (name === "**" ? "(/[^/]+)*" : `/${meaning[name]}`));
    const expression = new RegExp(`^${parts.join("")}$`, "i");
    fc.pre(!names.join("/").endsWith("**/**"));
    const globs = globsOf(lefthookShapes(names.join("/"), "doublestar"), folder);
    expect(selected(globs)).toEqual(inFolder(folder).filter((path) => expression.test(`/${path}`)));
  });
  fc.assert(property, SEEDED);
});

test("a regular expression that is translated selects the same paths", () => {
  const pieces = [
    "a",
    "b",
    "A",
    "/",
    "\\.",
    ".",
    ".*",
    ".+",
    "[^/]*",
    "[^/]+",
    "[^a]",
    "(a|b/)",
    "b?",
    "(?:\\.b)?",
    "\\(",
    "|",
    "a+",
  ];
  const property = fc.property(
    fc.constantFrom("", "^", "(^|/)"),
    listOf(pieces, 4),
    fc.constantFrom("", "$"),
    (start, middle, end) => {
      const expression = start + middle.join("") + end;
      const shapes = regexShapes(expression);
      if (middle.includes("a+")) expect(shapes).toBeUndefined();
      else
        expect(selected(globsOf(shapes))).toEqual(PATHS.filter((path) => new RegExp(expression).test(path)));
    },
  );
  fc.assert(property, SEEDED);
});

test("lint-staged's globs select the same paths, from any folder", () => {
  const names = ["a", "A", "*", "**", "*.b", "a?", "{a,b}", "*.{a,b}", "(a)", "(a|b)", "!(a)", "[ab]", "a b"];
  const property = fc.property(
    fc.constantFrom("", "", "!"),
    listOf(names, 3),
    folders,
    (start, parts, folder) => {
      const pattern = start + parts.join("/");
      fc.pre(!/^!(\(|!)/.test(start + parts[0]) || start === "");
      const matches = micromatch.matcher(pattern, { dot: true, matchBase: !pattern.includes("/") });
      const wanted = inFolder(folder).filter((path) =>
        matches(path.slice(folder === "" ? 0 : folder.length + 1)),
      );
      // A glob for a folder's content also matches a file of that name, which cannot exist beside the config.
      expect(selected(lintStagedGlobs(pattern, folder)).filter((path) => path !== folder)).toEqual(wanted);
    },
  );
  fc.assert(property, SEEDED);
});
