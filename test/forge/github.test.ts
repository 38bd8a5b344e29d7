// What only GitHub does. The rest of this folder runs on both forges.
import { expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { answer, clientOf, GITHUB, problem } from "./connect.js";

const { connect } = GITHUB;
const numbers = (list) => list.map(({ number }) => number);

test("a missing permission is named", async () => {
  const { server: github, forge } = await connect();
  github.fail({ status: 403, headers: { "x-accepted-github-permissions": "issues=read" } });
  expect(await problem(forge.issue(1))).toMatchObject({
    code: "forge-denied",
    hint: expect.stringContaining("issues=read"),
  });
});

test("a wrong one is named by its variable", async () => {
  const forge = clientOf(await startGitHub(), { env: { GH_TOKEN: undefined, GITHUB_TOKEN: "expired" } });
  expect((await problem(forge.issue(1))).hint).toContain("The token from GITHUB_TOKEN is wrong");
});

test("a repository that changed hands is followed to its new owner", async () => {
  const github = await startGitHub();
  github.addPullRequest();
  const moved = (on: string, rest: string) =>
    github.fail({
      on,
      times: 1,
      status: 301,
      headers: { location: `${github.url}/repos/acme/shop${rest}` },
    });
  moved("pulls/list", "/pulls?head=old:feature");
  moved("repos/get", "");
  const forge = clientOf(github, { env: { GITHUB_REPOSITORY: "old/shop" } });
  github.meanwhile({ on: "repos/get", times: 1 }, () => moved("pulls/list", "/pulls?head=acme:feature"));
  expect(await answer(forge.openPullRequestFor("feature"))).toMatchObject({ number: 1 });
  expect(github.requests.at(-2)).toMatchObject({
    params: { owner: "old" },
    query: { head: "acme:feature" },
  });
});

test("adds labels, assignees, reviewers and teams to what is there", async () => {
  const { server: github, forge } = await connect();
  const pull = github.addPullRequest({ labels: ["old"] });
  await answer(forge.attach(1, { labels: ["bug"], assignees: ["ivo"], reviewers: ["ivo", "acme/tax"] }));
  expect(pull).toMatchObject({
    labels: ["old", "bug"],
    assignees: ["ivo"],
    reviewers: ["ivo", "acme/tax"],
  });
});

test.each([{}, { actions: true }, { viewer: "shop-app[bot]" }])("the token's own, for %o", async (token) => {
  const { server: github, forge } = await connect(token);
  github.addIssue({ state: "closed" });
  github.addIssue({ author: "eve" });
  github.addPullRequest();
  github.addIssue();
  expect(numbers(await answer(forge.ownIssues()))).toEqual([4, 1]);
});

test("a label is found in any case, and with a comma in its name", async () => {
  const { server: github, forge } = await connect();
  for (const label of ["Task", "a, b"]) github.addIssue({ labels: [label] });
  expect(numbers(await answer(forge.issuesLabelled("task")))).toEqual([1]);
  expect(numbers(await answer(forge.issuesLabelled("a, b")))).toEqual([2]);
});
