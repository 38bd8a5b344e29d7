import fc from "fast-check";
import { expect, test } from "vitest";
import { parseConventionalHeader } from "../../../checks/formats/conventional.js";
import { featureBranch, follow, pr } from "../../e2e/pull-requests.js";
import { only } from "../../support/checks.js";
import { pushOf, SAVED_AS } from "../../support/judging.js";

const withPack = (options, files = {}) =>
  featureBranch({ config: only({}, { packs: { "pull-request": options } }), files });
const codesOf = ({ checks = [] }) => checks.flatMap(({ errors }) => errors.map(({ code }) => code));
const CI = { env: { GITHUB_ACTIONS: "true", PR_NUMBER: "1" } };

async function validated(repo, title, body = "Text.", ...flags) {
  return codesOf(
    (await pr(repo, "create", "--validate-only", "--title", title, "--body", body, ...flags)).data,
  );
}

test("titles", async () => {
  const { repo } = await withPack(true);
  for (const title of [" Draft: feat(api)!: add refunds", 'Revert "Whatever"'])
    expect(await validated(repo, title)).toEqual([]);
  for (const title of ["Add refunds", "feature: add"])
    expect(await validated(repo, title)).toEqual(["pr-title-form"]);
  const { data } = await pr(repo, "create", "--title", "Fix: a", "--body", "b");
  expect([data.written, data.checks[0].errors[0].message]).toEqual([
    false,
    'The title "Fix: a" must spell its type "fix".',
  ]);

  repo.write({ "vinaya.config.yaml": "packs: { pull-request: { titlePattern: '^SHOP-\\d+ ' } }" });
  expect([await validated(repo, "SHOP-1 Add"), await validated(repo, "feat: add")]).toEqual([
    [],
    ["pr-title-form"],
  ]);
  repo.write({ "vinaya.config.yaml": "packs: { pull-request: { titlePattern: '(' } }" });
  expect((await repo.check("--all")).errors[0].message).toContain(
    "titlePattern must be a regular expression",
  );
});

const TEMPLATE = `# Pull request

## 1. Why? 🎯
<!-- Say why. -->
Describe the change here.

## Kind
- [ ] Fix
- [ ] Feature

## Screenshots (optional)
### Before
`;

test.each(["LF", "a BOM and CRLF"])("a template saved with %s must really be filled in", async (way) => {
  const { repo } = await withPack(true, { ".github/PULL_REQUEST_TEMPLATE.md": SAVED_AS[way](TEMPLATE) });
  const judged = (body) => validated(repo, "fix: a", SAVED_AS[way](body));
  expect(await judged(TEMPLATE)).toEqual(["pr-section-empty", "pr-section-empty"]);
  expect(await judged("## Why\n\n- **TODO**\n1.\n## Other\n```\n## Kind\n```\n")).toEqual([
    "pr-section-empty",
    "pr-section-missing",
  ]);
  expect(await judged("Intro.\n\n### WHY\nThe law changed.\n\n## Kind:\n- [X] Fix\n- [ ] Feature\n")).toEqual(
    [],
  );
});

const COMMON_TEMPLATE = `# Pull Request Template
Read the guide.
# Description
Link the issue, if any.
## :bug: [Kind](https://example.com/kinds)
- Fix
- Feature
# Breaking?
Yes
No
# Migration
None
# Tested
✅ / ❌
# Notes <!-- optional -->
# Screenshots
<!-- Delete this section if nothing shows. -->
# Thanks for contributing!
`;

test("a template is read as people write it, and as the base has it", async () => {
  const path = ".github/pull_request_template.md";
  const { repo } = await withPack(true, { [path]: COMMON_TEMPLATE });
  const judged = (body) => validated(repo, "fix: a", body);
  const answers = "## 🐛 Kind\n- Fix\n# Breaking?\nNo\n# Migration\nNone\n# Tested\n✅\n";
  expect(await judged(COMMON_TEMPLATE)).toEqual(Array(4).fill("pr-section-empty"));
  await repo.commit({ [path]: `${COMMON_TEMPLATE}# Risk\n` });
  expect(await judged(`# Description\nCaps refunds.\n${answers}`)).toEqual([]);
  await repo.commit({ [path]: null });
  expect(await judged(`# Description\n${answers}`)).toEqual(["pr-section-empty"]);
});

