import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { emptyRepo, tempRepo } from "../support/repo.js";

const MESSAGE = `feat(cart): keep the basket overnight

Changes:
- The basket is stored.

Impact:
- Shoppers find it again.

Verification:
- \`test -e "app/cart.ts"\`: passed
- \`false\`: passed
- \`false\`: failed with exit 1
- \`npm test\`: passed
- By eye: ok

Residual limits:
- Guests lose theirs.

---

Boundary: storage comes before its page
`;

async function summary(repo, ...args) {
  const { exitCode, stdout } = await repo.vinaya("commit", "summary", "--json", ...args);
  const { data } = JSON.parse(stdout);
  return { ...data, exitCode, codes: (data.findings ?? [data.error]).map(({ code }) => code) };
}

describe("vinaya commit summary", () => {
  test("tells what each commit does, what backs it and where it is", async () => {
    const repo = await tempRepo();
    await repo.stage({ "app/cart.ts": "", "app/store.ts": "1", NOTES: "2" });
    await repo.vinaya("test", "--", "test", "-e", "app/cart.ts");
    await repo.vinaya("test", "false");
    const first = await repo.commit({}, MESSAGE);
    await repo.git("push", "-q", "origin", "feature");
    await repo.commit({ "web/page.ts": "" }, "Add the \x1B[2Jpage");
    await repo.stage({ staged: "" });
    repo.write({ NOTES: "edited", "new/a": "", "new/b": "" });
    const index = readFileSync(repo.path(".git/index"));

    const one = await summary(repo, "HEAD~1");
    expect(one).toMatchObject({ exitCode: 0, pushed: true, invokedFrom: null });
    expect(one.checkout).toEqual({
      path: repo.dir,
      url: `file://${repo.dir}`,
      branch: "feature",
      staged: 1,
      unstaged: 1,
      untracked: 2,
    });
    expect(one.commits).toMatchObject([{ sha: first, scope: "cart", changes: ["The basket is stored."] }]);
    expect(one.commits[0].verification.map(({ evidence }) => evidence)).toEqual([
      "recorded",
      "stated",
      "recorded",
      "stated",
      "stated",
    ]);

    const { stdout } = await repo.vinaya("commit", "summary", "main..HEAD");
    expect(stdout).toContain("Remote: 1 of 2 commits on a remote-tracking ref");
    expect(stdout).toContain("Affected surfaces: scope cart; the root (1 file), app/ (2 files)");
    expect(stdout).toContain("Boundary: storage comes before its page");
    expect(stdout).toMatch(/ Add the page\n {2}Behavior: not stated\n.*Boundary: not stated$/s);
    expect(readFileSync(repo.path(".git/index"))).toEqual(index);

    for (const range of ["nowhere", "HEAD..main", "HEAD^{tree}", "README.md", "main..nowhere"]) {
      expect(await summary(repo, range), range).toMatchObject({ exitCode: 2, codes: ["bad-range"] });
    }
  });

  test("refuses work that is left over or not delivered, until the hint is followed", async () => {
    const repo = await tempRepo({ branch: "main" });
    await repo.sh("git clone -q . ../clone; git worktree add -qb side ../side");
    const side = repo.at(join(repo.sandbox, "side"));
    await side.commit({ "app/a": "" });
    repo.write({ "docs/left.md": "" });
    side.write({ "app/b": "", apple: "" });

    const both = await summary(
      side,
      "--invoked-from",
      "../repo",
      "--owned",
      "app",
      "--owned",
      "docs/left.md",
    );
    expect(both).toMatchObject({
      exitCode: 1,
      codes: ["residue", "residue", "not-delivered"],
      pushed: false,
    });
    expect(both.invokedFrom).toMatchObject({ path: repo.dir, branch: "main" });
    expect(both.findings[0].message).toMatch(/: app\/b\.$/);

    const apart = await summary(side, "--invoked-from", "../clone");
    expect((await side.sh(/git -C .*/.exec(apart.findings[0].hint)?.[0])).exitCode).toBe(0);
    expect((await summary(side, "--invoked-from", "../clone", "--owned", "app/a")).exitCode).toBe(0);
    expect((await summary(side, "--invoked-from", "../home")).codes).toEqual(["not-a-repository"]);
    expect((await summary(side, "--owned", "../x")).codes).toEqual(["bad-path"]);
  });

  test("takes a first commit with CRLF line ends, on a detached HEAD", async () => {
    const repo = await emptyRepo();
    expect((await summary(repo)).codes).toEqual(["bad-range"]);
    await repo.stage({ "app/a": "" });
    await repo.git("commit", "-q", "--cleanup=verbatim", "-m", MESSAGE.replaceAll("\n", "\r\n"));
    await repo.git("switch", "-q", "--detach");
    expect(await summary(repo)).toMatchObject({
      checkout: { branch: null },
      commits: [{ residualLimits: ["Guests lose theirs."], folders: [{ name: "app", files: 1 }] }],
    });
  });
});
