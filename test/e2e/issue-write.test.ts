import { expect, test } from "vitest";
import { emptyRepo } from "../support/repo.js";
import { BROKEN, issue, project, TASK, TITLE } from "./issues.js";
import { follow, RING_OFF } from "./pull-requests.js";

const URL = "https://github.example/acme/shop/issues/1";
const Q3 = ["-t", "[q3] 2 — Retry jobs", "-b", TASK, "-l", "vinaya/tranche:q3"];

test("a task is refused with every finding, and then written byte for byte", async () => {
  const { repo, github } = await project();
  const refused = await issue(repo, "create", "-t", "retry stuff", "-b", BROKEN.replace("libs", "lbis"));
  expect(refused).toMatchObject({ exitCode: 1, data: { validated: false, written: false } });
  expect(refused.codes).toEqual([
    "issue-title-invalid",
    "issue-objectives-invalid",
    "issue-surface-unmatched",
  ]);
  expect(github.requests).toEqual([]);

  const body = `\uFEFF${TASK.replaceAll("\n", "\r\n")}`;
  const made = await issue(repo, "create", "-t", TITLE, "-F", "-", "-l", "bug,p1", "-a", "@me", {
    input: body,
  });
  expect([made.exitCode, made.data]).toEqual([0, { validated: true, written: true, url: URL }]);
  expect(github.issues).toMatchObject([{ title: TITLE, body, labels: ["bug", "p1"], assignees: ["marta"] }]);
  const summaries = repo.events().filter(({ event }) => event === "summary");
  expect(summaries).toMatchObject([
    { meta: { stage: "write" }, failed: 3 },
    { ran: 5, failed: 0 },
  ]);
  const titles = summaries.map(({ payload }) => payload.checks[0].fingerprint);
  expect(titles[0]).not.toBe(titles[1]);
});

test("an ordinary Issue is written with no checks and no noise", async () => {
  const { repo, github } = await project();
  const body = `It crashes.\n\`\`\`\n## Objectives\n\`\`\`\n## Surface\nnone`;
  for (const args of [
    ["create", "-t", "-v is broken", "-b", body],
    ["edit", "1", "-b", `${"> ".repeat(200)}deep`],
  ]) {
    expect(await repo.vinaya("issue", ...args)).toMatchObject({ exitCode: 0, stdout: URL, stderr: "" });
  }
  expect(github.issues).toMatchObject([{ title: "-v is broken", body: expect.stringContaining("deep") }]);
  expect(repo.events()).toEqual([]);
  expect((await issue(repo, "edit", "1", "--validate-only")).stderr).toContain("not a task");
});

test("--validate-only needs no forge, no commit and no finished merge", async () => {
  const repo = await emptyRepo();
  await repo.stage({ "libs/a.js": "1\n" });
  const validate = () => issue(repo, "create", ...Q3, "-m", "Autumn", "-a", "@me", "--validate-only");
  const valid = { exitCode: 0, data: { validated: true, written: false } };
  expect(await validate()).toMatchObject(valid);

  await repo.sh(`git commit -qm a; git switch -qc b; echo 2 >libs/a.js; git commit -qam b
    git switch -q main; echo 3 >libs/a.js; git commit -qam c; git merge b`);
  expect(await repo.git("ls-files", "--unmerged")).not.toBe("");
  expect(await validate()).toMatchObject(valid);
});

test("bad input is refused before anything is written", async () => {
  const { repo, github } = await project();
  github.addIssue();
  github.addPullRequest();
  github.addMilestone("Autumn");
  for (const [args, exitCode, code] of [
    [["create", "-b", TASK], 2, "usage"],
    [["create", "-t", TITLE], 2, "usage"],
    [["create", "-t", TITLE, "-b", "x".repeat(65_537)], 1, "body-too-long"],
    [["create", "-t", "Crash", "-b", "", "-m", "Autum"], 1, "milestone-unknown"],
    [["edit", "1"], 2, "usage"],
    [["edit", "1", "-l", "bug", "--remove-label", "Bug"], 2, "usage"],
    [["edit", "2", "-t", TITLE], 1, "issue-missing"],
  ] as const) {
    expect(await issue(repo, ...args)).toMatchObject({ exitCode, code, data: { written: false } });
  }
  expect(github.writes).toEqual([]);
});

