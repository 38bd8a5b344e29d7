import { expect, test } from "vitest";
import { FALSE_BODY, featureBranch, pr, RING_OFF, TRUE_BODY, URL_OF_FIRST } from "./pull-requests.js";

test("an edit of the branch's pull request is gated like its creation", async () => {
  const { repo, github } = await featureBranch();
  github.addPullRequest({ body: "Old" });
  expect(await pr(repo, "edit", "-b", FALSE_BODY)).toMatchObject({
    exitCode: 1,
    flagged: ["pr-premise-reassert"],
  });
  expect((await pr(repo, "edit", "-b", TRUE_BODY, "--validate-only")).data).toEqual({
    validated: true,
    written: false,
  });
  expect((await pr(repo, "edit", "-b", TRUE_BODY)).data).toEqual({
    validated: true,
    written: true,
    url: URL_OF_FIRST,
  });
  expect(github.writes.map(({ body }) => body)).toEqual([{ body: TRUE_BODY }]);
});

test("with no body given, the live one is judged and is not sent back", async () => {
  const { repo, github } = await featureBranch();
  const pull = github.addPullRequest({ body: FALSE_BODY });
  expect((await pr(repo, "edit", "-t", "New")).exitCode).toBe(1);
  pull.body = TRUE_BODY;
  expect((await pr(repo, "edit", "-t", "New")).exitCode).toBe(0);
  expect(github.writes.map(({ body }) => body)).toEqual([{ title: "New" }]);
});

test("checks that need a pull request run, with its number and branch", async () => {
  const run = 'echo "$PR_NUMBER $BRANCH"; false';
  const env = { PR_NUMBER: true, BRANCH: true };
  const checks = { "shop/echo": { run, shell: true, validates: "body", requiresOpenPr: true, env } };
  const { repo, github } = await featureBranch({ config: { checks } });
  github.addPullRequest({ number: 12 });
  await repo.git("switch", "-q", "main");
  expect((await pr(repo, "edit", "12", "-b", "New")).data.checks[0].output).toContain("12 feature");
});

test("a local branch that is ahead of the pull request is refused", async () => {
  const { repo, github } = await featureBranch();
  github.addPullRequest();
  await repo.commit({ "tax.js": "rate = 7\n" });
  expect(await pr(repo, "edit", "-b", FALSE_BODY)).toMatchObject({ exitCode: 1, code: "branch-stale" });
  expect(github.writes).toEqual([]);
});

test("someone's fork is judged at its own head, not at the local branch of that name", async () => {
  const { repo, github } = await featureBranch();
  const pull = github.addPullRequest({ head: "ivo:main", headSha: "c".repeat(40) });
  expect(await pr(repo, "edit", "1", "-b", TRUE_BODY)).toMatchObject({
    exitCode: 1,
    code: "head-not-fetched",
  });
  pull.headSha = await repo.git("rev-parse", "feature");
  expect((await pr(repo, "edit", "1", "-b", TRUE_BODY)).exitCode).toBe(0);
});

test("with interception off, nothing of the pull request needs to be in the clone", async () => {
  const { repo, github } = await featureBranch({ config: RING_OFF });
  const pull = github.addPullRequest({ head: "elsewhere", base: "unfetched" });
  expect((await pr(repo, "edit", "1", "-b", FALSE_BODY)).data).toMatchObject({
    validated: false,
    written: true,
  });
  expect(pull.body).toBe(FALSE_BODY);
});

test("--validate-only judges a given body on the checked-out branch when the forge is down", async () => {
  const { repo, github } = await featureBranch();
  github.fail({ status: 503 });
  const valid = await pr(repo, "edit", "1", "-b", TRUE_BODY, "--validate-only");
  expect(valid).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("judged against feature") });
  expect((await pr(repo, "edit", "1", "-b", FALSE_BODY, "--validate-only")).flagged).toEqual([
    "pr-premise-reassert",
  ]);
  expect(await pr(repo, "edit", "1", "-b", TRUE_BODY)).toMatchObject({
    exitCode: 1,
    code: "forge-unreachable",
  });
});

test.each([
  [["-b", "New"], 1, "pr-missing"],
  [["7", "-b", "New"], 1, "pr-missing"],
  [["seven", "-b", "New"], 2, "usage"],
  [["7", "-t", " "], 2, "usage"],
  [["7"], 2, "usage"],
])("edit %j exits %i with %s", async (args, exitCode, code) => {
  const { repo } = await featureBranch();
  expect(await pr(repo, "edit", ...args)).toMatchObject({ exitCode, code });
});

test("an edit that drops the evidence block says so", async () => {
  const { repo, github } = await featureBranch();
  github.addPullRequest({ body: "<!-- VINAYA:EVIDENCE:START -->\n<!-- VINAYA:EVIDENCE:END -->" });
  expect((await pr(repo, "edit", "-b", "New.")).stderr).toContain("vinaya pr report --push 1");
  expect((await pr(repo, "edit", "-b", "Newer.")).stderr).toBe("");
});
