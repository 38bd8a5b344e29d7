import { describe, expect, test } from "vitest";
import { tempRepo } from "../support/repo.js";
import { FALSE_BODY, featureBranch, pr, URL_OF_FIRST } from "./pull-requests.js";

const BLOCK = /<!-- VINAYA:EVIDENCE:START -->.*<!-- VINAYA:EVIDENCE:END -->/s;

describe("the block", () => {
  test("it gives the head, git's own numstat and each check's status", async () => {
    const { repo } = await featureBranch();
    await repo.git("mv", "README.md", "READ.md");
    const head = await repo.commit({ "logo.png": new Uint8Array([0, 1]), "é.txt": "a\nb\n" });
    const numstat = await repo.git("diff", "--numstat", "origin/main...HEAD");
    await repo.sh("git config diff.renames false; git config core.quotePath false");
    const { exitCode, stdout } = await repo.vinaya("pr", "report");
    expect(exitCode).toBe(0);
    expect(stdout.split("\n```\n")).toEqual([
      `<!-- VINAYA:EVIDENCE:START -->\nHead: ${head}\nSummary: 4 files changed, 3 insertions(+), 1 deletion(-), 1 binary\n`,
      numstat,
      "",
      expect.stringMatching(/^brief-shape: pass\n.*exec-bits: pass\n/s),
      "<!-- VINAYA:EVIDENCE:END -->",
    ]);
  });

  test("an empty change still has every clause", async () => {
    const { data } = await pr(await tempRepo(), "report");
    expect(data.evidence.block).toContain("Summary: 0 files changed, 0 insertions(+), 0 deletions(-)\n");
  });

  test("--write appends it, then replaces it, and judges the file as the body", async () => {
    const { repo } = await featureBranch();
    repo.write({ "../body.md": FALSE_BODY });
    expect(await pr(repo, "report", "--write", "../body.md")).toMatchObject({
      exitCode: 1,
      data: { written: true },
    });
    expect(repo.read("../body.md")).toContain("pr-premise-reassert: fail");
    await repo.commit({ "tax.js": "rate = 7\n" });
    const { exitCode, data } = await pr(repo, "report", "--write", "../body.md");
    expect([exitCode, repo.read("../body.md")]).toEqual([0, `${FALSE_BODY}\n${data.evidence.block}\n`]);
  });

  test("with no base, or a refused config, there is none", async () => {
    const repo = await tempRepo({ origin: false });
    await repo.git("branch", "-D", "main");
    expect(await pr(repo, "report", "--write", "body.md")).toMatchObject({
      exitCode: 2,
      code: "base-missing",
    });
    repo.write({ "vinaya.config.yaml": "chekcs: {}\n" });
    expect((await pr(repo, "report", "--write", "body.md")).exitCode).toBe(2);
    expect(repo.exists("body.md")).toBe(false);
  });
});

describe("--push", () => {
  test("it changes no other byte, and does not write the same body twice", async () => {
    const { repo, github } = await featureBranch();
    const [above, below] = ["\uFEFFText  \r\n\r\n", "\r\n\r\n## Memory\r\n\tkept 🙂 "];
    const pull = github.addPullRequest({ body: above + below.trimStart() });
    for (const more of ["a.txt", "b.txt"]) {
      const head = await repo.commit({ [more]: "1\n" });
      await repo.git("push", "-q");
      expect(await repo.vinaya("pr", "report", "--push")).toMatchObject({
        exitCode: 0,
        stdout: URL_OF_FIRST,
      });
      expect(pull.body.split(BLOCK)).toEqual([above, below]);
      expect(pull.body).toContain(`Head: ${head}\r\n`);
    }
    expect(await pr(repo, "report", "--push", "1")).toMatchObject({ exitCode: 0, data: { written: false } });
    expect(github.writes.map(({ body }) => Object.keys(body))).toEqual([["body"], ["body"]]);
  });

  test("a failed check is recorded and makes the exit 1", async () => {
    const { repo, github } = await featureBranch({ config: { checks: { "shop/test": { run: "false" } } } });
    const pull = github.addPullRequest();
    expect(await pr(repo, "report", "--push")).toMatchObject({
      exitCode: 1,
      data: { written: true },
      stderr: expect.stringContaining("records the failure"),
    });
    expect(pull.body).toContain("shop/test: fail");
  });

  test("a note on both runs is said once, and the config's standing warnings not at all", async () => {
    const packs = { "work-session": true, "commit-discipline": true };
    const { repo, github } = await featureBranch({ config: { packs } });
    github.addPullRequest();
    const { stderr } = await repo.vinaya("pr", "report", "--push");
    expect(stderr.match(/not installed|pack-overlap/g)).toEqual(["not installed"]);
  });

  test("a body that fails its checks is not written, nor is any under --validate-only", async () => {
    const { repo, github } = await featureBranch();
    const pull = github.addPullRequest({ body: FALSE_BODY });
    expect(await pr(repo, "report", "--push")).toMatchObject({
      exitCode: 1,
      flagged: ["pr-premise-reassert"],
    });
    pull.body = "Fine";
    expect((await pr(repo, "report", "--push", "--validate-only")).exitCode).toBe(0);
    pull.body = "x".repeat(65_500);
    expect(await pr(repo, "report", "--push")).toMatchObject({ exitCode: 1, code: "body-too-long" });
    expect(github.writes).toEqual([]);
  });

  test("HEAD must be the pull request's head", async () => {
    const { repo, github } = await featureBranch();
    github.addPullRequest();
    await repo.commit();
    expect(await pr(repo, "report", "--push")).toMatchObject({ exitCode: 1, code: "branch-stale" });
    await repo.git("switch", "-q", "main");
    expect(await pr(repo, "report", "--push", "1")).toMatchObject({ exitCode: 1, code: "branch-stale" });
    expect(github.writes).toEqual([]);
  });

  test("an edit that someone makes while the checks run is never overwritten", async () => {
    const { repo, github } = await featureBranch();
    const pull = github.addPullRequest({ body: "First" });
    const editBeforeNextRead = (body) =>
      github.meanwhile({ on: "pulls/get", times: 1 }, () => Object.assign(pull, { body }));
    editBeforeNextRead("Second");
    expect((await pr(repo, "report", "--push")).exitCode).toBe(0);
    expect(pull.body).toMatch(/^Second\n\n<!--/);
    editBeforeNextRead("Third");
    editBeforeNextRead("Fourth");
    expect(await pr(repo, "report", "--push")).toMatchObject({ exitCode: 1, code: "pr-changed" });
    expect(pull.body).toBe("Fourth");
  });
});
