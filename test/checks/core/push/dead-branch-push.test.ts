import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  followHints,
  pushOf,
  RINGS,
  repoOnGitHub,
} from "../../../support/judging.js";
import { pushedAs } from "./support.js";

const NAME = "dead-branch-push";
const FINISHED = ["branch-finished"];

test("the newest pull request decides, if the branch carries on from it", async () => {
  const { repo, github } = await repoOnGitHub();
  const headSha = await repo.commit({ a: "1" });
  await repo.commit({ a: "2" });
  github.addPullRequest({ head: "open", headSha });
  github.addPullRequest({ head: "closed", headSha, state: "closed" });
  github.addPullRequest({ head: "reused", headSha: "1".repeat(40), state: "merged" });
  github.addPullRequest({ head: "feature", headSha, state: "merged", number: 9 });
  github.addPullRequest({ head: "again", headSha, state: "closed", number: 10 });
  github.addPullRequest({ head: "again", headSha, number: 11 });
  const expected = { none: [], open: [], again: [], reused: [], closed: FINISHED, feature: FINISHED };
  const { codes, on } = await pushedAs(repo, NAME, Object.keys(expected));
  expect(codes).toEqual(expected);
  expect(on("feature").errors[0].message).toContain("#9 from feature is merged");
  expect(on("closed").errors[0].agent_recovery_prompt).toContain("Reopen https://");
  expectRefusal(await RINGS.ci(repo, NAME), ...FINISHED);

  await followHints(repo, on("feature"));
  expectQuietPass(await RINGS.push(repo, NAME));
});

test("after a merge commit, the old branch is refused and a fresh one of that name is not", async () => {
  const { repo, github } = await repoOnGitHub();
  github.addPullRequest({ headSha: await repo.commit({ a: "1" }), state: "merged" });
  // The job for the last commit starts late.
  expectQuietPass(await RINGS.ci(repo, NAME));
  await repo.sh(`git switch -q main; git merge -q --no-ff --no-edit feature; git push -q; git switch -q feature
    git commit -q --allow-empty -m Late; git merge -q --no-edit main`);
  expectRefusal(await RINGS.push(repo, NAME), ...FINISHED);
  await repo.sh("git reset -q --hard main; git commit -q --allow-empty -m Fresh");
  expectQuietPass(await RINGS.push(repo, NAME));
});

test("what cannot be a finished branch costs no request", async () => {
  const config = { baseBranches: ["main", "release/*"], protectedBranches: ["stable"] };
  const { repo, github } = await repoOnGitHub({ config });
  expectQuietPass(await RINGS.push(repo, NAME));
  await repo.commit({ a: "1" });
  const names = ["main", "master", "develop", "release/4", "stable", "changeset-release/main"];
  const { codes } = await pushedAs(repo, NAME, [...names, "gh-readonly-queue/main/pr-1-abc"]);
  expect(Object.values(codes)).toEqual(Array(7).fill([]));

  await repo.git("tag", "v1");
  const tagAndDeletion = await pushOf(repo, ["refs/tags/v1"], [null, "refs/heads/old"]);
  expect((await repo.check(NAME, tagAndDeletion)).checks.flatMap(({ errors }) => errors)).toEqual([]);
  expectQuietPass(await RINGS.ci(repo, NAME, { PR_NUMBER: "1" }));
  expectQuietPass(await RINGS.push(repo, NAME, { GITHUB_API_URL: undefined }));
  await repo.git("switch", "-q", "--detach");
  expectQuietPass(await repo.check(NAME));
  expect(github.requests).toEqual([]);
});

test("an ordinary push costs one request and prints one line", async () => {
  const { repo, github } = await repoOnGitHub();
  await repo.commit({ "src/a.ts": 'readFileSync("./nowhere");\n' });
  const push = await repo.vinaya("check", "--all", "--local", await pushOf(repo, ["refs/heads/feature"]));
  expect(push.all).toMatch(/^vinaya: ok; \d+ passed \(.*$/);
  expect(github.requests).toHaveLength(1);
});

test("a private repository with no token, or a reply that is no JSON, is one warning", async () => {
  const { repo, github } = await repoOnGitHub({}, { private: true });
  await repo.commit({ a: "1" });
  const anonymous = await RINGS.push(repo, NAME, { GH_TOKEN: undefined });
  expectWarnings(anonymous, "branch-lookup-failed");
  expect(anonymous.errors[0].agent_recovery_prompt).toMatch(/gh auth login.*dead-branch-push: false/);
  github.fail({ status: 200, body: "[{" });
  expectWarnings(await RINGS.push(repo, NAME), "branch-lookup-failed");
});

test("a push gives up on a silent forge once, and on a silent gh too", async () => {
  const { repo, github } = await repoOnGitHub();
  await repo.commit({ a: "1" });
  github.hang();
  const { codes, on } = await pushedAs(repo, NAME, ["one", "two"]);
  expect(codes).toEqual({ one: ["branch-lookup-failed"], two: ["branch-lookup-failed"] });
  expect(on("two").errors[0].message).toContain("a hook waits no longer");
  expect(github.requests.filter(({ query }) => query.head.endsWith(":two"))).toEqual([]);

  github.heal();
  writeFileSync(join(repo.sandbox, "bin/gh"), "#!/bin/sh\nexec sleep 20\n");
  const waiting = await RINGS.push(repo, NAME, { GH_TOKEN: undefined });
  expect(waiting.errors[0].message).toContain("a hook waits no longer");
});

test("a slow forge still answers CI, and a check at push that cannot do without it", async () => {
  const { repo, github } = await repoOnGitHub({ branch: "task/issue-1" });
  github.addIssue();
  github.addPullRequest({ head: "task/issue-1", headSha: await repo.commit({ a: "1" }), state: "merged" });
  await repo.commit({ a: "2" });
  writeFileSync(join(repo.sandbox, "bin/gh"), "#!/bin/sh\nsleep 2; exit 1\n");
  const env = { GH_TOKEN: undefined, PR_BODY: "Closes #1" };
  const push = await pushOf(repo, ["HEAD", "refs/heads/task/issue-1"]);
  const [ci, pushed] = await Promise.all([
    RINGS.ci(repo, NAME, env),
    repo.check("brief-shape", NAME, { env: { ...env, ...push.env } }),
  ]);
  expectRefusal(ci, ...FINISHED);
  expect(pushed.by[NAME].errors).toMatchObject([{ code: "branch-lookup-failed" }]);
  expect(pushed.by["brief-shape"].errors).toMatchObject([{ code: "brief-no-principals" }]);
});