test("size counts the lines that someone has to read", async () => {
  const many = (mark) => `${mark}\n`.repeat(50);
  const { repo } = await withPack(
    { maxLines: 5, maxFiles: 6 },
    { "old.txt": many("old"), "moved.txt": many("moved") },
  );
  await repo.commit({
    "old.txt": null,
    "moved.txt": null,
    "here.txt": many("moved"),
    "yarn.lock": many("x"),
    "logo.png": many("\0"),
    "a.txt": "1\n2\n3\n4\n",
  });
  expect((await repo.check("pr-size")).errors).toEqual([]);
  await repo.commit({ "b.txt": "1\n", "c.txt": "" });
  expect((await repo.check("pr-size")).errors.map(({ message }) => message)).toEqual([
    expect.stringContaining("6 lines, and the limit is 5. Most are in a.txt (4)"),
    expect.stringContaining("7 files"),
  ]);
});

const ALL = {
  sections: "Why",
  maxLines: 0,
  labels: ["{bug,feature}", "needs qa"],
  branchPattern: "^fix/",
  companions: { "tax.js": ["docs/", "NEWS"] },
};
const EVERY_CODE = [
  "pr-title-form",
  "pr-section-missing",
  "pr-too-large",
  "pr-label-missing",
  "pr-label-missing",
  "pr-branch-name-form",
  "pr-companion-missing",
];

test("the write path and CI agree, and a dependency bot is left alone", async () => {
  const { repo, github } = await withPack(ALL);
  expect(codesOf((await pr(repo, "create", "--title", "Bump", "--body", "x")).data)).toEqual(EVERY_CODE);
  expect(github.writes).toEqual([]);
  github.addPullRequest({ head: "feature", title: "Bump", body: null });
  expect(codesOf(await repo.check("--all", "--diff-only", CI))).toEqual(EVERY_CODE);
  github.addPullRequest({ head: "feature", title: "Bump", author: "Dependabot[bot]" });
  const bot = await repo.check("--all", "--diff-only", { env: { ...CI.env, PR_NUMBER: "2" } });
  expect([bot.exitCode, codesOf(bot)]).toEqual([0, []]);

  github.fail({ status: 500 });
  expect((await repo.check("pr-title", CI)).status).toBe("error");
  expect((await repo.check("pr-title", "--stage", "ci")).codes).toEqual(["pr-unknown"]);
});

test("each rule can be met, and only the branch's name is judged at push", async () => {
  const { repo, github } = await withPack({ ...ALL, maxLines: 10 }, { "docs/old.md": "Old.\n" });
  const push = async (...refs) => codesOf(await repo.check("--all", "--local", await pushOf(repo, ...refs)));
  expect(await push(["refs/heads/feature"])).toEqual(["pr-branch-name-form"]);
  expect(await push(["refs/heads/feature", "refs/tags/v1"], [null, "refs/heads/old"])).toEqual([]);
  await repo.commit({ "docs/old.md": null });
  expect((await repo.check("pr-companions")).codes).toEqual(["pr-companion-missing"]);
  await repo.commit({ NEWS: "The rate.\n" });
  await repo.sh("git branch -m fix/rate; git push -qu origin fix/rate");

  github.addPullRequest({
    head: "fix/rate",
    title: "fix: raise the rate",
    body: "## Why\nN/A",
    labels: ["Bug"],
  });
  await follow(repo, (await repo.check("pr-labels", CI)).errors[0].agent_recovery_prompt);
  expect(codesOf(await repo.check("--all", CI))).toEqual([]);
});

test("a header gives back the parts that it was made from", () => {
  const word = fc.stringMatching(/^[a-z]{1,6}$/);
  const parts = {
    type: word,
    scope: fc.option(word, { nil: undefined }),
    breaking: fc.boolean(),
    subject: fc.stringMatching(/^[a-z(][a-z:()! ]{0,20}$/),
  };
  fc.assert(
    fc.property(fc.record(parts), (header) => {
      const line = `${header.type}${header.scope ? `(${header.scope})` : ""}${header.breaking ? "!" : ""}: ${header.subject}`;
      expect(parseConventionalHeader(line)).toEqual({ ...header });
    }),
    { seed: 5, numRuns: 300 },
  );
});
