import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { emptyRepo, tempRepo } from "../support/repo.js";
import { audit, codesOf, onGitHub, shallowClone } from "./fixture.js";

const ASK = "repos/list-pull-requests-associated-with-commit";
const CONFIG = "vinaya.config.yaml";
const TRUNK = "audits:\n  directPush: false\n";
const asks = (github) => github.requests.filter(({ operation }) => operation === ASK).length;

test("a merged pull request that shows on the third try makes the commit legitimate", async () => {
  const { repo, github } = await onGitHub();
  const sha = await repo.commit();
  await repo.commit();
  github.linkCommit(sha, github.addPullRequest({ state: "merged" }).number, { fromAsk: 3 });
  const { stderr, ...run } = await audit(repo, "direct-push", "--sha", sha.slice(0, 8));
  expect(run).toEqual({
    exitCode: 0,
    directMainPush: { sha, verdict: "legitimate", mergedPrNumber: 1 },
    deadBranchAudit: null,
    docDrift: null,
  });
  expect([asks(github), github.writes]).toEqual([3, []]);
  expect(repo.events()).toMatchObject([
    {
      kind: "audit",
      event: "audited",
      audit: "direct-push",
      outcome: "clean",
      findings: 0,
      subject: { sha },
    },
  ]);
});

test("a commit with only an open pull request gets one Issue, whatever becomes of that", async () => {
  const { repo, github } = await onGitHub();
  const sha = await repo.commit({}, "/close ``` @everyone <img src=x>");
  github.linkCommit(sha, github.addPullRequest().number);
  const forged = github.addIssue({ author: "eve", body: `<!-- vinaya/direct-main-push ${sha} -->` });

  expect((await audit(repo, "direct-push", "--dry-run")).exitCode).toBe(1);
  expect([asks(github), github.writes]).toEqual([6, []]);

  github.dropReply({ on: "issues/create" });
  const first = await repo.vinaya("audit", "direct-push");
  expect([first.exitCode, first.stdout]).toEqual([1, expect.stringContaining("Opened https://")]);
  const issue = github.issues[1];
  expect(issue).toMatchObject({ title: expect.stringContaining(sha), labels: ["vinaya/direct-main-push"] });
  expect(issue.body).toContain("\n````text\n- /close ``` @everyone <img src=x>\n````\n");
  expect(github.labels).toMatchObject([{ name: "vinaya/direct-main-push", color: "b60205" }]);

  for (const change of [
    { author: "ann" },
    { author: github.viewer, state: "closed", labels: [], title: "Seen" },
  ]) {
    Object.assign(issue, change);
    expect(await audit(repo, "direct-push")).toMatchObject({
      exitCode: 1,
      directMainPush: { verdict: "direct-push" },
    });
    expect(github.issues).toEqual([forged, issue]);
  }
  expect(issue.state).toBe("closed");

  await repo.commit();
  github.dropsLabels = true;
  expect((await audit(repo, "direct-push")).stderr).toContain("could not give it the label");
  expect(github.issues).toHaveLength(3);
});

test("no Issue is opened on a guess", async () => {
  const { repo, github } = await onGitHub();
  for (const [fault, verdict, code] of [
    [{ status: 503 }, "unknown", "forge-unreachable"],
    [{ on: ASK, status: 422, message: "No commit found for SHA" }, "unknown", "forge-rejected"],
    [{ on: "issues/list-for-repo", status: 403 }, "direct-push", "forge-denied"],
  ]) {
    github.fail(fault);
    const { exitCode, directMainPush } = await audit(repo, "direct-push");
    expect([exitCode, directMainPush.verdict, codesOf(directMainPush)]).toEqual([1, verdict, [code]]);
    github.heal();
  }
  await repo.git("switch", "-qc", "feature");
  await repo.commit();
  const aside = await audit(repo, "direct-push");
  expect([aside.exitCode, codesOf(aside.directMainPush)]).toEqual([1, ["audit-off-branch"]]);
  expect(github.writes).toEqual([]);
});