test("the ring switch sends a task unchecked, and says so", async () => {
  const { repo, github } = await project({ config: RING_OFF });
  const { data, stderr } = await issue(repo, "create", "-t", "stuff", "-b", BROKEN);
  expect(data).toEqual({ validated: false, written: true, url: URL });
  expect(stderr).toContain("The Issue was not checked");
  expect(github.issues).toHaveLength(1);
});

test("an edit is judged as the Issue would be afterwards, and sends only what was given", async () => {
  const { repo, github } = await project();
  const live = github.addIssue({ title: "stuff", body: "Some notes.", labels: ["Bug"] });
  expect((await issue(repo, "edit", "1", "-l", "vinaya/tranche:q3")).codes).toEqual([
    "issue-title-invalid",
    "issue-objectives-missing",
  ]);
  expect((await issue(repo, "edit", "1", "-b", TASK)).codes).toEqual(["issue-title-invalid"]);
  expect(github.writes).toEqual([]);

  live.body = TASK;
  const edited = await issue(repo, "edit", "1", "-t", TITLE, "--remove-label", "bug,absent", "-l", "p1");
  expect(edited.data).toEqual({ validated: true, written: true, url: URL });
  expect(live).toMatchObject({ title: TITLE, body: TASK, labels: ["p1"] });
  expect(github.writes[0].body).toEqual({ title: TITLE });

  Object.assign(live, { title: "stuff", body: null, labels: ["vinaya/tranche:q3"] });
  const freed = await issue(repo, "edit", "1", "--remove-label", "vinaya/tranche:q3");
  expect([freed.data, live.labels]).toEqual([{ validated: false, written: true, url: URL }, []]);
});

test("a tranche task follows its tranche's Milestone, and the cure works as typed", async () => {
  const { repo, github } = await project();
  github.addMilestone("q3", { state: "closed" });
  const autumn = github.addMilestone("Autumn's $HOME", {
    description: "### Tranche intents\r\n- q3: retries",
  });
  const q4 = github.addMilestone("Q4");
  expect((await issue(repo, "create", ...Q3)).exitCode).toBe(0);
  const [live] = github.issues;
  expect(live.milestone).toBe(autumn.number);

  live.milestone = undefined;
  const refused = await issue(repo, "edit", "1", "-l", "p1");
  expect(refused).toMatchObject({ exitCode: 1, codes: ["issue-milestone-wrong"] });
  await follow(repo, refused.findings[0].agent_recovery_prompt);
  expect(live.milestone).toBe(autumn.number);
  expect((await issue(repo, "edit", "1", "-m", "q4")).codes).toEqual(["issue-milestone-wrong"]);

  const move = [
    "-t",
    "[q4] 1 — Retry jobs",
    "-l",
    "vinaya/tranche:q4",
    "--remove-label",
    "vinaya/tranche:q3",
  ];
  expect(await issue(repo, "edit", "1", ...move)).toMatchObject({ exitCode: 0, codes: [] });
  expect(live).toMatchObject({ milestone: q4.number, labels: ["vinaya/tranche:q4"] });

  expect((await issue(repo, "create", ...Q3, "-m", "Q4")).stderr).toContain(autumn.title);
  expect(github.issues[1].milestone).toBe(q4.number);
});

test("what the forge dropped is reported, with a command that adds it", async () => {
  const { repo, github } = await project();
  const q3 = github.addMilestone("q3");
  github.dropsLabels = true;
  github.outsiders.push("olaf");
  const { exitCode, data } = await issue(repo, "create", ...Q3, "-a", "olaf");
  expect([exitCode, data]).toMatchObject([1, { written: true, url: URL, error: { code: "attach-failed" } }]);
  expect(data.error.message).toMatch(/dropped the label vinaya\/tranche:q3.*Milestone "q3".*olaf/);

  github.outsiders.pop();
  await follow(repo, data.error.hint);
  expect(github.issues).toMatchObject([
    { labels: ["vinaya/tranche:q3"], milestone: q3.number, assignees: ["olaf"] },
  ]);

  github.fail({ on: "issues/add-labels", status: 403 });
  const partly = await issue(repo, "edit", "1", "-t", "[q3] 2 — Retry", "-l", "p1");
  expect(partly).toMatchObject({ exitCode: 1, code: "attach-failed", data: { written: true } });
  expect(partly.data.error.hint).toMatch(/vinaya issue edit 1 --label p1$/);
});

