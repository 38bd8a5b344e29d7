import { describe, expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { featureBranch, follow, pr, TRUE_BODY } from "./pull-requests.js";

const OWNED = { ".vinaya/doc-owners": "tax.js README.md\n" };

/** `child` sits on `feature`, which changed a file and not its doc. */
async function stacked(config = undefined) {
  const { repo, github } = await featureBranch({ files: OWNED, config });
  await repo.git("switch", "-qc", "child");
  await repo.commit({ "other.js": "1\n" });
  await repo.git("push", "-q", "origin", "child");
  return { repo, github, create: (...args) => pr(repo, "create", "-t", "Child", "-b", "Text", ...args) };
}

describe("the base", () => {
  test("--base is the remote's branch, though a local one of that name holds the work", async () => {
    const { repo, github, create } = await stacked();
    await repo.git("branch", "-f", "main", "child");
    expect((await create("--base", "main")).flagged).toContain("doc-coverage");
    expect((await create("--base", "origin/feature")).exitCode).toBe(0);
    expect(github.pullRequests).toMatchObject([{ base: "feature" }]);
  });

  test("a stacked branch goes into its parent", async () => {
    const { repo, github, create } = await stacked();
    await repo.git("config", "branch.child.vinayaBase", "feature");
    expect((await create()).exitCode).toBe(0);
    expect(github.pullRequests).toMatchObject([{ base: "feature" }]);
  });

  test("otherwise it goes into the nearest base branch", async () => {
    const { github, create } = await stacked({ baseBranches: ["main", "feature"] });
    expect((await create()).exitCode).toBe(0);
    expect(github.pullRequests).toMatchObject([{ base: "feature" }]);
  });

  test("when the clone knows no base, the forge's default branch is taken", async () => {
    const { repo, github } = await featureBranch({ defaultBranch: "trunk" });
    await repo.sh("git remote set-head origin -d; git branch -qD main; git branch -qrD origin/main");
    github.setBranch("trunk", "a".repeat(40));
    expect((await pr(repo, "create", "-t", "Tax", "-b", "Text")).exitCode).toBe(0);
    expect(github.pullRequests).toMatchObject([{ base: "trunk" }]);
  });

  test("an edit is judged against the pull request's own base, which must be fetched", async () => {
    const { repo, github } = await stacked();
    const pull = github.addPullRequest({ head: "child", base: "feature" });
    await repo.git("branch", "-rD", "origin/feature");
    const unfetched = await pr(repo, "edit", "-b", "New");
    expect(unfetched).toMatchObject({ exitCode: 2, code: "base-unknown" });
    await follow(repo, unfetched.data.error.hint);
    expect((await pr(repo, "edit", "-b", "New")).exitCode).toBe(0);
    expect((await pr(repo, "edit", "--base", "main")).flagged).toContain("doc-coverage");
    expect(pull).toMatchObject({ body: "New", base: "feature" });
  });
});

describe("a fork", () => {
  async function forked() {
    const { repo } = await featureBranch();
    await repo.sh(`git init -q --bare ../upstream.git; git remote add upstream ../upstream.git
      git push -q upstream main main:release`);
    const github = await startGitHub({ origin: repo.path("../upstream.git") });
    github.addFork("marta/my-shop", repo.path("../origin.git"));
    await repo.git("remote", "set-url", "origin", `${github.url}/marta/my-shop.git`);
    await repo.git("remote", "set-url", "upstream", `${github.url}/acme/shop.git`);
    Object.assign(repo.env, github.env, { GITHUB_REPOSITORY: undefined });
    return { repo, github };
  }

  test("the pull request goes from origin into upstream, and is found there again", async () => {
    const { repo, github } = await forked();
    expect((await pr(repo, "create", "-t", "Tax", "-b", TRUE_BODY, "-B", "release")).exitCode).toBe(0);
    expect((await pr(repo, "edit", "-t", "Higher tax")).exitCode).toBe(0);
    expect(github.writes.map(({ path }) => path)).toEqual([
      "/repos/acme/shop/pulls",
      "/repos/acme/shop/pulls/1",
    ]);
    expect(github.pullRequests).toMatchObject([
      { head: "marta:feature", base: "release", title: "Higher tax" },
    ]);
  });

  test("gh's choice of origin as the default repository is honoured", async () => {
    const { repo, github } = await forked();
    await repo.git("config", "remote.origin.gh-resolved", "base");
    await pr(repo, "create", "-t", "Tax", "-b", TRUE_BODY);
    expect(github.writes).toMatchObject([{ path: "/repos/marta/my-shop/pulls", body: { head: "feature" } }]);
  });
});
