import { expect, test } from "vitest";
import { audit, codesOf, commitOn, day, onGitHub, originOf, shallowClone } from "./fixture.js";

const LABEL = "vinaya/dead-branch-push";
const ODD = "task/@everyone/```<b>#1";

const push = (repo, ...branches) =>
  repo.git("push", "-q", "origin", ...branches.map((name) => `HEAD:refs/heads/${name}`));

test("a task branch with a commit after its pull request ended gets a label and one comment", async () => {
  const { repo, github } = await onGitHub();
  await commitOn(repo, 2);
  const spared = [
    "task/later",
    "task/same-time",
    "task/reopened",
    "task/no-pr",
    "task/deleted",
    "tasks/other",
  ];
  await push(repo, "task/merged", ODD, ...spared);
  await repo.git("--git-dir", originOf(repo), "branch", "-D", "task/deleted");
  const ended = (head, days, state = "merged") => github.addPullRequest({ head, state, endedAt: day(days) });
  const merged = ended("task/merged", 1);
  const closed = ended(ODD, 0, "closed");
  ended("task/later", 3);
  ended("task/same-time", 2);
  for (const head of ["task/reopened", "task/deleted", "tasks/other"]) ended(head, 1);
  github.addPullRequest({ head: "task/reopened" });
  const quote = { ...github.comment(merged.number, "ann", `<!-- ${LABEL} -->\nWhat is this?`) };

  const dry = await audit(repo, "dead-branches", "--dry-run");
  expect(dry.deadBranchAudit).toEqual({
    scanned: 7,
    findings: [
      { branch: ODD, prNumber: 2, prState: "closed", resolvedAt: day(0), latestCommitAt: day(2) },
      { branch: "task/merged", prNumber: 1, prState: "merged", resolvedAt: day(1), latestCommitAt: day(2) },
    ],
  });
  expect(github.writes).toEqual([]);

  expect((await audit(repo, "dead-branches")).exitCode).toBe(0);
  expect(github.pullRequests.filter(({ labels }) => labels.includes(LABEL))).toEqual([merged, closed]);
  expect(github.commentsOn(closed.number)[0].body).toContain(`\n\`\`\`\`text\n- branch: ${ODD}\n`);
  const writes = github.writes.length;
  await audit(repo, "dead-branches");
  expect(github.writes).toHaveLength(writes);

  const tip = await commitOn(repo, 5);
  await push(repo, "task/merged");
  merged.labels = [];
  await audit(repo, "dead-branches");
  expect(github.commentsOn(merged.number)).toMatchObject([quote, { body: expect.stringContaining(tip) }]);
  expect(merged.labels).toEqual([LABEL]);
});

test("a failing forge or a partial clone gives a notice, and exit 0", async () => {
  const { repo, github } = await onGitHub();
  await push(repo, "task/a", "task/b");
  github.addPullRequest({ head: "task/a", state: "merged" });
  github.fail({ status: 500 });
  const down = await repo.vinaya("audit", "dead-branches", { env: { GITHUB_ACTIONS: "true" } });
  expect(down.exitCode).toBe(0);
  expect(down.stdout).toContain("2 more could not be looked up");
  expect(down.stdout.match(/^::warning title=dead-branches::.*answered 500/gm)).toHaveLength(1);
  expect(repo.events()).toMatchObject([{ outcome: "incomplete", payload: { codes: ["forge-unreachable"] } }]);

  github.heal();
  github.fail({ on: "issues/create-label", status: 403 });
  const denied = await audit(repo, "dead-branches");
  expect([denied.exitCode, codesOf(denied.deadBranchAudit), github.comments.length]).toEqual([
    0,
    ["forge-denied"],
    1,
  ]);

  const shallow = await shallowClone(repo);
  const { deadBranchAudit: partial } = await audit(shallow, "dead-branches", "--dry-run");
  expect([partial.scanned, codesOf(partial)]).toEqual([0, ["audit-branches-missing"]]);
  await shallow.sh(partial.problems[0].hint.replace(/.*run: /, ""));
  const { deadBranchAudit: whole } = await audit(shallow, "dead-branches", "--dry-run");
  expect([whole.scanned, whole.problems]).toEqual([2, undefined]);
});
