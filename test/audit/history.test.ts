import { appendFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { json, LONG, WIP } from "../discipline/fixture.js";
import { tempRepo } from "../support/repo.js";

test("no-body and commits look back with the pack off", async () => {
  const repo = await tempRepo();
  await repo.git("commit", "--amend", "--no-edit", { env: { GIT_COMMITTER_DATE: "2001-01-01T00:00:00Z" } });
  const big = await repo.commit({ "a.txt": LONG }, "Keep a.");
  const wip = await repo.commit({ "b.js": "<<<<<<< ours\n" }, WIP);
  const small = await repo.commit({ "c.txt": "c\n" }, "Keep c");

  const env = { GIT_DISCIPLINE_ALLOW_WIP_PUSH: "1" };
  const audited = await repo.vinaya("audit", "no-body", "commits", "--since", "2010-01-01", "--json", {
    env,
  });
  expect(audited.exitCode).toBe(0);
  const { noBody, commits } = JSON.parse(audited.stdout).data;
  expect(noBody).toMatchObject({
    scanned: 3,
    findings: [
      { sha: small, insertions: 1, trivial: true, subject: "Keep c" },
      { sha: big, insertions: 9, trivial: false },
    ],
  });
  expect(
    commits.commits.map(({ sha, findings }) => [
      sha,
      findings.map(({ code, severity }) => `${severity} ${code}`),
    ]),
  ).toEqual([
    [wip, ["warning conflict-markers", "error wip-push"]],
    [big, ["error subject-trailing-period", "error missing-body"]],
  ]);
  expect(commits.counts["missing-body"]).toBe(1);
  expect(repo.events().map(({ event }) => event)).toEqual(["audited", "audited"]);

  await repo.git("switch", "-q", "main");
  const text = await repo.vinaya("audit", "no-body", "commits", "--branch", "feature", "--exclude-trivial");
  expect(text.stdout).toContain("4 commits scanned, 1 found with no body, 2 filtered as trivial");
  expect(text.stdout).toContain("commits: 4 commits scanned, 2 with findings");
  expect((await json(repo, "audit", "commits", "--since", "soonish")).error.code).toBe("bad-date");
  expect(
    (await json(repo, "audit", "commits", "--branch", "feature", "--since", "100y")).commits.scanned,
  ).toBe(4);
  for (const words of ["commits --branch gone", "--since 2010-01-01"]) {
    expect(await json(repo, "audit", ...words.split(" "))).toMatchObject({
      exitCode: 2,
      error: { code: "usage" },
    });
  }
});

test("bypasses are listed by kind, past a torn line", async () => {
  const repo = await tempRepo();
  const exclude = (BRANCH) => repo.check("exec-bits", { env: { VINAYA_CHECK_EXCLUDE: "exec-bits", BRANCH } });
  await exclude("feature");
  const folder = repo.path(".git/vinaya/events");
  appendFileSync(`${folder}/${readdirSync(folder)[0]}`, '{"meta":{"schema":1},"event":"bypass","rea');
  await exclude("gone");
  expect((await json(repo, "audit", "bypasses")).bypasses).toMatchObject({
    counts: { VINAYA_CHECK_EXCLUDE: 1 },
    events: [{ kind: "VINAYA_CHECK_EXCLUDE", mechanism: "env", check: "exec-bits", branch: "feature" }],
    elsewhere: 1,
  });
  expect((await repo.vinaya("audit", "bypasses", "--branch", "gone")).stdout).toContain(
    "1 bypass event on gone",
  );
  expect((await json(repo, "audit", "bypasses", "--since", "2099-01-01")).bypasses.events).toEqual([]);
});
