import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { finding, repoWith, shell } from "../support/checks.js";
import { eventAt, logged, ndjson } from "../support/event-lines.js";
import { COMMIT, emptyRepo } from "../support/repo.js";

const START = Date.UTC(2026, 2, 4, 9, 30);

test("the log of real runs is listed, and each filter narrows it", async () => {
  const bad = shell(`[ -z "$BAD" ] || { ${finding({ code: "wrong" })}; exit 1; }`, {
    env: { BAD: { optional: true } },
  });
  const repo = await repoWith(
    { "t/good": { run: "true" }, "t/bad": bad },
    { config: { logs: { folder: "../log" } } },
  );
  expect(await repo.vinaya("log")).toMatchObject({
    exitCode: 0,
    stdout: "",
    stderr: expect.stringContaining("no events"),
  });
  await repo.check("--all", ...COMMIT, { env: { BAD: "1", VINAYA_HOST: "hook" } });
  await repo.git("switch", "-qc", "other");
  await repo.check("--all", { env: { VINAYA_CHECK_EXCLUDE: "t/bad" } });

  const shown = async (...flags) =>
    (await repo.vinaya("log", ...flags)).stdout.split("\n").map((line) =>
      line
        .slice(21)
        .replace(/ +/g, " ")
        .replace(/ \([\d.]+ m?s\)$/, ""),
    );
  const [failure, refusal, bypass, pass] = [
    "pre-commit feature fail t/bad: wrong",
    "pre-commit feature refused run of 2 checks; failed: t/bad",
    "manual other bypass VINAYA_CHECK_EXCLUDE of t/bad",
    "manual other pass run of 1 check",
  ];
  expect(await shown("--since", "last year")).toEqual([failure, refusal, bypass, pass]);
  expect(await shown("--check", "t/good")).toEqual([
    "pre-commit feature pass t/good",
    "manual other pass t/good",
  ]);
  expect(await shown("--check", "t/bad")).toEqual([failure, refusal, bypass]);
  expect(await shown("--check", "t/bad", "--outcome", "pass")).toEqual([""]);
  expect(await shown("--outcome", "Refused,bypass")).toEqual([refusal, bypass]);
  expect(await shown("--stage", "pre-commit")).toEqual([failure, refusal]);
  expect(await shown("--branch", "other", "-n", "1")).toEqual([pass]);
  expect(await shown("--outcome", "failed")).toEqual([failure, refusal]);
  const slips = await repo.vinaya("log", "--check=t/god", "--outcome=fail,bypas,ok!!!", "--stage=precommit");
  expect(slips.stderr.split("\n")).toEqual([
    "No event matches. Did you mean the check t/good?",
    'warning: This version logs no outcome "bypas". Did you mean bypass?',
    expect.stringContaining('"ok!!!". The usual ones are pass, fail'),
    'warning: This version logs no stage "precommit". Did you mean pre-commit?',
  ]);
});

test("artifacts from CI are read outside a repository, in order and once, whatever else they hold", async () => {
  const repo = await emptyRepo();
  const outside = repo.at(repo.sandbox);
  outside.env.TZ = "Asia/Kolkata";
  const [first, shard1, shard2, last] = [
    eventAt(START, { subject: { branch: "a\u001b[2J\n::error::\u202E##[b" } }),
    eventAt(START + 864e5),
    eventAt(START + 864e5, { check: "t/b" }),
    eventAt(START + 2 * 864e5, { meta: { schema: 2 } }),
  ];
  const reshaped = { meta: { schema: 3 }, type: "other" };
  outside.write({
    "ci/vinaya-events-shard-1-1/2026-03.ndjson": `\uFEFF${ndjson(shard1, last, reshaped).replaceAll("\n", "\r\n")}`,
    "ci/reports/events/77/2026-03.ndjson": ndjson(
      first,
      '{"meta":{"sch',
      shard2,
      "",
      shard1,
      "Job succeeded",
    ),
    "ci/reports/junit.xml": "<testsuites/>",
  });
  const all = await logged(outside, "ci");
  expect(all.events).toEqual([first, shard2, shard1, last, reshaped]);
  expect(all.read).toEqual({ events: 5, repeated: 1, unreadable: 2, newer: 2 });
  expect(all.stderr.split("\n")).toEqual([
    "warning: Skipped 2 torn or foreign lines (one is in ci/reports/events/77/2026-03.ndjson:2).",
    expect.stringContaining("Kept 2 events of a newer schema"),
  ]);
  expect((await logged(outside, "ci", "--since", "2026-03-05", "--until", "2026-03-05")).events).toEqual([
    shard2,
    shard1,
  ]);
  expect((await outside.vinaya("log", "ci", "--until", "2026-03-04")).stdout).toBe(
    "2026-03-04 15:00:00  pre-commit   a\\u001b[2J\\u000a::error::\\u202e##[b  fail       t/a:",
  );
  expect((await logged(outside)).error.code).toBe("not-a-repository");
});

