// Which files a config gets, what they may do, and how upgrade, eject and doctor treat them.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { interpolate } from "../support/ci/expressions.js";
import { DEPENDENT, picture } from "../support/install.js";
import { tempRepo } from "../support/repo.js";

const ALL = ["checks", "audits", "body-checks", "review"];
const PIPELINE = ".gitlab/vinaya.gitlab-ci.yml";
const INCLUDE = `include:\n  - local: ${PIPELINE}\n`;

const project = (config, files = {}) =>
  tempRepo({ origin: false, config, files: { "package.json": DEPENDENT, ...files } });

function workflows(repo) {
  const names = repo.exists(".github/workflows") ? readdirSync(repo.path(".github/workflows")) : [];
  const named = names.map((name) => [
    name.replace(/^vinaya-|\.yml$/g, ""),
    parse(repo.read(`.github/workflows/${name}`)),
  ]);
  return Object.fromEntries(named);
}

function upgrade(repo, config) {
  repo.write({ "vinaya.config.yaml": stringify(config) });
  return repo.vinaya("upgrade", "--yes");
}

async function faults(repo) {
  const { items } = JSON.parse((await repo.vinaya("doctor", "--json")).stdout).data;
  return items.filter(({ level, code }) => level !== "ok" && !code.startsWith("run-on"));
}
const codes = async (repo) => (await faults(repo)).map(({ level, code }) => `${level} ${code}`);

test("each job may write only what it must, and eject takes all of the files away", async () => {
  const own = { run: "true", ownWorkflow: true, validates: "body" };
  const config = {
    principals: ["ana"],
    ci: { workflows: ALL, shards: 3, comment: true },
    checks: {
      "a/b-c": own,
      "a-b/c": own,
      "a/issue": { ...own, validates: "issue" },
      "a/nightly": { run: "true", ownWorkflow: true },
    },
  };
  const repo = await project(config);
  const before = picture(repo);
  await repo.vinaya("init", "--yes");
  const all = workflows(repo);
  const jobs = Object.entries(all).flatMap(([file, { jobs, permissions }]) =>
    Object.entries(jobs).map(([id, job]) => ({ permissions, ...job, id: `${file}/${id}` })),
  );
  const writes = ({ permissions }) =>
    Object.keys(permissions).filter((scope) => permissions[scope] === "write");
  expect(Object.fromEntries(jobs.map((job) => [job.id, writes(job)]))).toEqual({
    "audits/direct-push": ["issues"],
    "audits/scheduled": ["pull-requests", "issues"],
    "body-checks/check-principal-test-plan-wait": [],
    "body-checks/check-a-b-c": [],
    "body-checks/check-a-b-c-2": [],
    "checks/shards": [],
    "checks/checks": ["pull-requests"],
    "review-verdict/rerun": ["actions"],
    "review/check-review-gate": [],
  });
  expect(jobs.flatMap(({ steps }) => steps).filter(({ run }) => run?.includes("${{"))).toEqual([]);
  expect(all.checks.jobs.shards.strategy).toEqual({ "fail-fast": false, matrix: { shard: [1, 2, 3] } });
  expect(JSON.stringify([all.review, all["body-checks"]])).not.toMatch(
    /actions\/(cache|download)|\.head\.|\.body/,
  );
  expect(JSON.stringify(all["review-verdict"])).not.toContain('"uses"');
  expect(all["review-verdict"].on.issue_comment.types).toEqual(["created", "edited", "deleted"]);
  expect([all.audits.concurrency, all.audits.jobs["direct-push"].concurrency]).toEqual([
    undefined,
    undefined,
  ]);

  const on = (number) => ({ github: { event: { pull_request: { number }, issue: { number } } } });
  const limits = [all.checks, all.review, all["body-checks"], all["review-verdict"].jobs.rerun];
  const groups = limits.flatMap(({ concurrency }) =>
    [1, 2].map((number) => interpolate(concurrency.group, on(number))),
  );
  expect(new Set(groups).size).toBe(8);
  expect(interpolate(all.review["run-name"], on(1))).toBe(
    interpolate(all["review-verdict"].jobs.rerun.steps[0].env.TITLE, on(1)),
  );

  expect(await codes(repo)).toEqual([]);
  await repo.vinaya("eject", "--yes");
  expect(picture(repo)).toEqual(before);
});

test("the audits that are switched off are left out", async () => {
  const repo = await project({});
  await repo.vinaya("init", "--yes");
  const shape = ({ on, jobs }) => [Object.keys(on), Object.keys(jobs)];
  expect(workflows(repo).audits.on).toEqual({
    push: { branches: ["**"] },
    schedule: [{ cron: "0 2 * * *" }],
    workflow_dispatch: null,
  });
  const [trunk, quiet] = [{ audits: { directPush: false } }, { rings: { ring2_asyncAudits: false } }];
  await upgrade(repo, trunk);
  expect(shape(workflows(repo).audits)).toEqual([["schedule", "workflow_dispatch"], ["scheduled"]]);
  await upgrade(repo, quiet);
  expect(shape(workflows(repo).audits)).toEqual([["push", "workflow_dispatch"], ["direct-push"]]);
  repo.write({ "vinaya.config.yaml": stringify({ ...trunk, ...quiet }) });
  expect(await codes(repo)).toEqual(["warning workflow-drift"]);
  await repo.vinaya("upgrade", "--yes");
  expect(Object.keys(workflows(repo))).toEqual(["checks"]);
});

