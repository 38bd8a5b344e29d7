import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { tempRepo } from "../support/repo.js";
import { answer, clientOf, connect, problem } from "./connect.js";

describe("pull requests", () => {
  test("a pull request comes with its body as stored", async () => {
    const { github, forge } = await connect();
    const headSha = "a".repeat(40);
    github.addPullRequest({ number: 7, title: "Tax", body: "é\r\nb", labels: ["bug"], draft: true, headSha });
    expect(await answer(forge.pullRequest(7))).toEqual({
      number: 7,
      url: "https://github.example/acme/shop/pull/7",
      state: "open",
      title: "Tax",
      body: "é\r\nb",
      author: "marta",
      baseRef: "main",
      headRef: "feature",
      headSha,
      fromFork: false,
      labels: ["bug"],
      draft: true,
    });
  });

  test("a null body is empty, and a deleted account is no author", async () => {
    const { github, forge } = await connect();
    github.addPullRequest({ body: null, author: null, head: "ivo:fix" });
    const expected = { body: "", author: undefined, fromFork: true };
    expect(await answer(forge.pullRequest(1))).toMatchObject(expected);
    expect(await answer(forge.openPullRequests())).toMatchObject([expected]);
  });

  test.each(["merged", "closed"] as const)(
    "a %s one says so, and is not the branch's open one",
    async (state) => {
      const { github, forge } = await connect();
      github.addPullRequest({ state });
      expect(await answer(forge.pullRequest(1))).toMatchObject({ state });
      expect(await answer(forge.openPullRequestFor("feature"))).toBeUndefined();
    },
  );

  test("a branch's pull request is not that of a fork's branch with the same name", async () => {
    const { github, forge } = await connect();
    for (const head of ["fix/a#1", "ivo:fix/a#1", "other"]) github.addPullRequest({ head });
    expect(await answer(forge.openPullRequestFor("fix/a#1"))).toMatchObject({ number: 1 });
    expect(await answer(forge.openPullRequestFor("ivo:fix/a#1"))).toMatchObject({ number: 2 });
  });

  test("in a fork, a branch is one of origin and pull requests are upstream's", async () => {
    const github = await startGitHub();
    github.addFork("ivo/my-shop").branches.set("fix", "b".repeat(40));
    for (const head of ["ivo:fix", "fix"]) github.addPullRequest({ head });
    const forge = clientOf(github, {
      env: { GITHUB_REPOSITORY: undefined },
      originUrl: `${github.url}/ivo/my-shop.git`,
      upstreamUrl: `${github.url}/acme/shop.git`,
    });
    expect(await answer(forge.identity())).toMatchObject({ repo: "acme/shop", forkOwner: "ivo" });
    expect(await answer(forge.openPullRequestFor("fix"))).toMatchObject({ number: 1 });
    expect(await answer(forge.branchTip("fix"))).toBe("b".repeat(40));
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

  test("every page of a list is read", async () => {
    const { github, forge } = await connect({ pageSize: 2 });
    for (const head of "abcde") github.addPullRequest({ head });
    expect((await answer(forge.openPullRequests())).map(({ number }) => number)).toEqual([5, 4, 3, 2, 1]);
    expect(github.requests).toHaveLength(3);
  });

  test("files include deletions and both names of a rename", async () => {
    const { github, forge } = await connect();
    github.addPullRequest({ files: ["a", { path: "new", oldPath: "old" }, { path: "gone", removed: true }] });
    expect(await answer(forge.pullRequestFiles(1))).toEqual(["a", "old", "new", "gone"]);
  });

  test("a file list that GitHub cut short is a failure, and one that just fits is not", async () => {
    const { github, forge } = await connect();
    for (const length of [3000, 3001])
      github.addPullRequest({ files: Array.from({ length }, (_, n) => `f${n}`) });
    expect(await answer(forge.pullRequestFiles(1))).toHaveLength(3000);
    expect(await problem(forge.pullRequestFiles(2))).toMatchObject({
      code: "forge-truncated",
      message: expect.stringContaining("3000 of its 3001"),
    });
  });
});

describe("Issues", () => {
  test("a pull request's number names no Issue, nor does a deleted Issue's", async () => {
    const { github, forge } = await connect();
    github.addIssue({ title: "Refunds", labels: ["task"], state: "closed" });
    github.addPullRequest();
    const expected = { number: 1, title: "Refunds", body: "", labels: ["task"], state: "closed" };
    expect(await answer(forge.issue(1))).toEqual({
      ...expected,
      url: "https://github.example/acme/shop/issues/1",
    });
    expect(await answer(forge.issue(2))).toBeUndefined();
    github.fail({ status: 410 });
    expect(await answer(forge.issue(3))).toBeUndefined();
  });

  test("comments come oldest first, and say whether they were edited", async () => {
    const { github, forge } = await connect({ pageSize: 1 });
    github.addIssue();
    github.editComment(github.comment(1, "ivo", "first"), "changed");
    github.comment(1, null, "second");
    expect(await answer(forge.issueComments(1))).toMatchObject([
      { author: "ivo", body: "changed", edited: true },
      { author: undefined, body: "second", edited: false },
    ]);
  });

  test("a label's actor is whoever put it on last", async () => {
    const { github, forge } = await connect({ pageSize: 2 });
    github.addPullRequest();
    github.label(1, "marta", "vinaya/waiver:docs");
    github.comment(1, "ivo", "Why?");
    github.unlabel(1, "marta", "vinaya/waiver:docs");
    github.label(1, "ivo", "Vinaya/Waiver:Docs");
    github.label(1, null, "bug");
    expect(await answer(forge.labelActor(1, "vinaya/waiver:docs"))).toBe("ivo");
    expect(await answer(forge.labelActor(1, "bug"))).toBeUndefined();
    expect(await answer(forge.labelActor(1, "never"))).toBeUndefined();
  });
});

describe("principals", () => {
  test.each([
    ["vinaya.config.yaml", "principals: [Marta, ivo]\n", ["marta", "ivo"]],
    ["vinaya.config.yml", "principals: Marta\n", ["marta"]],
    ["vinaya.config.json", '\uFEFF{\r\n"principals": ["Marta"]\r\n}\r\n', ["marta"]],
    ["vinaya.config.yaml", "# Nothing yet\n", []],
    ["README.md", "principals: [marta]\n", []],
  ])("%s holding %j gives %j", async (file, text, logins) => {
    const { github, forge } = await connect();
    github.setConfig(text, file);
    expect(await answer(forge.principals())).toEqual(logins);
  });

  test.each([
    "principals: [marta",
    "principals: { marta: true }",
    "principals: [[marta]]",
    "- marta",
    "marta",
  ])("%j is a failure, not an empty list", async (text) => {
    const { github, forge } = await connect();
    github.setConfig(text);
    expect((await problem(forge.principals())).message).toContain("vinaya.config.yaml on the default branch");
  });

  test("a pushed branch cannot add to them", async () => {
    const repo = await tempRepo({ config: { principals: ["marta"] } });
    const tip = await repo.commit({ "vinaya.config.yaml": "principals: [ivo]\n" });
    await repo.git("push", "-q", "origin", "feature");
    const { forge } = await connect({ origin: join(repo.sandbox, "origin.git") });
    expect(await answer(forge.branchTip("feature"))).toBe(tip);
    expect(await answer(forge.principals())).toEqual(["marta"]);
  });
});

describe("absence", () => {
  const questions = (forge: ReturnType<typeof clientOf>) => [
    forge.pullRequest(9),
    forge.issue(9),
    forge.branchTip("nope"),
    forge.labelActor(9, "bug"),
    forge.issueComments(9),
    forge.principals(),
  ];

  test("a 404 in a readable repository means that the thing is not there", async () => {
    const { github, forge } = await connect();
    expect(await Promise.all(questions(forge).map(answer))).toEqual([...Array(4).fill(undefined), [], []]);
    expect(github.requests.filter(({ operation }) => operation === "repos/get")).toHaveLength(1);
  });

  test("a 404 in a repository that cannot be seen proves nothing", async () => {
    const forge = clientOf(await startGitHub({ private: true }), { env: { GH_TOKEN: undefined } });
    for (const denied of await Promise.all(questions(forge).map(problem))) {
      expect(denied).toMatchObject({
        code: "forge-denied",
        hint: expect.stringContaining("No token was sent"),
      });
    }
  });
});

test("each fact is fetched once, unless a fresh one is asked for", async () => {
  const { github, forge } = await connect({ defaultBranch: "trunk" });
  const pull = github.addPullRequest({ body: "old" });
  const askAll = () => Promise.all([forge.pullRequest(1), forge.viewer(), forge.defaultBranch()].map(answer));
  await Promise.all([askAll(), askAll()]);
  pull.body = "new";
  expect(await askAll()).toMatchObject([{ body: "old" }, "marta", "trunk"]);
  expect(github.requests).toHaveLength(3);
  expect(await answer(forge.freshPullRequest(1))).toMatchObject({ body: "new" });
});
