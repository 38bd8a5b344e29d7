import { describe, expect, test } from "vitest";
import { emptyRepo, tempRepo } from "../support/repo.js";
import {
  FALSE_BODY,
  featureBranch,
  follow,
  pinned,
  pr,
  RING_OFF,
  TRUE_BODY,
  URL_OF_FIRST,
} from "./pull-requests.js";

const create = (repo, body, ...rest) => pr(repo, "create", "--title", "Tax", "--body", body, ...rest);

describe("the gate before the forge", () => {
  test("a false premise writes nothing, and is logged", async () => {
    const { repo, github } = await featureBranch();
    const refused = await repo.vinaya("pr", "create", "-t", "Tax", "-b", FALSE_BODY);
    expect(refused).toMatchObject({ exitCode: 1, stdout: "" });
    expect(refused.stderr).toContain("✗ pr-premise-reassert failed");
    expect(github.requests).toEqual([]);
    expect(repo.events().at(-1)).toMatchObject({
      meta: { stage: "write" },
      failed_checks: ["pr-premise-reassert"],
    });
  });

  test("with interception off, the same body is sent", async () => {
    const { repo, github } = await featureBranch({ config: RING_OFF });
    const { exitCode, data } = await create(repo, FALSE_BODY);
    expect([exitCode, data]).toEqual([0, { validated: false, written: true, url: URL_OF_FIRST }]);
    expect(github.pullRequests).toMatchObject([{ body: FALSE_BODY }]);
  });

  test("a good body makes one pull request, and stdout is its URL", async () => {
    const { repo, github } = await featureBranch();
    const body = `${TRUE_BODY}\n$(id) {owner} :repo 日本語 🙂  \n\n`;
    repo.write({ "../body.md": body });
    const title = "-v is not a flag here";
    const created = await repo.vinaya(
      "pr",
      "create",
      "--title",
      title,
      "--body-file",
      "../body.md",
      "--draft",
    );
    expect(created).toMatchObject({ exitCode: 0, stdout: URL_OF_FIRST });
    expect(github.writes.map(({ body }) => body)).toEqual([
      { title, body, base: "main", head: "feature", draft: true },
    ]);
  });

  test("CRLF and a BOM change no verdict, and are sent as they are", async () => {
    const { repo, github } = await featureBranch();
    const send = (body) => pr(repo, "create", "-t", "Tax", "-F", "-", { input: body });
    const fromWindows = (body) => `\uFEFF${body.slice(body.indexOf("Premise")).replaceAll("\n", "\r\n")}`;
    expect(await send(fromWindows(FALSE_BODY))).toMatchObject({
      exitCode: 1,
      flagged: ["pr-premise-reassert"],
    });
    expect((await send(fromWindows(TRUE_BODY))).data).toEqual({
      validated: true,
      written: true,
      url: URL_OF_FIRST,
    });
    expect(github.pullRequests).toMatchObject([{ body: fromWindows(TRUE_BODY) }]);
  });

  test("custom body checks join, and see this pull request, not the shell's", async () => {
    const env = { PR_BODY: true, BRANCH: true, PR_NUMBER: { optional: true } };
    const run = 'test "$BRANCH/$PR_NUMBER" = feature/ && printf %s "$PR_BODY" | grep -q SHOP-';
    const checks = {
      "shop/ticket": { run, shell: true, validates: "body", env },
      "shop/needs-pr": { run: "false", validates: "body", requiresOpenPr: true },
      "shop/advice": { run: "false", validates: "body", advisory: true },
      "shop/lint": { run: "false" },
    };
    const { repo } = await featureBranch({ config: { checks } });
    Object.assign(repo.env, { PR_NUMBER: "9", BRANCH: "other", PR_BODY: "SHOP-1" });
    expect(await create(repo, "None")).toMatchObject({
      exitCode: 1,
      flagged: ["shop/ticket", "shop/advice"],
    });
    expect(await create(repo, "SHOP-2")).toMatchObject({ exitCode: 0, flagged: ["shop/advice"] });
  });

  test("the head branch's commit is judged, whatever is checked out or on disk", async () => {
    const { repo, github } = await featureBranch();
    await repo.git("switch", "-q", "main");
    repo.write({ "tax.js": "rate = 7\n" });
    expect((await create(repo, FALSE_BODY, "--head", "feature")).exitCode).toBe(1);
    expect((await create(repo, TRUE_BODY, "--head", "feature")).exitCode).toBe(0);
    expect(github.pullRequests).toMatchObject([{ head: "feature" }]);
  });

  test("--validate-only needs no forge and no remote", async () => {
    const repo = await tempRepo({ origin: false });
    await repo.commit({ "tax.js": "rate = 21\n" });
    const valid = await create(repo, TRUE_BODY, "--validate-only", "--base", "main");
    expect([valid.exitCode, valid.data]).toEqual([0, { validated: true, written: false }]);
    expect((await create(repo, FALSE_BODY, "--validate-only")).exitCode).toBe(1);
    expect(await create(repo, TRUE_BODY)).toMatchObject({ exitCode: 1, code: "forge-none" });
  });

  test("on a task branch, the frozen brief is looked up before anything is written", async () => {
    const { repo, github } = await featureBranch();
    await repo.sh("git switch -qc task/issue-1; git push -q origin HEAD");
    github.addIssue();
    github.setConfig({ principals: ["marta"] });
    expect(await create(repo, "Closes #1")).toMatchObject({ exitCode: 1, flagged: ["brief-shape"] });
    expect(github.requests.map(({ operation }) => operation)).toContain("issues/list-comments");
    expect(github.writes).toEqual([]);
  });
});

