import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { leaveGrant } from "../../apps/cli/src/discipline/grants.js";
import { bypasses, disciplinedRepo, LONG, unhooked, WIP } from "./fixture.js";

const grant = (repo, name, subjects) => leaveGrant({ gitDir: repo.path(".git") } as never, name, subjects);

test("a grant lets its own commits through once, while it is fresh", async () => {
  const repo = await disciplinedRepo();
  const commit = () => unhooked(repo, 'git commit -q --allow-empty -m "$WIP"; git rev-parse HEAD', { WIP });
  const [first, second] = [await commit(), await commit()];
  const push = (...refs) => repo.run("git", "push", "origin", ...refs);

  grant(repo, "allow-wip-push", [first]);
  repo.write({
    ".git/vinaya/grants/allow-wip-push-old.json": { schema: 1, subjects: [second], at: Date.now() - 601_000 },
    ".git/vinaya/grants/allow-wip-push-torn.json": '{"schema":1,"subj',
  });
  expect((await push("HEAD")).exitCode).toBe(1);

  grant(repo, "allow-wip-push", [second]);
  const granted = await push("HEAD", "HEAD:refs/heads/copy");
  expect(granted.exitCode, granted.all).toBe(0);
  expect(readdirSync(repo.path(".git/vinaya/grants"))).toEqual([]);
  expect((await push("HEAD:refs/heads/third")).stderr).toContain("wip-push");
  expect(bypasses(repo)).toMatchObject([
    { reason: "wip-push", mechanism: "comment", shas: [first] },
    { reason: "wip-push", mechanism: "comment", shas: [second] },
  ]);
});

test("a grant for a file with markers lasts from pre-commit to commit-msg", async () => {
  const config = { packs: { "commit-discipline": true, hygiene: true } };
  const repo = await disciplinedRepo({ config, preCommit: true });
  await repo.stage({ "a b.js": "<<<<<<< ours\n" });
  grant(repo, "allow-conflict-markers", ["other.js"]);
  expect((await repo.run("git", "commit", "-m", "Keep a marker")).exitCode).toBe(1);
  grant(repo, "allow-conflict-markers", ["a b.js"]);
  await repo.git("commit", "-m", "Keep a marker");
  expect(readdirSync(repo.path(".git/vinaya/grants"))).toHaveLength(1);
  expect(bypasses(repo)).toMatchObject([{ reason: "conflict-markers", mechanism: "comment" }]);
});

test("an escape is logged once for its commit, however often it is seen", async () => {
  const repo = await disciplinedRepo();
  await repo.stage({ "a.txt": LONG });
  await repo.git("commit", "-m", "Keep a and b.\n\nDiscipline: skip due to rebase");
  const old = await unhooked(repo, 'git commit -q --allow-empty -m "$TEXT"; git rev-parse HEAD', {
    TEXT: "Keep c.\n\nDiscipline: skip",
  });
  await repo.git("push", "origin", "HEAD");
  await repo.check("commit-subject", "commit-body", "--stage", "ci");
  expect(bypasses(repo)).toMatchObject([
    { reason: "discipline-skip", mechanism: "trailer", meta: { stage: "commit-msg" } },
    { reason: "discipline-skip", shas: [old], meta: { stage: "pre-push" } },
  ]);
});
