import { expect, test } from "vitest";
import { startGitLab } from "../support/gitlab/index.js";
import { tempRepo } from "../support/repo.js";
import { audit, commitOn, day, originOf } from "./fixture.js";

test("all three audits report on GitLab, once, and set off no quick action", async () => {
  const repo = await tempRepo({ branch: "main", files: { ".vinaya/doc-owners": "/close a.md\n" } });
  const gitlab = await startGitLab({ origin: originOf(repo) });
  Object.assign(repo.env, gitlab.env, { VINAYA_AUDIT_POLL_MS: "0" });
  await commitOn(repo, 2);
  await repo.git("push", "-q", "origin", "HEAD:refs/heads/task/issue-7");
  await repo.commit({}, "/close");
  const request = gitlab.addPullRequest({ head: "task/issue-7", state: "merged", endedAt: day(1) });

  const { stderr: _, ...first } = await audit(repo);
  expect(first).toMatchObject({
    exitCode: 1,
    directMainPush: { verdict: "direct-push" },
    deadBranchAudit: { scanned: 1, findings: [{ prNumber: 1, prState: "merged" }] },
    docDrift: { findings: [{ kind: "dangling" }, { kind: "unused" }] },
  });
  expect(JSON.stringify(first)).not.toContain("problems");
  expect([...gitlab.issues, request].map(({ labels }) => labels)).toEqual([
    ["vinaya/direct-main-push"],
    ["vinaya/doc-drift"],
    ["vinaya/dead-branch-push"],
  ]);
  expect(gitlab.comments).toMatchObject([{ on: "pull", body: expect.stringContaining("task/issue-7") }]);

  Object.assign(gitlab.issues[0], { state: "closed", labels: [] });
  const writes = gitlab.writes.length;
  expect(await audit(repo)).toMatchObject(first);
  expect(gitlab.writes).toHaveLength(writes);

  gitlab.linkCommit(await repo.commit({ ".vinaya/doc-owners": "" }), request.number, { fromAsk: 2 });
  expect(await audit(repo)).toMatchObject({ exitCode: 0, directMainPush: { verdict: "legitimate" } });
  expect([gitlab.issues[1].state, gitlab.obeyed]).toEqual(["closed", []]);
});