describe("the branch on the forge", () => {
  test("one that is not pushed, or is stale, is refused until the hint is followed", async () => {
    const { repo, github } = await featureBranch({ pushed: false });
    const unpushed = await create(repo, TRUE_BODY);
    expect(unpushed).toMatchObject({ exitCode: 1, code: "branch-not-pushed" });
    await follow(repo, unpushed.data.error.hint);
    await repo.commit({ "tax.js": "rate = 22\n" });
    const stale = await create(repo, pinned("rate = 22"));
    expect(stale).toMatchObject({ exitCode: 1, code: "branch-stale" });
    expect(github.writes).toEqual([]);
    await follow(repo, stale.data.error.hint);
    expect((await create(repo, pinned("rate = 22"))).exitCode).toBe(0);
  });

  test("commits that only the forge has are not answered with a push", async () => {
    const { repo, github } = await featureBranch();
    github.setBranch("feature", "c".repeat(40));
    expect((await create(repo, TRUE_BODY)).data.error).toMatchObject({
      code: "branch-stale",
      hint: expect.stringContaining("Pull the commits"),
    });
  });
});

describe("trouble at the forge", () => {
  test("a lost reply makes one pull request, and a second try names it", async () => {
    const { repo, github } = await featureBranch();
    github.dropReply({ on: "pulls/create", times: 1 });
    expect(await create(repo, TRUE_BODY)).toMatchObject({ exitCode: 0, data: { url: URL_OF_FIRST } });
    expect(github.writes).toHaveLength(1);
    const again = await create(repo, TRUE_BODY);
    expect(again).toMatchObject({
      exitCode: 1,
      code: "pr-exists",
      stderr: expect.stringContaining(URL_OF_FIRST),
    });
  });

  test("a dead forge exits 1", async () => {
    const { repo, github } = await featureBranch();
    github.fail({ status: 503 });
    const data = { validated: true, written: false };
    expect(await create(repo, TRUE_BODY)).toMatchObject({ exitCode: 1, code: "forge-unreachable", data });
  });

  test("when labels fail, the URL is printed with the command for what is left", async () => {
    const { repo, github } = await featureBranch();
    github.fail({ on: "issues/add-labels", status: 403, times: 1 });
    const extras = ["-l", "bug, won't $fix", "-l", "tax", "-a", "@me", "-r", "ivo,acme/money"];
    const partly = await repo.vinaya("pr", "create", "-t", "Tax", "-b", TRUE_BODY, ...extras);
    expect(partly).toMatchObject({ exitCode: 1, stdout: URL_OF_FIRST });
    expect(github.pullRequests).toMatchObject([
      { labels: [], assignees: ["marta"], reviewers: ["ivo", "acme/money"] },
    ]);
    await follow(repo, partly.stderr);
    expect(github.pullRequests).toMatchObject([{ labels: ["bug", "won't $fix", "tax"] }]);
  });
});

describe("bad input", () => {
  test.each([
    [["-t", "Tax"], 2, "usage"],
    [["-b", "Text"], 2, "usage"],
    [["-t", "Tax", "-b", "Text", "-F", "README.md"], 2, "usage"],
    [["-t", "Tax", "-b", "Text", "--head", "main"], 2, "usage"],
    [["-t", "Tax", "-b", "Text", "--head", "nope"], 2, "head-unknown"],
    [["-t", "Tax", "-b", "Text", "--base=--all"], 2, "base-unknown"],
    [["-t", "Tax", "-F", "missing.md"], 2, "file-unreadable"],
    [["-t", "Tax", "-F", "latin1.md"], 1, "body-not-utf8"],
    [["-t", "Tax", "-F", "long.md"], 1, "body-too-long"],
  ])("%j exits %i with %s", async (args, exitCode, code) => {
    const { repo, github } = await featureBranch();
    repo.write({ "latin1.md": Buffer.from("café", "latin1"), "long.md": "x".repeat(65_537) });
    expect(await pr(repo, "create", ...args)).toMatchObject({ exitCode, code });
    expect(github.writes).toEqual([]);
  });

  test("a NUL in a body is named", async () => {
    const { repo } = await featureBranch();
    const refused = await repo.vinaya("pr", "create", "-t", "Tax", "-F", "-", { input: "A log:\0" });
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("holds a NUL byte") });
  });

  test("the limit counts characters, not bytes", async () => {
    const { repo, github } = await featureBranch();
    const body = "🙂".repeat(65_536);
    expect((await pr(repo, "create", "-t", "Tax", "-F", "-", { input: body })).exitCode).toBe(0);
    expect(github.pullRequests[0].body === body).toBe(true);
  });

  test("a refused config exits 2, even one that would switch interception off", async () => {
    const { repo, github } = await featureBranch({ config: { ...RING_OFF, chekcs: {} } });
    expect(await create(repo, TRUE_BODY)).toMatchObject({ exitCode: 2, flagged: ["config"] });
    expect(github.writes).toEqual([]);
  });

  test("no commit, and no repository, exit 2", async () => {
    const repo = await emptyRepo();
    expect(await create(repo, "Text")).toMatchObject({ exitCode: 2, code: "head-unknown" });
    expect(await create(repo.at(repo.env.HOME), "Text")).toMatchObject({
      exitCode: 2,
      code: "not-a-repository",
    });
  });
});