test("it runs when the other audits are off, and when the config is broken", async () => {
  const { repo, github } = await onGitHub({ config: { rings: { ring2_asyncAudits: false } } });
  const alone = { directMainPush: { verdict: "direct-push" }, deadBranchAudit: null, docDrift: null };
  expect(await audit(repo)).toMatchObject({ exitCode: 1, ...alone });
  expect(repo.events().map(({ outcome }) => outcome)).toEqual(["found", "skipped", "skipped"]);

  await repo.commit({ [CONFIG]: `${TRUNK}checks: [\n` });
  const error = { message: expect.stringContaining(CONFIG) };
  expect(await audit(repo)).toMatchObject({ exitCode: 1, ...alone, error });
  expect(github.issues).toHaveLength(2);
  expect(await audit(repo, "doc-drift")).toMatchObject({ exitCode: 2, docDrift: null, error });
});

describe("audits.directPush: false", () => {
  const verdictOf = async (repo, ...args) =>
    (await audit(repo, "direct-push", "--dry-run", ...args)).directMainPush?.verdict;

  test("holds from a repository's first config on, but not for the push that sets it", async () => {
    const { repo, github } = await onGitHub();
    await repo.commit({ [CONFIG]: TRUNK });
    expect(await audit(repo, "direct-push")).toMatchObject({ exitCode: 0, directMainPush: null });
    expect(github.requests).toEqual([]);

    const before = await repo.commit({ [CONFIG]: "audits: { directPush: true }\n" });
    repo.write({ [CONFIG]: TRUNK });
    expect(await verdictOf(repo)).toBe("direct-push");
    await repo.commit({ [CONFIG]: TRUNK });
    expect((await audit(repo, "direct-push")).stderr).toContain("does not hold yet");
    const after = await repo.commit();
    expect(await verdictOf(repo)).toBeUndefined();

    const event = join(repo.sandbox, "event.json");
    writeFileSync(event, JSON.stringify({ before, after }));
    expect(await verdictOf(repo, { env: { GITHUB_EVENT_NAME: "push", GITHUB_EVENT_PATH: event } })).toBe(
      "direct-push",
    );
    expect(await verdictOf(repo, { env: { CI_COMMIT_BEFORE_SHA: before, CI_COMMIT_SHA: after } })).toBe(
      "direct-push",
    );
  });

  test("a shallow clone cannot tell, until its hint is followed", async () => {
    const { repo, github } = await onGitHub({ config: TRUNK });
    await repo.commit();
    await repo.git("push", "-q");
    const shallow = await shallowClone(repo);
    const { exitCode, directMainPush } = await audit(shallow, "direct-push");
    expect([exitCode, directMainPush.verdict, github.writes]).toEqual([1, "unknown", []]);
    await shallow.sh(directMainPush.problems[0].hint.replace(/.*: /, ""));
    expect(await verdictOf(shallow)).toBeUndefined();
  });
});

test("wrong usage audits nothing, and no forge is no pass", async () => {
  const repo = await tempRepo({ origin: false });
  for (const [args, said] of [
    [["direct-psh"], "direct-push, dead-branches, doc-drift"],
    [["--sha", "--all"], "names no commit"],
    [["doc-drift", "--sha", "HEAD"], "means nothing to doc-drift"],
    [[{ env: { VINAYA_AUDIT_POLL_MS: "20s" } }], "VINAYA_AUDIT_POLL_MS"],
  ]) {
    const { exitCode, error } = await audit(repo, ...args);
    expect([exitCode, `${error.message} ${error.hint}`]).toEqual([2, expect.stringContaining(said)]);
  }
  expect(repo.events()).toEqual([]);
  expect((await audit(await emptyRepo())).error.code).toBe("no-commit");
  const { exitCode, directMainPush } = await audit(repo, "direct-push");
  expect([exitCode, codesOf(directMainPush)]).toEqual([1, ["forge-none"]]);
});
