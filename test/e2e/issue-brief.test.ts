import { expect, test } from "vitest";
import { BRIEF, briefWith, frozen, OBJECTIVES } from "../support/briefs.js";
import { issue, project } from "./issues.js";
import { RING_OFF } from "./pull-requests.js";

const BAD_TIER = briefWith({ "**Tier:** 1": "Tier: 2" });
const REVISED = briefWith({ "count the tries": "count each try" });

/** Issue 31 is a task, and the user, Marta, is a principal. */
async function task(options = {}) {
  const { repo, github } = await project(options);
  github.setConfig({ principals: ["Marta", "ines"] });
  const live = github.addIssue({ number: 31, body: OBJECTIVES });
  const brief = (text, ...args) => issue(repo, "brief", "31", "--body", text, ...args);
  return { repo, github, live, brief, posted: () => github.commentsOn(31).map(({ body }) => body) };
}

test("a brief is frozen once, revised as the next version, and accepted on the task branch", async () => {
  const { repo, github, brief, posted } = await task();
  const onBranch = () =>
    repo.check("brief-shape", { env: { BRANCH: "task/issue-31", PR_BODY: "Closes #31" } });
  github.dropReply({ on: "issues/create-comment", times: 1 });
  expect((await brief(BRIEF)).data).toEqual({
    validated: true,
    written: true,
    url: "https://github.example/acme/shop/issues/31",
  });
  expect(await onBranch()).toMatchObject({ status: "pass", errors: [] });
  expect(repo.events()[0]).toMatchObject({ meta: { stage: "write" }, subject: { issue: 31 }, ran: 1 });

  const again = await brief(`\uFEFF${BRIEF}\n`.replaceAll("\n", "\r\n"));
  expect(again).toMatchObject({ exitCode: 0, data: { validated: true, written: false } });
  expect(posted()).toEqual([frozen(BRIEF)]);

  // Neither a stranger's copy nor an edited one is in force, but a principal's uses up its version.
  github.comment(31, "olaf", frozen(REVISED, 99));
  github.editComment(github.comment(31, "ines", "Later."), frozen(REVISED, 2));
  await brief(REVISED);
  await brief(BRIEF);
  expect(posted().slice(3)).toEqual([frozen(REVISED, 3), frozen(BRIEF, 4)]);
  expect(await onBranch()).toMatchObject({ status: "pass", errors: [] });
});

test("a brief that breaks a rule is not posted", async () => {
  const { github, brief, repo } = await task();
  for (const [text, codes] of [
    [BAD_TIER, ["brief-tier"]],
    [briefWith({ five: "six" }), ["brief-objectives-differ"]],
    [briefWith({ "Closes #31": "Closes #13" }), ["brief-closes"]],
    ["Just do it.", expect.arrayContaining(["brief-closes", "brief-objectives", "brief-autonomy"])],
  ]) {
    expect(await brief(text)).toMatchObject({ exitCode: 1, codes, data: { written: false } });
  }
  expect(await brief(" \n")).toMatchObject({ exitCode: 2, code: "usage" });
  expect(await brief(BRIEF.padEnd(65_500, "x"))).toMatchObject({ exitCode: 1, code: "body-too-long" });
  expect(await issue(repo, "brief", "32", "-b", BRIEF)).toMatchObject({ exitCode: 1, code: "issue-missing" });
  expect(github.writes).toEqual([]);
});

test("only a principal of the default branch may post, even with the checks off", async () => {
  const { repo, github, brief } = await task({ viewer: "olaf", config: { principals: ["olaf"] } });
  expect(await brief(BRIEF, "--validate-only")).toMatchObject({ exitCode: 0, data: { validated: true } });
  repo.write({ "vinaya.config.yaml": RING_OFF });
  expect(await brief(BRIEF)).toMatchObject({ exitCode: 1, code: "brief-not-principal" });
  github.setConfig({});
  expect(await brief(BRIEF)).toMatchObject({ exitCode: 1, code: "brief-no-principals" });
  expect(github.writes).toEqual([]);

  github.setConfig({ principals: ["olaf"] });
  expect((await brief(BAD_TIER)).data).toMatchObject({ validated: false, written: true });
});

test("brief-shape runs as the config has it: adjusted, replaced or off", async () => {
  const { repo, live, brief, posted } = await task();
  const configure = (check) => repo.write({ "vinaya.config.yaml": { checks: { "brief-shape": check } } });
  configure({ advisory: true });
  expect(await brief(BAD_TIER)).toMatchObject({
    exitCode: 0,
    codes: ["brief-tier"],
    data: { written: true },
  });

  Object.assign(live, { title: "[q3] 2 — Retry", labels: ["vinaya/tranche:q3"] });
  configure({
    run: 'test "$PR_BODY $BRANCH $VINAYA_BRIEF_ISSUE" = "Go. task/q3/2 31"',
    shell: true,
    env: { PR_BODY: true, BRANCH: true, VINAYA_BRIEF_ISSUE: true },
  });
  expect(await brief(BRIEF)).toMatchObject({ exitCode: 1, codes: ["check-failed"] });
  expect((await brief("Go.")).data).toMatchObject({ validated: true, written: true });

  configure(false);
  expect((await brief("Anything.")).stderr).toContain("switches off brief-shape");
  expect(posted()).toEqual([frozen(BAD_TIER), frozen("Go.", 2), frozen("Anything.", 3)]);
});

test("no variable lets a pull request's body stand in for the frozen brief", async () => {
  const { repo } = await task();
  const env = { BRANCH: "task/issue-31", PR_BODY: BRIEF, VINAYA_BRIEF_ISSUE: "31" };
  expect((await repo.check("brief-shape", { env })).codes).toEqual(["brief-not-frozen"]);
});
