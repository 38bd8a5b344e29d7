import { expect, test } from "vitest";
import { codesOf, expectCodes } from "../../support/history.js";
import { tempRepo } from "../../support/repo.js";

const CHECK = "conventional-commit";
const withOptions = (options) => tempRepo({ config: { packs: { [CHECK]: options } } });

test("the default rules, on each commit of a branch", async () => {
  const found = await expectCodes(await withOptions(true), CHECK, [
    ["feat: Add export", "subject-case"],
    ["wip: x", "type-enum"],
    ["fix(api)!: drop v1"],
    ["fixup! x"],
    ["v1.2.3"],
    ["1.2", "subject-empty", "type-empty"],
    ["Merge branch 'a' into b"],
    ["fix: x\nglued on", "body-leading-blank?"],
    [`fix: x\n\n${"word ".repeat(30)}`, "body-max-line-length"],
    [`fix: x\n\n${"word ".repeat(30)}acme/shop#12`, "footer-max-line-length"],
    ["\uFEFFfix: x\r\n\r\nWhy.\r\n"],
    [""],
  ]);
  expect(found[0][0].agent_recovery_prompt).toMatch(/small first letter[\s\S]*git commit --amend/);
});

test("the options change the rules, the parser and what is passed over", async () => {
  const repo = await withOptions({
    rules: {
      "subject-case": [0],
      "scope-enum": [1, "always", ["api"]],
      "references-empty": [2, "never"],
      "trailer-exists": [2, "always", "Reviewed-by:"],
    },
    ignores: "^Release ",
    defaultIgnores: false,
    headerPattern: "^\\[(\\w+)\\] (\\w+): (.*)$",
    headerCorrespondence: ["scope", "type", "subject"],
    issuePrefixes: "SHOP-",
    helpUrl: "https://example.com/commits",
  });
  const found = await expectCodes(repo, CHECK, [
    ["[web] fix: Mend SHOP-1\n\nReviewed-by: Ada", "scope-enum?"],
    ["[api] fix: mend #1\n\nReviewed-by: Ada\nand prose", "references-empty", "trailer-exists"],
    ["Release the hounds"],
    ["fixup! SHOP-1\n\nReviewed-by: Ada", "subject-empty", "type-empty"],
  ]);
  expect(found[0][0].agent_recovery_prompt).toContain("https://example.com/commits");
});

test("with no preset, only the given rules hold", async () => {
  const repo = await withOptions({ preset: "none", rules: { "type-empty": [2, "never"] } });
  await expectCodes(repo, CHECK, [["wip: Anything."], ["fix!: x", "type-empty"]]);
});

test("text on which commitlint stalls is judged up to the limits, and refused past them", async () => {
  const repo = await withOptions({ rules: { "body-max-line-length": [0], "footer-max-line-length": [0] } });
  const filled = (line) => `fix: x\n\n${`${line}\n`.repeat(200)}`;
  await expectCodes(repo, CHECK, [
    [filled("a".repeat(4000))],
    [filled(`${" ".repeat(3999)}#`)],
    [filled("#1 ".repeat(1333))],
    [`revert: x\n\n${`${" ".repeat(3000)}\n`.repeat(300)}x`],
    [`fix: x\n\n${"BREAKING CHANGE: x\n".repeat(3998)}`],
    [`fix: x\n\n${"a".repeat(4001)}`, "message-past-limits"],
    [`fix: x\n\n${"a\n".repeat(3999)}`, "message-past-limits"],
    [`Merge branch 'a'\n\n${"a\n".repeat(5000)}`],
  ]);
});

test("a message as an editor leaves it gets the clean one's verdict", async () => {
  const repo = await withOptions(true);
  const scissors = `# ${"-".repeat(24)} >8 ${"-".repeat(24)}\n${"+".repeat(200)}\n`;
  for (const [header, codes] of [
    ["feat: add export", []],
    ["feat: Add export", ["subject-case"]],
  ]) {
    const typed = `\n\n# A note\n${header}  \n# Another\n\n\nWhy.\n\n${scissors}`;
    repo.write({ ".git/MESSAGE": `\uFEFF${typed.replaceAll("\n", "\r\n")}` });
    const { by } = await repo.check("--all", "--local", "--message-file", ".git/MESSAGE");
    expect(codesOf(by[CHECK].errors)).toEqual(codes);
  }
});

test("each slip in the rules is a config error that says what was meant", async () => {
  const repo = await withOptions({
    rules: {
      "subjet-case": [0],
      "type-case": [2, "always", ["lower-case", "kebap-case"]],
      "type-empty": [2, "nevr"],
      "body-empty": "off",
      "header-trim": ["error", "always"],
      "header-max-length": [2, "always"],
      "type-enum": [2, "always", "feat"],
      "scope-enum": [2, "always", { scope: ["a"] }],
      "footer-empty": [2],
    },
    ignores: ["("],
  });
  const { exitCode, all } = await repo.vinaya("check", "--all");
  expect(exitCode).toBe(2);
  for (const meant of ["subject-case", "kebab-case", "never", "scopes"])
    expect(all).toContain(`Did you mean "${meant}"?`);
  for (const said of [
    "body-empty must be a list such as [0]",
    "header-trim must be a rule with the level 0",
    "header-max-length must be a rule with a length, such as [2, always, 72], but is empty",
    "type-enum must be a list of texts",
    "footer-empty cannot be empty",
    "ignores must be",
  ]) {
    expect(all).toContain(said);
  }
});

test("a rule is explained by its name", async () => {
  const { stdout } = await (await withOptions(true)).vinaya("explain", "header-max-length");
  expect(stdout).toMatch(/100.*by default[\s\S]*Shorten the header/);
});
