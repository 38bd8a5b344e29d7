import { expect, test } from "vitest";
import { expectQuietPass, expectRefusal, expectWarnings, repoOnGitHub } from "../../../support/judging.js";
import { defaultBranchCheckout, onActions } from "./support.js";

const [HEAD, NEXT] = ["a", "b"].map((digit) => digit.repeat(40));
const WAIVER = "vinaya/waiver:review";
const verdict = (word, head = HEAD) => `VERDICT: ${word}\n\nJudged head: ${head}`;

/** A pull request whose commits the job does not have. */
async function underReview() {
  const { repo, github } = await repoOnGitHub({ config: { principals: ["mallory"] } });
  github.setConfig({ principals: ["Ines", "omar"] });
  const pull = github.addPullRequest({ headSha: HEAD });
  const job = await defaultBranchCheckout(repo);
  const gate = (env = {}) =>
    job.check("review-gate", onActions("pull_request_target", { PR_NUMBER: "1", ...env }));
  const approve = () => [
    github.comment(1, "ines", verdict("APPROVE")),
    github.comment(1, "OMAR", verdict("PASS")),
  ];
  return { github, pull, gate, approve };
}

test("both verdicts must be clean and on the current head", async () => {
  const { github, pull, gate, approve } = await underReview();
  approve();
  expectQuietPass(await gate());
  pull.headSha = NEXT;
  const stale = await gate();
  expectRefusal(stale, "review-stale", "review-stale");
  for (const { agent_recovery_prompt: hint } of stale.errors) {
    github.comment(1, "ines", [...hint.matchAll(/`(.*?)`/g)].map(([, line]) => line).join("\r\n"));
  }
  expectQuietPass(await gate());
  github.comment(1, "omar", verdict("REQUEST CHANGES", NEXT));
  github.comment(1, "omar", verdict("FAIL"));
  expectRefusal(await gate(), "review-negative", "review-negative");
});

test("only a principal's own words count, by the default branch's list", async () => {
  const { github, gate } = await underReview();
  for (const word of ["APPROVE", "PASS"]) {
    for (const author of ["mallory", null, "ghost"]) github.comment(1, author, verdict(word));
    github.comment(1, "ines", verdict(word).replace(/^/gm, "> "));
  }
  const missing = await gate({ BRANCH: "changeset-release/main" });
  expectRefusal(missing, "review-missing", "review-missing");
  expect(missing.errors[0].message).toContain("who is not a principal");
  github.setConfig({});
  expectRefusal(await gate(), "review-no-principals");
});

test("no older verdict stands in for an unclear one", async () => {
  const { github, gate, approve } = await underReview();
  approve();
  github.editComment(github.comment(1, "ines", verdict("REQUEST CHANGES")), verdict("APPROVE"));
  github.comment(1, "omar", `1\n2\n3\n4\n5\n${verdict("PASS")}`);
  const refused = await gate();
  expectRefusal(refused, "review-unclear", "review-unclear");
  expect(refused.errors.map(({ message }) => message).join()).toMatch(/was edited.*first five/);
});

test("the last of 300 comments is read, and a page that fails is no pass", async () => {
  const { github, gate, approve } = await underReview();
  approve();
  for (let count = 0; count < 298; count++) github.comment(1, count % 2 ? null : "ines", `Remark ${count}`);
  expectQuietPass(await gate());
  github.comment(1, "ines", verdict("FAIL"));
  expectRefusal(await gate(), "review-negative");
  github.meanwhile({ on: "issues/list-comments", times: 2 }, () => {});
  github.fail({ on: "issues/list-comments", status: 403 });
  expectRefusal(await gate(), "forge-lookup-failed");
});

test("a forge that fails, at any step, is no pass", async () => {
  const { github, gate, approve } = await underReview();
  approve();
  expectRefusal(await gate({ PR_NUMBER: "2" }), "forge-lookup-failed");
  for (const on of ["pulls/get", "repos/get-content"]) {
    github.heal();
    github.fail({ on, status: 403 });
    expectRefusal(await gate(), "forge-lookup-failed");
  }
  expectWarnings(await gate({ PR_NUMBER: "" }), "pr-unknown");
});

test("the waiver counts when a principal was the last to add it", async () => {
  const { github, gate } = await underReview();
  github.label(1, "ines", WAIVER);
  expectQuietPass(await gate());
  github.unlabel(1, "mallory", WAIVER);
  github.label(1, null, WAIVER);
  expectRefusal(await gate(), "review-missing", "review-missing", "review-waiver-untrusted");
  github.fail({ on: "issues/list-events-for-timeline", status: 403 });
  github.fail({ on: "issues/list-events", status: 403 });
  expectRefusal(await gate(), "review-missing", "review-missing", "forge-lookup-failed");
});

test("asked by hand about no pull request, the checks that hold a merge say so", async () => {
  const { repo } = await repoOnGitHub();
  for (const name of ["review-gate", "principal-test-plan-wait"])
    expectWarnings(await repo.check(name), "pr-unknown");
});
