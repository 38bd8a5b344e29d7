import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { activeSession, session, sessionRepo, storedSession } from "../support/session.js";

const DIR = ".claude/session-context";
const fileOf = (repo, dir = DIR) => `${dir}/${readdirSync(repo.path(dir))[0]}`;
const marked = (started, next, version = 1) =>
  `<!-- vinaya-session v${version} id=00000000 started=${started} -->\n## Next Steps\n- ${next}\n`;

test("the file tells what the session did, in order, and is never staged", async () => {
  const { repo, id } = await activeSession({ options: { context: { dir: "./notes/" } } });
  await session(repo, "note", "Read the logs\n## Next Steps\n<!-- vinaya-session v9 -->");
  await repo.stage({ "src/retry.ts": "export {};\n" });
  await repo.vinaya("test", "--", "true");
  await repo.git("commit", "-m", "feat: add a retry queue");
  repo.write({ "draft.ts": "" });
  await Promise.all([
    session(repo, "note", "Retry five times", "--kind", "objective"),
    session(repo, "note", "Told ops"),
  ]);
  expect(repo.read(fileOf(repo, "notes"))).toMatch(/Retry five times.*Told ops.*- draft\.ts/s);
  repo.write({ "draft.ts": null });
  await session(repo, "end", "--next", "Show retries", "--close", "1");

  const { startedAt } = storedSession(repo);
  const day = startedAt.slice(0, 10);
  expect(repo.read(`notes/${day}-retry-failed-webhooks-${id}.md`)).toBe(
    `# Session Context: ${day} Retry failed webhooks
<!-- vinaya-session v1 id=${id} started=${startedAt.slice(0, 19)}Z -->

## Objectives
- Retry five times

## Actions Taken
1. Read the logs ## Next Steps \\<!-- vinaya-session v9 -->
2. feat: add a retry queue (commit ${(await repo.git("rev-parse", "HEAD")).slice(0, 7)})
3. Told ops

## Files Modified
- src/retry.ts

## Quality State
- Quality Score: 100/100 (start: 100/100)
- Tests: passed (\`true\`)
- Open findings: 0

## Issues
- #1: Retry failed webhooks (closed)

## Next Steps
- Show retries
`,
  );
  expect(await repo.git("status", "--porcelain")).toBe("?? notes/");
});

test("a save keeps a person's additions and line ends, and never overwrites what it cannot read", async () => {
  const { repo } = await activeSession();
  await session(repo, "note", "One");
  const file = fileOf(repo);
  const edited = `\uFEFF# Mine\n\n${repo.read(file)}\n## Ideas\nA queue.\n`.replaceAll("\n", "\r\n");
  repo.write({ [file]: edited });
  await session(repo, "note", "Two");
  expect(repo.read(file)).toBe(edited.replace("1. One", "1. One\r\n2. Two"));

  for (const [content, code] of [
    [edited.replace(" v1 ", " v2 "), "context-newer"],
    [Buffer.from(edited, "utf16le"), "context-unreadable"],
  ]) {
    repo.write({ [file]: content });
    expect((await session(repo, "note", code)).codes).toEqual([code]);
    expect(repo.read(file)).toBe(content.toString());
  }
  repo.write({ [file]: null });
  await session(repo, "note", "Five");
  expect(repo.read(file)).toContain("4. context-unreadable\n5. Five");
});

test("what fails the privacy scan reaches neither the file nor its name", async () => {
  const { repo } = await activeSession();
  repo.write({ "../terms": "webhooks\nbluebird\n", "bluebird.ts": "", "plain.ts": "" });
  repo.env.VINAYA_MEMORY_DENYLIST = repo.path("../terms");
  expect((await session(repo, "note", "Went well")).codes).toEqual(["context-withheld"]);
  const text = repo.read(fileOf(repo));
  expect(text).toMatch(/Went well.*withheld by the privacy scan.*plain\.ts/s);
  expect(fileOf(repo) + text).not.toMatch(/webhooks|bluebird/);

  repo.write({ "../terms": null, [DIR]: null });
  const input = JSON.stringify({ hook_event_name: "PreCompact" });
  expect((await repo.vinaya("agent", "hook", { input })).stdout).toContain("scan-failed");
  expect(repo.exists(DIR)).toBe(false);
});

test("the previous context is the one that started last, and what cannot be read is named", async () => {
  const { repo } = await sessionRepo({ options: { issues: { required: false } } });
  repo.write({
    [`${DIR}/2020-03-04-a.md`]: marked("2020-03-04T15:00:00Z", "the afternoon"),
    [`${DIR}/2020-03-04-z.md`]: marked("2020-03-04T09:00:00Z", "the morning"),
    [`${DIR}/2020-03-01-old.md`]: "## Next Steps\n- the old one\n",
    [`${DIR}/2020-04-01-newer.md`]: marked("2020-04-01T09:00:00Z", "a later Vinaya", 2),
    [`${DIR}/2020-04-02-binary.md`]: Buffer.from([0xff, 0, 1]),
    [`${DIR}/2020-04-03-large.md`]: "x".repeat(2 ** 20 + 1),
    [`${DIR}/2020-04-04-deep.md`]: "> ".repeat(200),
    [`${DIR}/2020-04-05-empty.md`]: "",
    [`${DIR}/2020-04-06-link.md`]: { link: "2020-03-04-z.md" },
    [`${DIR}/README.md`]: "# About this folder\n",
  });
  const first = await session(repo, "start");
  expect(first.previous.nextSteps).toEqual(["the afternoon"]);
  expect(first.codes).toEqual(["context-newer", ...Array(5).fill("context-unreadable")]);

  repo.write({
    [`${DIR}/2020-03-05-by-hand.md`]: "## GITLAB ISSUES\r\n* #7\r\n## next steps:\r\nShip it\r\n",
  });
  expect((await session(repo, "start")).previous).toMatchObject({ issues: ["#7"], nextSteps: ["Ship it"] });
});
