import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { editFile } from "../../apps/cli/src/git/editor.js";
import { openRepo } from "../../apps/cli/src/git/repo.js";
import { tempRepo } from "../support/repo.js";
import { featureBranch, follow, pr } from "./pull-requests.js";

describe("the draft", () => {
  test("--add appends a line once, to this branch's draft alone, outside the work tree", async () => {
    const repo = await tempRepo({ branch: "fix/tax" });
    await repo.vinaya("pr", "draft", "--add", "One", "--add", "- two");
    await repo.vinaya("pr", "draft", "--add", "One");
    expect((await repo.vinaya("pr", "draft")).stdout).toBe("One\n- two");
    expect((await pr(repo, "draft", "--head", "main")).data.body).toBe("");
    expect(await repo.git("status", "--porcelain")).toBe("");
  });

  test("--add keeps the draft's line ends, and starts a line of its own", async () => {
    const repo = await tempRepo();
    writeFileSync((await pr(repo, "draft", "--add", "Zero")).data.path, "\uFEFFOne\r\nTwo");
    const { data } = await pr(repo, "draft", "--add", "One", "--add", "Three");
    expect(readFileSync(data.path, "utf8")).toBe("\uFEFFOne\r\nTwo\r\nThree\r\n");
  });

  test("follows its branch through a rename and a rebase, and ends with it", async () => {
    const repo = await tempRepo({ files: { ".vinaya/doc-owners": "src/ README.md\n" } });
    await repo.commit({ "src/a.js": "a();\n" });
    await repo.vinaya("pr", "draft", "--add", "Doc-unchanged: README.md - still true");
    await repo.sh("git branch -m renamed; git rebase -q --exec false main || true");
    expect((await repo.check("doc-coverage", "--skip-full")).codes).toEqual(["doc-declared-unchanged"]);
    expect((await pr(repo, "draft")).data.branch).toBe("renamed");
    await repo.sh(
      "git rebase --abort; git switch -q --detach; git branch -qD renamed; git switch -qc renamed",
    );
    expect((await repo.check("doc-coverage")).codes).toEqual(["doc-not-updated"]);
  });

  test("several lines at once, or no branch, exit 2", async () => {
    const repo = await tempRepo();
    expect(await pr(repo, "draft", "--add", "One\nTwo")).toMatchObject({ exitCode: 2, code: "usage" });
    await repo.git("switch", "-q", "--detach");
    expect(await pr(repo, "draft")).toMatchObject({ exitCode: 2, code: "usage" });
  });

  test("git's editor gets the path as one word, and its failure is reported", async () => {
    const repo = await tempRepo();
    const edit = async (editor) => {
      await repo.git("config", "core.editor", editor);
      return editFile((await openRepo(repo.dir, repo.env)).value, repo.path("a $b.md"));
    };
    expect((await edit("echo 'Typed text' >")).ok).toBe(true);
    expect(repo.read("a $b.md")).toBe("Typed text\n");
    expect(await edit("false")).toMatchObject({ problem: { code: "editor-failed" } });
  });

  test("a line added on a check's advice becomes the body, and is never merged into a given one", async () => {
    const { repo, github } = await featureBranch({ files: { ".vinaya/doc-owners": "tax.js README.md\n" } });
    await follow(repo, (await repo.check("doc-coverage")).errors[0].agent_recovery_prompt);
    expect((await pr(repo, "create", "-t", "Tax", "-b", "My own")).exitCode).toBe(1);
    expect((await pr(repo, "create", "-t", "Tax")).exitCode).toBe(0);
    expect(github.pullRequests).toMatchObject([
      { body: expect.stringMatching(/^Doc-unchanged: README.md .*\n$/) },
    ]);
  });
});

describe("--fill", () => {
  test("one commit gives its subject and its text, then the draft", async () => {
    const { repo, github } = await featureBranch();
    await pr(repo, "draft", "--add", "Tier: 0");
    await pr(repo, "create", "--fill");
    expect(github.pullRequests).toMatchObject([
      { title: "Raise the rate", body: "The law changed.\n\nTier: 0\n" },
    ]);
  });

  test("several give the branch's name and their subjects", async () => {
    const { repo, github } = await featureBranch();
    await repo.commit({}, "Round it");
    await repo.sh("git switch -qc new-tax; git push -q origin HEAD");
    await pr(repo, "create", "--fill");
    expect(github.pullRequests).toMatchObject([{ title: "new tax", body: "- Raise the rate\n- Round it" }]);
  });

  test("a given body wins", async () => {
    const { repo, github } = await featureBranch();
    await pr(repo, "create", "--fill", "--body", "");
    expect(github.pullRequests).toMatchObject([{ title: "Raise the rate", body: "" }]);
  });

  test("with no commit of the branch's own it exits 2", async () => {
    expect(await pr(await tempRepo(), "create", "--fill")).toMatchObject({ exitCode: 2, code: "usage" });
  });
});
