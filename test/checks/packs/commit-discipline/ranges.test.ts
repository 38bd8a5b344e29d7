import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codesOf, commitAll, judgeAll } from "../../../support/history.js";
import { expectQuietPass, expectRefusal, expectWarnings, RINGS } from "../../../support/judging.js";
import { conflict } from "../hygiene/support.js";
import { disciplinedRepo, full, judgePending, lines, NO_RED, withTrailers } from "./messages.js";

const files = { "test/old.test.ts": "// old\n" };
const marker = `${conflict().split("\n")[0]}\n`;
const ALLOW_MARKERS = { GIT_DISCIPLINE_ALLOW_CONFLICT_MARKERS: "1" };

test("unfinished work may be committed, and not pushed", async () => {
  const repo = await disciplinedRepo();
  const message = withTrailers("Slice: wip", NO_RED);
  expect((await judgePending(repo, message)).found).toEqual([]);
  expect(codesOf((await judgePending(repo, withTrailers("Slice: wip"))).found)).toEqual([
    "missing-red-then-green",
  ]);
  const [id] = await commitAll(repo, [
    message,
    "Keep it\n\nSlice: wip\n\nwas prose.",
    withTrailers("Slice: wipers + spec"),
  ]);
  const refused = await RINGS.push(repo, "wip-push");
  expectRefusal(refused, "wip-push");
  expect(refused.errors[0].message).toContain(`${id.slice(0, 12)} "Keep the basket"`);
  const allowed = await RINGS.push(repo, "wip-push", { GIT_DISCIPLINE_ALLOW_WIP_PUSH: "1" });
  expectWarnings(allowed, "wip-push");
  expect(allowed.errors[0].bypass).toEqual({ kind: "wip-push", mechanism: "env" });
  expectRefusal(await RINGS.ci(repo, "wip-push"), "wip-push");
});

test("conflict markers stop the commit that adds them, and only warn afterwards", async () => {
  const repo = await disciplinedRepo();
  await repo.stage({ "a.js": `ok \n${marker}` });
  const refused = await judgePending(repo, "Merge it\n");
  expect(refused.found).toMatchObject([
    { code: "conflict-markers", severity: "error", file: "a.js", line: 2 },
  ]);
  expect((await judgePending(repo, "Merge it\n", ALLOW_MARKERS)).found).toMatchObject([
    { severity: "warning", bypass: { kind: "conflict-markers", mechanism: "env" } },
  ]);
  const id = await repo.commit();
  await repo.stage({ "a.js": `ok \n${marker}more\n` });
  expect((await judgePending(repo, "Keep it\n")).found).toEqual([]);
  await repo.commit();
  await repo.commit({ "a.js": "ok\n" });
  const stored = await RINGS.ci(repo, "conflict-markers");
  expectWarnings(stored, "conflict-markers");
  expect(stored.errors[0].message).toContain(id.slice(0, 12));
});

test("a merge is not blamed for a marker that the base branch holds", async () => {
  const repo = await disciplinedRepo();
  await repo.commit({ own: "own\n" });
  await repo.git("switch", "-q", "main");
  await repo.commit({ "fixture.js": marker });
  await repo.sh("git push -q origin main && git switch -q feature && git merge -q --no-commit main");
  expect((await judgePending(repo, "Merge main\n")).found).toEqual([]);
  await repo.commit({}, "Merge main");
  expectQuietPass(await RINGS.ci(repo, "conflict-markers"));
});

test("beside hygiene a marker that is committed stays an error, and hygiene alone has no escape", async () => {
  const repo = await disciplinedRepo({ packs: { hygiene: true } });
  await repo.stage({ "a.js": marker });
  expect(codesOf((await judgePending(repo, "Keep it\n")).found)).toEqual(["conflict-markers"]);
  expectWarnings(await RINGS.commit(repo, "conflict-markers", ALLOW_MARKERS), "conflict-markers");
  await repo.commit();
  expectRefusal(await RINGS.push(repo, "conflict-markers", ALLOW_MARKERS), "conflict-markers");
  await repo.stage({ "vinaya.config.yaml": "packs: { hygiene: true }\n" });
  expectRefusal(await RINGS.commit(repo, "conflict-markers", ALLOW_MARKERS), "conflict-markers");
});

test("ten times the commits take no more git processes", async () => {
  const repo = await disciplinedRepo({ files });
  const log = join(repo.sandbox, "trace");
  const three = (at) => [
    { message: "Keep it", files: { [`long${at}`]: lines(6) } },
    {
      message: full({ "Red-then-green": `t${at}.ts:1 # lasts` }),
      files: { [`t${at}.ts`]: `it("lasts")\n${lines(1)}`, [`v${at}.swift`]: `import UIKit\n${lines(1)}` },
    },
    { message: withTrailers("Slice: wip"), files: { [`m${at}.js`]: marker + lines(1) } },
  ];
  async function measure(rounds) {
    await commitAll(repo, rounds.flatMap(three));
    rmSync(log, { force: true });
    const { checks } = await repo.check("--all", "--stage", "ci", { env: { GIT_TRACE: log } });
    const starts = readFileSync(log, "utf8").match(/built-in: git /g).length;
    return { starts, found: checks.flatMap(({ errors }) => errors).length };
  }
  const few = await measure([0]);
  expect(few.found).toBe(4);
  expect(await measure([1, 2, 3, 4, 5, 6, 7, 8, 9])).toEqual({ starts: few.starts, found: 40 });
});

test("messages of nearly 1 MiB that are made to be slow get their verdicts", async () => {
  const repo = await disciplinedRepo({ files });
  const fill = (unit) => unit.repeat(1_000_000 / Buffer.byteLength(unit));
  const spec = (name) => ({
    message: full({ "Red-then-green": `a.ts:1 # ${name}` }),
    files: { "a.ts": `it${fill(" ")}${fill('it "')}${lines(1)}` },
  });
  const rows = [
    [`Keep it\n\na${fill("\u0301\u0316")}`, "missing-slice", "why-too-short"],
    [`Keep it\n\na${fill(" ")}b`, "missing-slice", "why-too-short"],
    [`Keep it\n\na${fill("\n ")}c`, "missing-slice"],
    [fill("я")],
    [full({ Visual: `n/a (${fill("follow ")})` }), "visual-rationale-vague"],
    [full({ Tests: fill("a.ts#,") }), "tests-path-not-found"],
    [full({ Verified: `n/a ${fill("(")}`, "Co-authored-by": "x" })],
    [full({ "Co-authored-by": fill("a@") })],
    [spec(fill('it "')), "red-then-green-test-not-found"],
    [spec('it "it "x'), "red-then-green-test-not-found"],
  ];
  const found = await judgeAll(
    repo,
    "commit-body",
    rows.map(([message]) => message),
  );
  expect(found.map(codesOf)).toEqual(rows.map(([, ...codes]) => codes));
  const { by } = await repo.check("commit-subject", "ai-coauthor", "--stage", "ci");
  expect(codesOf(by["commit-subject"].errors)).toEqual(["body-line-too-long", "subject-too-long"]);
  expect(by["ai-coauthor"].status).toBe("pass");
});
