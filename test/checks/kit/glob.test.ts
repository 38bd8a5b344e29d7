import fc from "fast-check";
import { expect, test } from "vitest";
import { globMatcher, literalGlob } from "../../../checks/kit/glob.js";
import { emptyRepo } from "../../support/repo.js";

const seeded = { seed: 44, numRuns: 1000 };
const oddName = fc
  .string({ unit: fc.constantFrom(..."ab1é .-*?[]{}()!+@|\\,^$\"'#:\n"), minLength: 1, maxLength: 6 })
  .filter((name) => name !== "." && name !== "..");
const oddPath = fc.array(oddName, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));

test.each([
  [["*.ts"], ["a.ts", "x/.y/.a.ts"], ["a.TS", "a.tsx", "next.ts/readme"]],
  [["/a.ts"], ["a.ts"], ["x/a.ts"]],
  [["./src/*.ts"], ["src/a.ts"], ["x/src/a.ts", "src/x/a.ts"]],
  [["build/"], ["build/a", "x/build/y/a"], ["build", "builder/a"]],
  [["app/(shop)/**"], ["app/(shop)/a"], ["app/shop/a"]],
  [["src/**/!(*.test).ts"], ["src/x/a.ts"], ["src/x/a.test.ts"]],
  [["*.{js,ts}", "!gen/", "gen/keep.ts"], ["a.js", "gen/keep.ts"], ["gen/a.ts"]],
  [["!*.md"], ["a.ts"], ["x/a.md"]],
  [['"a"$$.*'], ['"a"$$.js'], ["a.js"]],
  [["[^a]\\*"], ["b*", "b*/c"], ["a*", "bc"]],
  [["a\\\\\\\\"], ["a\\\\"], ["a\\"]],
  [["/."], ["a", "x/a"], []],
  [[], [], ["a"]],
  [[""], [], ["a"]],
])("%j", (patterns, matched, unmatched) => {
  expect([...matched, ...unmatched].filter(globMatcher(patterns))).toEqual(matched);
});

test("a literal glob matches its path and what is below it, and nothing else", () => {
  fc.assert(
    fc.property(oddPath, oddPath, (path, other) => {
      const matches = globMatcher([literalGlob(path)]);
      expect(matches(path)).toBe(true);
      expect(matches(`${path}/${other}`)).toBe(true);
      expect(matches(other)).toBe(`${other}/`.startsWith(`${path}/`));
    }),
    seeded,
  );
});

test("wildcards match any name", () => {
  const matchers = ["*", "**", "**/*", "/"].map((pattern) => globMatcher([pattern]));
  fc.assert(
    fc.property(oddPath, (path) => matchers.every((matches) => matches(path))),
    seeded,
  );
});

test("any text is a pattern, and an exception takes back all that it matched", () => {
  fc.assert(
    fc.property(oddPath, oddPath, (text, path) => {
      const pattern = `/${text}`;
      expect(globMatcher([pattern, `!${pattern}`])(path)).toBe(false);
    }),
    seeded,
  );
});

test("patterns that end in a file's name select what git would ignore", async () => {
  const repo = await emptyRepo();
  const folders = ["", "a/", "b/", ".c/", "a/b/", "b/a/", "a/b/a/"];
  const paths = folders.flatMap((folder) => ["x.js", "y.js", ".z.md"].map((name) => folder + name));
  const pattern = fc
    .tuple(
      fc.constantFrom("", "/"),
      fc.array(fc.constantFrom("a/", "b/", "*/", "**/", "[ab]/"), { maxLength: 3 }),
      fc.constantFrom("x.js", "*.js", "?.js", "*.md"),
    )
    .map(([anchor, parts, name]) => anchor + parts.join("") + name);
  await fc.assert(
    fc.asyncProperty(pattern, async (glob) => {
      repo.write({ ".gitignore": `${glob}\n` });
      const { stdout } = await repo.run("git", "check-ignore", ...paths);
      expect(paths.filter(globMatcher([glob])).join("\n")).toBe(stdout);
    }),
    { ...seeded, numRuns: 80 },
  );
});

test("a glob of file endings matches what its long form does", () => {
  const name = fc.string({
    unit: fc.constantFrom(..."ab.\n ", "ts", ".ts", ".js"),
    minLength: 1,
    maxLength: 4,
  });
  const path = fc.array(
    name.filter((part) => !/^\.\.?$/.test(part)),
    { minLength: 1, maxLength: 3 },
  );
  fc.assert(
    fc.property(path, (parts) => {
      const file = parts.join("/");
      expect(globMatcher(["*.ts"])(file)).toBe(globMatcher(["*.t[s]"])(file));
      expect(globMatcher(["*.{ts,js}"])(file)).toBe(globMatcher(["*.[tj]s"])(file));
    }),
    { seed: 4, numRuns: 2000 },
  );
});
