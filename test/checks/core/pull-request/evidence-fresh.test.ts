import { expect, test } from "vitest";
import { featureBranch, follow, pr } from "../../../e2e/pull-requests.js";
import { expectQuietPass, expectRefusal, shallowClone } from "../../../support/judging.js";
import { hintOf, onActions, taskBranch } from "./support.js";

const judge = (repo, env = {}) => repo.check("evidence-fresh", { env: { PR_NUMBER: "1", ...env } });

/** The pull request merged into the base branch as it is now, in a clone of its own. */
async function onTrialMerge(repo, BASE_SHA) {
  const steps =
    "rm -rf ../runner; git clone -q ../origin.git ../runner; cd ../runner; git switch -q --detach";
  expect((await repo.sh(`${steps}; git merge -q --no-ff -m Merge origin/feature`)).exitCode).toBe(0);
  const env = {
    GITHUB_REF: "refs/pull/1/merge",
    GITHUB_BASE_REF: "main",
    PR_NUMBER: "1",
    BRANCH: "feature",
    BASE_SHA,
  };
  const { by, exitCode } = await repo
    .at(repo.path("../runner"))
    .check("--all", "--diff-only", onActions("pull_request", env));
  return { ...by["evidence-fresh"], codes: by["evidence-fresh"].errors.map(({ code }) => code), exitCode };
}

test("a pushed report passes on the trial merge, also after the base moved on, until the next push", async () => {
  const lines = "1\n2\n3\n4\n5\n6\n7\n8\n";
  const { repo, github } = await featureBranch({ files: { "both.txt": lines } });
  await repo.git("mv", "README.md", "READ ME.md");
  await repo.commit({ "both.txt": `0\n${lines}`, "logo.png": new Uint8Array([0, 1]), "é `x`.txt": "a\n" });
  await repo.git("push", "-q");
  const pull = github.addPullRequest({ body: "Raises the rate." });
  const forkPoint = await repo.git("rev-parse", "main");
  expect((await pr(repo, "report", "--push")).exitCode).toBe(0);
  expect(pull.body).toContain("closes-n: pass\n");
  expectQuietPass(await onTrialMerge(repo, forkPoint));

  await repo.git("switch", "-q", "main");
  await repo.commit({ "both.txt": `${lines}9\n`, "theirs.txt": "1\n", "tax.js": "rate = 21\n" });
  await repo.sh("git push -q; git switch -q feature");
  pull.body = pull.body.replaceAll("\n", "\r\n");
  expectQuietPass(await onTrialMerge(repo, forkPoint));

  await repo.sh("git merge -q --no-edit main; git push -q");
  const stale = await onTrialMerge(repo, forkPoint);
  expectRefusal(stale, "evidence-stale");
  await follow(repo, hintOf(stale));
  expectQuietPass(await onTrialMerge(repo, forkPoint));
});

test("a block that was edited fails, unless only its spacing or its statuses were", async () => {
  const { repo, github } = await featureBranch();
  const pull = github.addPullRequest();
  await pr(repo, "report", "--push");
  const edited = (from, to) => {
    expect(pull.body).toMatch(from);
    return judge(repo, { PR_BODY: pull.body.replace(from, to) });
  };
  expectRefusal(await edited(/1\t1\ttax/, "2\t1\ttax"), "evidence-differs");
  expectRefusal(await edited(/1\t1\ttax.js\n/, ""), "evidence-differs");
  expectRefusal(await edited(/1 insertion/, "2 insertions"), "evidence-differs");
  expectRefusal(await edited(/Head: .*\n/, ""), "evidence-invalid");
  expectRefusal(await edited(/```.*```/s, ""), "evidence-invalid");
  expectQuietPass(await edited(/\t|Summary.*|pass/g, "  "));

  expectRefusal(await judge(await shallowClone(repo)), "evidence-unverifiable");
  expectQuietPass(await judge(repo, { PR_BODY: pull.body, PR_NUMBER: "" }));
  github.fail({ status: 403 });
  expectRefusal(await judge(repo, { PR_BODY: pull.body }), "forge-lookup-failed");
});

test("a report records no failure for the want of a pull request", async () => {
  const { repo } = await taskBranch({ config: { pr: { freezeBody: true } } });
  await repo.commit({ "tools/gen.ts": "1\n" });
  const { exitCode, data } = await pr(repo, "report");
  expect(exitCode).toBe(0);
  expect(data.evidence.block).toContain(
    "closes-n: skipped\nsurface-scope: skipped\ntest-plan: skipped\npr-body-frozen: skipped\n",
  );
});
