import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempRepo } from "../support/repo.js";
import { answer, clientOf, FORGES, problem } from "./connect.js";

describe.each(FORGES)(
  "on $kind",
  ({ kind, connect, start, pullUrl, issueUrl, tokenVariable, repoVariable }) => {
    describe("pull requests", () => {
      test("a pull request comes with its body as stored", async () => {
        const { server, forge } = await connect();
        const headSha = "a".repeat(40);
        server.addPullRequest({
          number: 7,
          title: "Tax",
          body: "é\r\nb",
          labels: ["bug"],
          draft: true,
          headSha,
        });
        expect(await answer(forge.pullRequest(7))).toEqual({
          number: 7,
          url: pullUrl(7),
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
        const { server, forge } = await connect();
        server.addPullRequest({ body: null, author: null, head: "ivo:fix" });
        const expected = { body: "", author: undefined, fromFork: true };
        expect(await answer(forge.pullRequest(1))).toMatchObject(expected);
        expect(await answer(forge.openPullRequests())).toMatchObject([expected]);
      });

      test.each(["merged", "closed"] as const)(
        "a %s one says so, and is not the branch's open one",
        async (state) => {
          const { server, forge } = await connect();
          server.addPullRequest({ state });
          expect(await answer(forge.pullRequest(1))).toMatchObject({ state });
          expect(await answer(forge.openPullRequestFor("feature"))).toBeUndefined();
        },
      );

      test("a branch's pull request is not that of a fork's branch with the same name", async () => {
        const { server, forge } = await connect();
        server.addFork("ivo/shop");
        for (const head of ["fix/a#1", "ivo:fix/a#1", "other"]) server.addPullRequest({ head });
        expect(await answer(forge.openPullRequestFor("fix/a#1"))).toMatchObject({ number: 1 });
        expect(await answer(forge.openPullRequestFor("ivo:fix/a#1"))).toMatchObject({ number: 2 });
      });

      test("in a fork, a branch is one of origin and pull requests are upstream's", async () => {
        const server = await start();
        server.addFork("ivo/my-shop").branches.set("fix", "b".repeat(40));
        for (const head of ["ivo:fix", "fix"]) server.addPullRequest({ head });
        const forge = clientOf(server, {
          env: { [repoVariable]: undefined },
          originUrl: `${server.url}/ivo/my-shop.git`,
          upstreamUrl: `${server.url}/acme/shop.git`,
        });
        expect(await answer(forge.identity())).toMatchObject({ repo: "acme/shop", forkOwner: "ivo" });
        expect(await answer(forge.openPullRequestFor("fix"))).toMatchObject({ number: 1 });
        expect(await answer(forge.branchTip("fix"))).toBe("b".repeat(40));
      });

      test("every page of a list is read", async () => {
        const { server, forge } = await connect({ pageSize: 2 });
        for (const head of "abcde") server.addPullRequest({ head });
        expect((await answer(forge.openPullRequests())).map(({ number }) => number)).toEqual([5, 4, 3, 2, 1]);
        expect(server.requests).toHaveLength(3);
      });

      test("files include deletions and both names of a rename", async () => {
        const { server, forge } = await connect();
        server.addPullRequest({
          files: ["a", { path: "new", oldPath: "old" }, { path: "gone", removed: true }],
        });
        expect(await answer(forge.pullRequestFiles(1))).toEqual(["a", "old", "new", "gone"]);
      });

      test("a file list that the forge cut short is a failure, and one that just fits is not", async () => {
        const { server, forge } = await connect();
        for (const length of [3000, 3001])
          server.addPullRequest({ files: Array.from({ length }, (_, n) => `f${n}`) });
        expect(await answer(forge.pullRequestFiles(1))).toHaveLength(3000);
        expect(await problem(forge.pullRequestFiles(2))).toMatchObject({
          code: "forge-truncated",
          message: expect.stringMatching(/3000 of its (3001|3000\+)/),
        });
      });
    });

    describe("Issues", () => {
      test("a pull request's number names no Issue, nor does a deleted Issue's", async () => {
        const { server, forge } = await connect();
        server.addIssue({ title: "Refunds", labels: ["task"], state: "closed" });
        server.addPullRequest({ number: 2 });
        const expected = { number: 1, title: "Refunds", body: "", labels: ["task"], state: "closed" };
        expect(await answer(forge.issue(1))).toEqual({
          ...expected,
          url: issueUrl(1),
        });
        expect(await answer(forge.issue(2))).toBeUndefined();
        server.fail({ status: kind === "github" ? 410 : 404, times: 1 });
        expect(await answer(forge.issue(3))).toBeUndefined();
      });

      test("comments come oldest first, and say whether they were edited", async () => {
        const { server, forge } = await connect({ pageSize: 1 });
        server.addIssue();
        server.editComment(server.comment(1, "ivo", "first"), "changed");
        server.comment(1, null, "second");
        expect(await answer(forge.issueComments(1))).toMatchObject([
          { author: "ivo", body: "changed", edited: true },
          { author: undefined, body: "second", edited: false },
        ]);
      });

      test("a label's actor is whoever put it on last", async () => {
        const { server, forge } = await connect({ pageSize: 2 });
        server.addPullRequest();
        server.label(1, "marta", "vinaya/waiver:docs");
        server.comment(1, "ivo", "Why?");
        server.unlabel(1, "marta", "vinaya/waiver:docs");
        server.label(1, "ivo", "Vinaya/Waiver:Docs");
        server.label(1, null, "bug");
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
        const { server, forge } = await connect();
        server.setConfig(text, file);
        expect(await answer(forge.principals())).toEqual(logins);
      });

      test.each([
        "principals: [marta",
        "principals: { marta: true }",
        "principals: [[marta]]",
        "- marta",
        "marta",
      ])("%j is a failure, not an empty list", async (text) => {
        const { server, forge } = await connect();
        server.setConfig(text);
        expect((await problem(forge.principals())).message).toContain(
          "vinaya.config.yaml on the default branch",
        );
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
        const { server, forge } = await connect();
        expect(await Promise.all(questions(forge).map(answer))).toEqual([
          ...Array(4).fill(undefined),
          [],
          [],
        ]);
        expect(server.requests.filter(({ operation }) => operation === "repos/get")).toHaveLength(1);
      });

      test("a 404 in a repository that cannot be seen proves nothing", async () => {
        const forge = clientOf(await start({ private: true }), { env: { [tokenVariable]: undefined } });
        for (const denied of await Promise.all(questions(forge).map(problem))) {
          expect(denied).toMatchObject({
            code: "forge-denied",
            hint: expect.stringContaining("No token was sent"),
          });
        }
      });
    });

    test("each fact is fetched once, unless a fresh one is asked for", async () => {
      const { server, forge } = await connect({ defaultBranch: "trunk" });
      const pull = server.addPullRequest({ body: "old" });
      const askAll = () =>
        Promise.all([forge.pullRequest(1), forge.viewer(), forge.defaultBranch()].map(answer));
      await Promise.all([askAll(), askAll()]);
      pull.body = "new";
      expect(await askAll()).toMatchObject([{ body: "old" }, "marta", "trunk"]);
      expect(server.requests).toHaveLength(3);
      expect(await answer(forge.freshPullRequest(1))).toMatchObject({ body: "new" });
    });
  },
);