test("a lost reply makes no second Issue, and a forge that refuses makes none", async () => {
  const { repo, github } = await project();
  github.fail({ on: "issues/list-milestones", status: 403 });
  expect(await issue(repo, "create", ...Q3)).toMatchObject({ exitCode: 1, data: { written: false } });
  github.heal();
  github.dropReply({ on: "issues/create" });
  expect(await issue(repo, "create", ...Q3)).toMatchObject({
    exitCode: 0,
    data: { written: true, url: URL },
  });
  expect(github.issues).toHaveLength(1);
});

test("a custom check gets this Issue's variables and none from the shell", async () => {
  const script = `const { env } = process;
    const seen = Object.fromEntries(Object.entries(env).filter(([name]) => /^(ISSUE|PR)_|MILESTONE/.test(name)));
    if (seen.ISSUE_BODY_FILE) seen.ISSUE_BODY_FILE = require("fs").readFileSync(seen.ISSUE_BODY_FILE, "utf8");
    require("fs").writeFileSync(env.HOME + "/" + process.argv[2], JSON.stringify(seen));
    process.exitCode = env.ISSUE_TITLE?.includes("later") ? 1 : 0;`;
  const names = ["ISSUE_TITLE", "ISSUE_BODY", "ISSUE_BODY_FILE", "ISSUE_NUMBER", "PR_BODY", "ISSUE_OTHER"];
  const env = Object.fromEntries(names.map((name) => [name, { optional: true }]));
  const checks = {
    "shop/declared": { run: "node see.cjs declared", validates: "issue", env },
    "shop/inherits": { run: "node see.cjs inherits", validates: "issue", inheritEnv: true },
    "shop/on-pr": { run: "false", validates: "body" },
  };
  const { repo, github } = await project({ config: { checks }, files: { "see.cjs": script } });
  const seen = (name) => JSON.parse(repo.read(`../home/${name}`));
  const stale = [...names, "PR_NUMBER", "PR_BODY_FILE", "RESOLVED_MILESTONE_TITLE"];
  Object.assign(repo.env, Object.fromEntries(stale.map((name) => [name, "7"])));

  expect((await issue(repo, "create", "-t", TITLE, "-b", TASK, "-l", "a,b")).exitCode).toBe(0);
  const declared = { ISSUE_TITLE: TITLE, ISSUE_BODY: TASK, ISSUE_BODY_FILE: TASK };
  expect(seen("declared")).toEqual(declared);
  expect(seen("inherits")).toEqual({
    ...declared,
    ISSUE_LABELS: "a,b",
    CURRENT_MILESTONE_TITLE: "",
    RESOLVED_MILESTONE_TITLE: "",
  });

  const large = `${TASK}${"€".repeat(60_000)}`;
  github.issues[0].body = large;
  const refused = await issue(repo, "edit", "1", "-t", "Fix: later");
  expect(refused).toMatchObject({ exitCode: 1, codes: ["check-failed", "check-failed"] });
  expect(seen("declared")).toEqual({ ISSUE_TITLE: "Fix: later", ISSUE_BODY_FILE: large, ISSUE_NUMBER: "1" });
});

test("no two open Issues get the same id in a tranche", async () => {
  const { repo, github } = await project();
  const task = (id) =>
    github.addIssue({ title: `[q3] ${id} — Old`, body: TASK, labels: ["vinaya/tranche:q3"] });
  const [holder] = [task(2), task(3)];
  const taken = { exitCode: 1, code: "issue-task-taken" };
  expect(await issue(repo, "create", ...Q3)).toMatchObject(taken);
  expect(await issue(repo, "edit", "2", "-t", "[q3] 2 — New")).toMatchObject(taken);
  expect(github.writes).toEqual([]);
  holder.state = "closed";
  expect((await issue(repo, "create", ...Q3)).exitCode).toBe(0);
});

test("objectives under another heading are sent with a note that nothing was checked", async () => {
  const { repo } = await project();
  const sent = await issue(repo, "create", "-t", TITLE, "-b", `#${TASK}`);
  expect(sent).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("not a task") });
});