test("doctor notices a check that is counted on and never runs, and a review that cannot pass", async () => {
  const config = { checks: { "review-gate": { timeoutMs: 60_000 } } };
  const repo = await project(config, {
    ".github/PULL_REQUEST_TEMPLATE.md": "\uFEFF## Test Plan\r\n- [ ] **[Principal]** Try it\r\n",
  });
  await repo.vinaya("init", "--yes");
  expect((await faults(repo)).map(({ code, hint }) => [code, /\[.*\]/.exec(hint)[0]])).toEqual([
    ["check-no-workflow", "[checks, audits, body-checks]"],
    ["check-no-workflow", "[checks, audits, review]"],
  ]);

  repo.write({ ".github/workflows/ours.yml": "# vinaya check principal-test-plan-wait\n" });
  expect((await upgrade(repo, { ci: { workflows: ["review"] } })).stdout).toContain("principals is empty");
  expect(await codes(repo)).toEqual(["error review-no-principals"]);

  await upgrade(repo, {
    ci: { workflows: ALL },
    checks: { "review-gate": false, "principal-test-plan-wait": false },
  });
  expect(Object.keys(workflows(repo))).toEqual(["ours", "audits", "checks"]);
  expect(await codes(repo)).toEqual(["warning workflow-idle", "warning workflow-idle"]);
});

describe("on GitLab", () => {
  const jobsOf = (repo) => Object.keys(parse(repo.read(PIPELINE))).slice(1);

  test("the origin decides by default, once, and the list chooses the jobs", async () => {
    const repo = await project(undefined, { ".nvmrc": "\uFEFFv20.11.1\r\n" });
    await repo.git("remote", "add", "origin", "git@gitlab.example.invalid:acme/shop.git");
    const init = await repo.vinaya("init", "--yes");
    expect(init.stdout).toContain(INCLUDE);
    expect(repo.exists(".github")).toBe(false);
    expect(jobsOf(repo)).toEqual(["vinaya-checks", "vinaya-direct-push", "vinaya-audits"]);
    expect(parse(repo.read(PIPELINE))[".vinaya"]).toMatchObject({
      image: "node:20.11.1",
      variables: { GIT_DEPTH: "0" },
    });

    await repo.git("remote", "remove", "origin");
    expect((await repo.vinaya("upgrade", "--yes")).stdout).toContain("Nothing to change.");
    expect((await upgrade(repo, { ci: { workflows: "gitlab" } })).stdout).toContain("Nothing to change.");
    await upgrade(repo, { ci: { workflows: ["gitlab", "review", "body-checks"] } });
    expect(jobsOf(repo)).toEqual(["vinaya-check-principal-test-plan-wait", "vinaya-check-review-gate"]);
    await upgrade(repo, { ci: { workflows: ["checks"] } });
    expect([repo.exists(PIPELINE), Object.keys(workflows(repo))]).toEqual([false, ["checks"]]);
  });

  test("doctor follows the includes, and eject says which one to take out", async () => {
    const repo = await project({ ci: { workflows: ["gitlab"] } }, { ".gitlab-ci.yml": INCLUDE });
    const before = picture(repo);
    await repo.vinaya("init", "--yes");
    const missing = ["error pipeline-not-included"];
    repo.write({ "ci/all.yml": `include: [.gitlab-ci.yml, ./${PIPELINE}]\n` });
    for (const [text, found] of [
      [`\uFEFFspec: {}\r\n---\r\ninclude: /${PIPELINE}\r\nx: { script: !reference [.a, b] }\r\n`, []],
      ["include: [{ template: Other.yml }, ci/all.yml]", []],
      ["include: '.gitlab/**.yml'\nstages: [lint]\n.vinaya: { stage: lint }", []],
      [`# ${INCLUDE.replace("\n", "\n#")}include: [{ project: a/b, file: ${PIPELINE} }, "", *gone]`, missing],
      [null, missing],
      [`${INCLUDE}stages: [build, deploy]`, ["error pipeline-stage-missing"]],
    ]) {
      repo.write({ ".gitlab-ci.yml": text });
      expect(await codes(repo), text).toEqual(found);
    }
    repo.write({ ci: null, ".gitlab-ci.yml": INCLUDE });
    expect((await repo.vinaya("eject", "--yes")).stdout).toContain(
      `.gitlab-ci.yml still includes ${PIPELINE}`,
    );
    expect(picture(repo)).toEqual(before);
  });

  test("tools that its image lacks are named", async () => {
    const config = { ci: { workflows: ["gitlab"] }, checks: { "py/lint": { run: "ruff check" } } };
    const { stdout } = await (await project(config, { "bun.lock": "" })).vinaya("init", "--dry-run");
    expect(stdout.match(/(?<=GitLab jobs need )\w+/g)).toEqual(["Bun", "Ruff"]);
  });
});
