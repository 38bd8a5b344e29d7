import { expect, test } from "vitest";
import { disciplinedRepo, json, LONG, unhooked, WIP } from "./fixture.js";

test("a refused message from the editor is taken up again by the options in the note", async () => {
  const repo = await disciplinedRepo();
  await repo.stage({ "src/cart.js": LONG });
  const [draft, proof] = WIP.split(/(?=Red-then-green)/);
  const refused = await repo.sh("cd src; git commit -v", {
    env: {
      DRAFT: draft,
      GIT_EDITOR: `f() { { printf %s "$DRAFT"; cat "$1"; } > "$1.new"; mv "$1.new" "$1"; }; f`,
    },
  });
  expect(refused.exitCode).toBe(1);
  // The skeleton keeps the author's token, and asks for no more than that needs.
  expect(refused.all).toMatch(/ Slice: wip\n +Red-then-green: n\/a \(<.*>\)\nvinaya: refused/);

  const options = /your next git commit: (.*)/.exec(refused.all)?.[1];
  const mended = await repo.sh(`cd src; git commit -v ${options}`, {
    env: {
      PROOF: proof.trim(),
      GIT_EDITOR: `f() { awk '1; /^Slice: wip/ { print ENVIRON["PROOF"] }' "$1" > "$1.new"; mv "$1.new" "$1"; }; f`,
    },
  });
  expect(mended.exitCode, mended.all).toBe(0);
  expect(mended.all).not.toContain("--edit");
  expect((await repo.git("log", "-1", "--format=%B")).trim()).toBe(WIP.trim());

  const given = await repo.run("git", "commit", "--allow-empty", "-m", "Keep it.");
  expect([given.exitCode, given.all.includes("--edit")]).toEqual([1, false]);

  await repo.stage({ "a.js": "<<<<<<< a\n=======\n>>>>>>> b\n" });
  await unhooked(repo, "git commit -qm 'Keep a conflict'");
  expect((await json(repo, "audit", "commits")).commits.counts["conflict-markers"]).toBe(1);
});
