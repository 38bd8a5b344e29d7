import { expect, test } from "vitest";
import { expectQuietPass, expectWarnings, RINGS, repoOnGitHub } from "../../../support/judging.js";
import { pushedAs } from "./support.js";

const NAME = "branch-topology";

test("a task branch must lead to an Issue", async () => {
  const { repo, github } = await repoOnGitHub();
  const labels = ["vinaya/tranche:q3"];
  const first = github.addIssue({ title: "[q3] 2 — Refunds", labels });
  github.addIssue({ title: "[Q3] 10 - Receipts", labels, state: "closed" });
  github.addIssue({ title: "[q3] 4 — Has no label" });
  github.addIssue({ title: "[q4] 5 — Titled for another tranche", labels });
  const pull = github.addPullRequest();
  const missing = ["task-missing"];
  const expected = {
    "task/q3/2": [],
    "task/q3/10": [],
    [`task/issue-${first.number}`]: [],
    "task/q3/02": missing,
    "task/q3/4": missing,
    "task/q3/5": missing,
    "task/nope/1": missing,
    "task/issue-99": missing,
    [`task/issue-${pull.number}`]: missing,
  };
  const { codes, on } = await pushedAs(repo, NAME, Object.keys(expected));
  expect(codes).toEqual(expected);
  expect(on("task/q3/02")).toMatchObject({
    status: "fail",
    errors: [{ message: expect.stringContaining("Its tasks are: 2, 10.") }],
  });
  expect(on("task/nope/1").errors[0].message).toContain("No Issue has the label vinaya/tranche:nope");
});

test("another branch asks nothing, no forge is a pass, and an outage is no missing task", async () => {
  const { repo, github } = await repoOnGitHub({ branch: "feature/x" });
  expectQuietPass(await RINGS.push(repo, NAME));
  const task = { BRANCH: "task/q3/2" };
  expectQuietPass(await RINGS.ci(repo, NAME, { ...task, GITHUB_API_URL: undefined }));
  expect(github.requests).toEqual([]);

  github.fail({ status: 404 });
  expectWarnings(await RINGS.ci(repo, NAME, { BRANCH: "task/issue-1" }), "task-lookup-failed");
  expectWarnings(await RINGS.ci(repo, NAME, task), "task-lookup-failed");
});
