import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { RULES } from "../../checks/packs/conventional-commit/rules.js";
import { codesOf, judgeAll } from "../support/history.js";
import { tempRepo } from "../support/repo.js";
import { registryEnv } from "./registry.js";

const PRESET = "@commitlint/config-conventional";
const one = fc.constantFrom;
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

const header = fc.oneof(
  {
    weight: 9,
    arbitrary: joined(
      one("feat", "fix", "fix", "docs", "chore", "revert", "wip", "Feat", "", " fix"),
      one("", "", "(api)", "(api)", "(API)", "(api,cli)", "(web/ui)", "(a-very-long-scope)", "()", "(a)(b)"),
      one(": ", ": ", ": ", ": ", ": ", "!: ", "!: ", ":", " "),
      one(
        ...[
          "add export",
          "add export",
          "mend the row",
          "Add export",
          "Add The Export",
          "ADD IT",
          "addExport",
        ],
        ...[
          "`Eslint` config",
          "Éclair",
          "修复导出",
          "2 rows",
          "x",
          "close #12",
          "mend SHOP-7",
          "long ".repeat(21),
        ],
      ),
      one("", "", "", "", ".", "...", " "),
    ),
  },
  {
    weight: 1,
    arbitrary: one(
      ...["Merge branch 'a' into b", "Merge pull request #1 from a/b", 'Revert "x"', "fixup! x", "squash! X"],
      ...[
        "1.2.3",
        "v1.2.3-rc.1",
        "chore(release): 1.0.0 [skip ci]",
        "1.2",
        "Merged PR 1: x",
        "fix:",
        "Initial commit",
      ],
    ),
  },
);
const line = one(
  ...[
    "",
    "",
    "Why it changed.",
    "and some more",
    "word ".repeat(24),
    `see https://example.com/${"a".repeat(99)}`,
  ],
  ...[
    "Closes #12",
    "fixes acme/shop#3, #4",
    "a #tag! here",
    "see https://example.com #5",
    `${"word ".repeat(22)}#9`,
  ],
  ...[
    "Refs SHOP-7",
    "BREAKING CHANGE: gone",
    "BREAKING-CHANGE: gone",
    "* breaking change gone",
    "# a note",
    "---",
  ],
  ...[
    "Signed-off-by: Ada <ada@example.com>",
    "Reviewed-by: Bo",
    "Reviewed-by: Bo",
    "  folded",
    "gpg: signed",
  ],
);
const body = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));
const messages = fc.sample(
  joined(
    header,
    fc.oneof(one(""), joined(one("\n\n", "\n\n", "\n"), body), joined(one("\n\n"), body, one("\n\n"), body)),
    one("\n"),
  ),
  { seed: 20, numRuns: 400 },
);

const VALUES = {
  length: (name) => (name.includes("-max-") ? 14 : 4),
  text: (name) => ({ "signed-off-by": "Signed-off-by:", "trailer-exists": "Reviewed-by:" })[name] ?? ".",
  texts: (name) => (name === "type-enum" ? ["fix", "wip"] : ["/"]),
  cases: () => ["lower-case", "camel-case"],
  scopes: () => ({ scopes: ["api", "cli"], delimiters: [","] }),
  "scope-cases": () => "kebab-case",
};
const everyRule = (level, when) =>
  Object.fromEntries(
    Object.entries(RULES).map(([name, { takes }]) => [
      name,
      [level, when, ...(VALUES[takes] ? [VALUES[takes](name)] : [])],
    ]),
  );

const CONFIGS = [
  { extends: [PRESET] },
  {
    extends: [PRESET],
    rules: { ...everyRule(1, "always"), "type-empty": [2, "never"], "header-trim": [0] },
    parserPreset: { parserOpts: { issuePrefixes: ["SHOP-"] } },
  },
  { rules: { ...everyRule(1, "never"), "subject-empty": [2, "never"] }, defaultIgnores: false },
];

test("a migrated config gives the verdicts and rule names of commitlint itself", async () => {
  const devDependencies = { "@commitlint/cli": "20.5.3", [PRESET]: "20.5.3" };
  const files = { "package.json": { private: true, devDependencies }, ".gitignore": "node_modules\n" };
  const repo = await tempRepo({ files });
  const installed = await repo.run("npm", "install", "--ignore-scripts", { env: registryEnv });
  expect(installed.exitCode, installed.all).toBe(0);
  // A file, since commitlint exits before a long report has passed through a pipe.
  repo.write({
    "as-json.mjs": `import { writeFileSync } from "node:fs";
export default ({ results }) => writeFileSync("results.json", JSON.stringify(results)) ?? "";`,
  });

  for (const config of CONFIGS) {
    repo.write({
      "commitlint.config.ts": `const config: object = ${JSON.stringify(config)};\nexport default config;\n`,
      "vinaya.config.yaml": "{}\n",
    });
    const migrated = await repo.vinaya("migrate", "--yes");
    expect(migrated.all).not.toContain("Not carried over");
    expect(parse(repo.read("vinaya.config.yaml")).packs, migrated.all).toHaveProperty("conventional-commit");

    const base = await repo.git("rev-parse", "HEAD");
    const ours = (await judgeAll(repo, "conventional-commit", messages)).map(codesOf);
    await repo.run("node_modules/.bin/commitlint", "--from", base, "--format", "./as-json.mjs");
    const results = JSON.parse(repo.read("results.json")).reverse();
    const theirs = results.map(({ errors, warnings }) =>
      [...errors.map(({ name }) => name), ...warnings.map(({ name }) => `${name}?`)].sort(),
    );
    const labelled = (codes) => messages.map((message, at) => [message, codes[at]]);
    expect(labelled(ours)).toEqual(labelled(theirs));
    const passing = results.filter(({ valid }) => valid).length;
    expect(Math.min(passing, messages.length - passing)).toBeGreaterThan(40);
  }
}, 300_000);