test("a long log shows its latest events, streams the rest, and can be cut short", async () => {
  const repo = await emptyRepo();
  const events = Array.from({ length: 3000 }, (_, at) => eventAt(START + at, { check: `t/${at}` }));
  repo.write({ ".git/vinaya/events/2026-03.ndjson": ndjson(...events) });
  const { stdout, stderr } = await repo.vinaya("log");
  expect(stdout.match(/t\/\d+/g)).toEqual(events.slice(-50).map(({ check }) => check));
  expect(stderr).toContain("--no-limit");
  expect(await logged(repo)).toMatchObject({ events, more: false });
  expect(await logged(repo, "-n", "2")).toMatchObject({
    events: events.slice(-2),
    more: true,
    read: { events: 2 },
  });
  const cut = await repo.sh('{ vinaya log --no-limit; echo "ended $?" >&2; } | head -1');
  expect(cut).toMatchObject({ stdout: expect.stringMatching(/^.* t\/0:$/), stderr: "ended 0" });
  if (existsSync("/dev/full")) expect((await repo.sh("vinaya log --json > /dev/full")).exitCode).toBe(2);
});

test("what cannot be read is refused with a cure that works", async () => {
  const repo = await emptyRepo();
  const text = ndjson(eventAt(START));
  repo.write({
    "my log.gz": gzipSync(text),
    "zipped/events.zip": "PK\u0003\u0004",
    "wide.ndjson": Buffer.from(`\uFEFF${text}`, "utf16le"),
    "other/notes.txt": "",
  });
  const rows = [
    [["zipped"], "events-packed"],
    [["other"], "no-event-files"],
    [["nowhere"], "file-unreadable"],
    [["--since", "banana"], "bad-date"],
    [["--since", "1d", "--until", "2d"], "bad-date"],
    [["prune", "--older-than", "1d"], "usage"],
  ];
  for (const [args, code] of rows)
    expect(await logged(repo, ...args)).toMatchObject({ exitCode: 2, error: { code } });
  for (const file of ["my log.gz", "wide.ndjson"]) {
    await repo.sh((await logged(repo, file)).error.hint.split(": ")[1]);
  }
  for (const file of ["my log.gz-events.ndjson", "wide.ndjson"])
    expect((await logged(repo, file)).events).toEqual([eventAt(START)]);
});

test("each archive in a folder is named until it is unpacked, and none overwrites another", async () => {
  const repo = await emptyRepo();
  const events = [0, 1, 2, 3].map((at) => eventAt(START + at));
  repo.write({
    "a/2026-03.ndjson": ndjson(events[0]),
    "b/2026-03.ndjson": ndjson(events[1]),
    "ci/c.gz": gzipSync(ndjson(events[2])),
    "ci/d.gz": gzipSync(ndjson(events[3])),
  });
  await repo.sh("tar -cf ci/a.tar -C a . && tar -czf 'ci/b b.tgz' -C b .");
  await repo.sh((await logged(repo, "ci")).error.hint.split(": ")[1]);
  const partly = await logged(repo, "ci");
  expect(partly.events).toEqual([events[0]]);
  for (const warning of partly.stderr.split("\n")) await repo.sh(warning.split(": ")[2]);
  expect(await logged(repo, "ci")).toMatchObject({ events, stderr: "" });
});
