import { expect, test } from "vitest";
import { readPage } from "../docs/pages.js";
import { startGitHub } from "../support/github/index.js";
import { tempRepo } from "../support/repo.js";

/** A team with its hooks on and `config` on the default branch, and a CI machine. */
async function team(config) {
  const repo = await tempRepo({ branch: "main", config, files: { "packages/money/refund.ts": "" } });
  const github = await startGitHub({ origin: repo.path("../origin.git") });
  Object.assign(repo.env, github.env, { VINAYA_AUDIT_POLL_MS: "1" });
  const does = async (script) => {
    const result = await repo.sh(script);
    expect(result.exitCode, result.all).toBe(0);
    return result.all;
  };
  await does(
    "vinaya init --yes; git add -A; git commit -qnm Vinaya; git push -q --no-verify; git clone -q ../origin.git ../ci",
  );
  const runner = repo.at(repo.path("../ci"));

  /** Runs on GitHub's trial merge, and gives the codes of all findings. */
  async function ci(number, branch, ...args) {
    await runner.sh(
      `git fetch -q; git switch -q --detach origin/main; git merge -q --no-ff -m Merge origin/${branch}`,
    );
    const env = {
      GITHUB_ACTIONS: "true",
      GITHUB_REF: `refs/pull/${number}/merge`,
      PR_NUMBER: `${number}`,
      BRANCH: branch,
    };
    const { exitCode, checks } = await runner.check(...args, { env });
    return { exitCode, codes: checks.flatMap(({ errors }) => errors.map(({ code }) => code)) };
  }
  return { repo, github, runner, does, ci };
}

const CLEAN = { exitCode: 0, codes: [] };

test("a task goes from its Issue to the audit of its merge", async () => {
  const [issue, brief] = ["## Surface\n", "**Tier:**"].map(readPage("docs/tasks.md").block);
  const { repo, github, runner, does, ci } = await team({
    principals: ["marta", "ines"],
    pr: { freezeBody: true },
  });
  const body = "Closes #58\n\n## Test Plan\n- [ ] **[principal]** Refund an order on staging\n";
  repo.write({ "../issue.md": issue, "../brief.md": brief, "../body.md": body });
  github.addIssue({ number: 57 });
  const branch = "task/issue-58";

  await does(
    "vinaya issue create -t 'Fix(api): cap refunds' -F ../issue.md; vinaya issue brief 58 -F ../brief.md",
  );
  await does(
    `git switch -qc ${branch}; echo 'export {};' >packages/money/refund.ts; git commit -qam 'Cap refunds'`,
  );
  expect((await repo.sh("git push -q origin HEAD:task/issue-85")).all).toContain("branch-topology");
  await does("git push -qu origin HEAD; vinaya pr create -t 'Cap refunds' -F ../body.md");
  const [pull] = github.pullRequests;
  const gate = () => ci(pull.number, branch, "--all", "--diff-only");
  const ownJobs = () => ci(pull.number, branch, "principal-test-plan-wait", "review-gate");
  expect((await gate()).exitCode).toBe(0);

  await does(
    "vinaya pr report --push; echo x >stray.txt; git add stray.txt; git commit -qm Stray; git push -q",
  );
  const strayed = await gate();
  expect(strayed.exitCode).toBe(1);
  expect(strayed.codes.join()).toMatch(/surface.*evidence/);
  await does(
    "git rm -q stray.txt; git commit -qm 'Stay on the surface'; git push -q; vinaya pr report --push",
  );
  expect((await ownJobs()).codes).toHaveLength(3);

  const head = await repo.git("rev-parse", "HEAD");
  pull.body = pull.body.replace("[ ]", "[x]").replaceAll("\n", "\r\n");
  github.comment(pull.number, "ines", `VERDICT: APPROVE\n\nJudged head: ${head}`);
  github.comment(pull.number, "olaf", `VERDICT: PASS\n\nJudged head: ${head}`);
  expect((await ownJobs()).codes).toHaveLength(1);
  github.comment(pull.number, "marta", `VERDICT: PASS\n\nJudged head: ${head}`);
  expect([await ownJobs(), await gate()]).toEqual([CLEAN, CLEAN]);

  await runner.git("push", "-q", "origin", "HEAD:main");
  Object.assign(pull, { state: "merged", headSha: head, endedAt: new Date().toISOString() });
  github.linkCommit(await runner.git("rev-parse", "HEAD"), pull.number, { fromAsk: 2 });
  const writes = github.writes.length;
  const audit = await runner.vinaya("audit", "--json");
  expect([audit.exitCode, JSON.parse(audit.stdout).data]).toMatchObject([
    0,
    {
      directMainPush: { verdict: "legitimate", mergedPrNumber: pull.number },
      deadBranchAudit: { scanned: 1, findings: [] },
      docDrift: { findings: [] },
    },
  ]);
  expect(github.writes).toHaveLength(writes);

  await does("echo '// Late.' >>packages/money/refund.ts; git commit -qam Late");
  const late = await repo.sh("git push -q");
  expect([late.exitCode, late.all]).toEqual([1, expect.stringContaining("dead-branch-push")]);
});

test("a team with no tasks and no briefs hears nothing on an ordinary pull request", async () => {
  const { github, does, ci } = await team(undefined);
  github.addIssue({ number: 7 });
  const said = await does(
    "git switch -qc fix/typo; echo '# The shop' >README.md; git commit -qam 'Fix a typo'; git push -q origin HEAD",
  );
  expect(said.split("\n")).toEqual([
    expect.stringMatching(/^vinaya: ok; 11 passed \(/),
    expect.stringMatching(/^vinaya: ok; \d+ passed \(/),
  ]);
  expect(github.requests).toHaveLength(1);
  const url = await does("vinaya pr create -t 'Fix a typo' -b 'Fixes #7, in 2 places.'");
  expect(url).toMatch(/pull\/8$/);
  expect(await ci(8, "fix/typo", "--all", "--diff-only")).toEqual(CLEAN);
  expect(github.comments).toEqual([]);
});
