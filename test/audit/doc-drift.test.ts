import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, codesOf, commitOn, onGitHub, shallowClone } from "./fixture.js";

const OWNERS = ".vinaya/doc-owners";
const kinds = ({ docDrift }) => docDrift.findings.map(({ kind, line }) => `${line} ${kind}`);

test("bindings are judged by what exists, and by the dates of their commits", async () => {
  const { repo } = await onGitHub();
  const owners = [
    "late/ docs/late.md#usage",
    "soon/ docs/soon.md",
    "gone/ docs/gone.md",
    "nothing/ docs/soon.md",
    "late/ https://docs.example/late",
    "prose/ docs/soon.md",
    "late/ guide/",
    "late/ docs/link.md",
    "exact/ docs/soon.md",
    "side/ docs/soon.md",
    "fixup/ docs/soon.md",
  ];
  const docs = ["docs/late.md", "docs/soon.md", "docs/gone.md", "guide/a.md", "prose/a.ts", "gone/a.ts"];
  await commitOn(repo, 0, {
    [OWNERS]: `\uFEFF${owners.join("\r\n")}\r\n`,
    "docs/link.md": { link: "../guide/a.md" },
    ...Object.fromEntries(docs.map((path) => [path, "Text\n"])),
  });
  await repo.git("switch", "-qc", "side");
  await commitOn(repo, 5, { "side/a.ts": "1" });
  await repo.git("switch", "-q", "main");
  await commitOn(repo, 10, { "soon/a.ts": "1" });
  await commitOn(repo, 30, { "exact/a.ts": "1" });
  await commitOn(repo, 45, {
    "late/é\n.ts": "1",
    "prose/a.md": "1",
    "guide/a.md": "New\n",
    "docs/gone.md": null,
  });
  await repo.git("merge", "-q", "--no-commit", "side");
  await commitOn(repo, 50, { "fixup/a.ts": "1" });

  const run = await audit(repo, "doc-drift", "--dry-run");
  expect([run.exitCode, run.docDrift.problems]).toEqual([0, undefined]);
  expect(kinds(run)).toEqual(["1 stale", "3 dangling", "4 unused", "11 stale"]);
  expect(run.docDrift.findings[0]).toEqual({
    kind: "stale",
    file: OWNERS,
    line: 1,
    message: "late/é\n.ts was last changed 45 days after its doc, docs/late.md.",
  });
  await commitOn(repo, 51, { "vinaya.config.yaml": "audits: { docDriftDays: 45 }\n" });
  expect(kinds(await audit(repo, "doc-drift", "--dry-run"))).toEqual(["3 dangling", "4 unused", "11 stale"]);
});

test("false claims and quotes are findings, and a check that did not run is no pass", async () => {
  const guide = [
    "<!-- VINAYA:CLAIM: src/retry.ts contains:MAX = 4 -->",
    "Four tries.",
    "",
    "<!-- VINAYA:QUOTES-FILE:START:src/retry.ts -->",
    "`npm test`",
    "<!-- VINAYA:QUOTES-FILE:END -->",
  ];
  const { repo } = await onGitHub({
    files: { "guide.md": `${guide.join("\n")}\n`, "src/retry.ts": "MAX = 5\n" },
  });
  await repo.commit();
  expect((await audit(repo, "doc-drift", "--dry-run")).docDrift).toEqual({
    findings: [1, 4].map((line) => ({ kind: "claim", file: "guide.md", line, message: expect.any(String) })),
  });
  await repo.commit({ "vinaya.config.yaml": "checks: { quoted-command: false }\n" });
  const run = await audit(repo, "doc-drift", { env: { VINAYA_CHECK_EXCLUDE: "doc-claims" } });
  expect([kinds(run), codesOf(run.docDrift)]).toEqual([[], ["audit-check-unjudged"]]);
});

test("one Issue is opened, rewritten, closed and reopened", async () => {
  const { repo, github } = await onGitHub({ files: { [OWNERS]: "src/ a.md\n", "src/a.ts": "1" } });
  const theirs = { ...github.addIssue({ author: "ann", labels: ["vinaya/doc-drift"], body: "Mine" }) };
  const after = async (files) => {
    await repo.commit(files);
    expect((await audit(repo, "doc-drift")).exitCode).toBe(0);
    expect(github.issues).toEqual([theirs, expect.anything()]);
    return github.issues[1];
  };
  const issue = await after({});
  expect(issue).toMatchObject({
    labels: ["vinaya/doc-drift"],
    body: expect.stringContaining("a.md, the doc"),
  });
  const writes = github.writes.length;
  await after({});
  expect(github.writes).toHaveLength(writes);

  issue.labels = [];
  expect((await after({ [OWNERS]: "src/ b.md\n" })).body).toContain("b.md, the doc");
  expect((await after({ [OWNERS]: "src/\n" })).state).toBe("open");
  await repo.git("switch", "-qc", "feature");
  expect((await after({ [OWNERS]: "" })).state).toBe("open");
  await repo.git("switch", "-q", "main");
  expect((await after({ [OWNERS]: "" })).state).toBe("closed");
  expect((await after({ [OWNERS]: "src/ c.md\n" })).state).toBe("open");

  github.fail({ status: 500 });
  const down = await audit(repo, "doc-drift");
  expect([down.exitCode, kinds(down), codesOf(down.docDrift)]).toEqual([
    0,
    ["1 dangling"],
    ["forge-unreachable"],
  ]);
});

test("a shallow clone says what it could not judge, and closes nothing", async () => {
  const { repo, github } = await onGitHub();
  await commitOn(repo, 0, { [OWNERS]: "src/ a.md\n", "a.md": "Text\n" });
  await commitOn(repo, 45, { "src/a.ts": "1" });
  await repo.git("push", "-q");
  await audit(repo, "doc-drift");
  const run = await audit(await shallowClone(repo), "doc-drift");
  expect([run.exitCode, kinds(run), codesOf(run.docDrift)]).toEqual([0, [], ["audit-history-missing"]]);
  expect(run.stderr).toContain("shallow");
  expect(github.issues).toMatchObject([{ state: "open", body: expect.stringContaining("stale") }]);
});

test("a thousand findings start no more git processes than one, and fit in the Issue", async () => {
  const { repo, github } = await onGitHub();
  const gitStarts = async (count) => {
    const names = Array.from({ length: count }, (_, at) => `src/${"long-".repeat(20)}${at}.ts`);
    await commitOn(repo, 0, { [OWNERS]: names.map((name) => `${name} a.md\n`).join(""), "a.md": `${count}` });
    repo.write(Object.fromEntries(names.map((name) => [name, `${count}`])));
    await repo.git("add", "-A");
    await commitOn(repo, 45);
    const trace = join(repo.sandbox, "trace");
    writeFileSync(trace, "");
    expect((await audit(repo, "doc-drift", { env: { GIT_TRACE: trace } })).docDrift.findings).toHaveLength(
      count,
    );
    return readFileSync(trace, "utf8").match(/built-in: git /g).length;
  };
  const few = await gitStarts(1);
  expect(await gitStarts(1000)).toBe(few);
  expect(github.issues).toMatchObject([{ body: expect.stringMatching(/1000 findings.*… and \d+ more/s) }]);
});
