import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { asOnWindows, checksOf, commitCalls, migrate, spoken, teamWith } from "./support.js";

const PRESET = "@commitlint/config-conventional";
const packOf = (repo) => parse(repo.read("vinaya.config.yaml")).packs?.["conventional-commit"];

test("husky's call gives way to the pack, with the team's rules", async () => {
  const repo = await teamWith({
    ".commitlintrc.yml": asOnWindows(stringify({ extends: PRESET, rules: { "scope-empty": [2, "never"] } })),
    ".husky/commit-msg":
      'npx --no -- commitlint --edit "$1"\ncat $1 | npx commitlint --strict\nrecord other\n',
  });
  expect(await migrate(repo)).toMatch(/is left out[\s\S]*Warnings now pass/);
  expect(packOf(repo)).toEqual({ rules: { "scope-empty": [2, "never"] } });
  expect(checksOf(repo)["husky/commit-msg"].run).toBe("record other");
  expect(spoken(await commitCalls(repo, { "a.txt": "a\n" }, "fix(api): mend it"))).toEqual(["other"]);
  const refused = await repo.run("git", "commit", "--allow-empty", "-m", "fix: mend it");
  expect([refused.exitCode, refused.all]).toEqual([1, expect.stringContaining("Scope may not be empty")]);

  const config = repo.read("vinaya.config.yaml");
  expect(await migrate(repo)).not.toContain("already sets");
  expect(repo.read("vinaya.config.yaml")).toBe(config);
});

test("what is code is reported, and the rest is carried over", async () => {
  const repo = await teamWith({
    "commitlint.config.mjs": `export default async () => ({
      extends: ["${PRESET}", "@acme/rules"],
      plugins: ["jira"],
      ignores: [(text) => text.startsWith("WIP")],
      defaultIgnores: false,
      prompt: {},
      parserPreset: { parserOpts: { headerPattern: /^(\\w+) - (.*)$/, headerCorrespondence: ["type", "subject"] } },
      rules: {
        "type-enum": () => [2, "always", ["a"]],
        "jira-key": [2, "always"],
        "body-case": [2, "always", "shouting"],
        "body-max-line-length": [2, "always", Infinity],
        "header-max-length": [1, "always", 72],
      },
    });`,
    "commitlint.config.ts": "export default {};",
    "web/.commitlintrc": "{}",
    "lefthook.yml": stringify({
      "commit-msg": { commands: { lint: { run: "yarn commitlint --edit {1}" } } },
    }),
  });
  const [, left] = (await migrate(repo)).split("Not carried over:");
  for (const item of [
    ...[
      "@acme/rules",
      "plugins[0]",
      "ignores[0]",
      "prompt",
      "rules.type-enum",
      "rules.jira-key",
      "rules.body-case",
    ],
    ...["commitlint.config.ts", "web/.commitlintrc"],
  ]) {
    expect(left).toContain(item);
  }
  expect(packOf(repo)).toEqual({
    rules: { "type-enum": [0], "body-max-line-length": [0], "header-max-length": [1, "always", 72] },
    defaultIgnores: false,
    parser: "angular",
    headerPattern: "^(\\w+) - (.*)$",
    headerCorrespondence: ["type", "subject"],
  });
  expect(checksOf(repo)).toEqual({});
});

test("a config with no preset gains no rules, and pre-commit's hooks for it go", async () => {
  const rules = { "header-max-length": [2, "always", 20] };
  const stages = ["commit-msg"];
  const repo = await teamWith({
    "package.json": { commitlint: { rules }, scripts: { lint: "commitlint --edit" } },
    ".husky/commit-msg": 'npm run lint "$1"\n',
    ".pre-commit-config.yaml": stringify({
      repos: [
        { repo: "../commitlint-pre-commit-hook", rev: "v9", hooks: [{ id: "commitlint", stages }] },
        {
          repo: "local",
          hooks: [{ id: "own", language: "node", entry: "commitlint", args: ["-e"], stages }],
        },
      ],
    }),
  });
  await migrate(repo);
  expect([packOf(repo), checksOf(repo)]).toEqual([{ preset: "none", rules }, {}]);
  await commitCalls(repo, { "a.txt": "a\n" }, "Anything goes.");
});

test.each([
  ["has no rule that can be carried over", { extends: ["@acme/rules"] }, "", undefined],
  ["does not go by .commitlintrc.json alone", { extends: [PRESET] }, " --config ci/rules.js", true],
])("a hook keeps its call when it %s", async (said, config, flags, pack) => {
  const call = `npx commitlint${flags} --edit`;
  const repo = await teamWith({ ".commitlintrc.json": config, ".husky/commit-msg": call });
  expect(await migrate(repo)).toContain(said);
  expect([packOf(repo), checksOf(repo)["husky/commit-msg"].run]).toEqual([pack, call]);
});
