import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { only } from "../support/checks.js";
import { hookedRepo } from "../support/fixers.js";
import { COMMIT } from "../support/repo.js";
import { runs } from "./runs.js";

/** Fails on the word "ban" from any of its sources. With `fix` first, that word makes it shout its files. */
const judge = (word) => ({
  script: `#!/bin/sh
task=$1; words="${word} $2 $WORD $(cat rules.rc built/local.rc)"; shift 2
[ $# -gt 0 ] || set -- *.txt
for f; do case "$task $words $(cat "$f")" in
  fix*ban*) text=$(tr a-z A-Z <"$f"); echo "$text" >"$f";;
  *ban*) exit 1;;
esac; done
`,
});

function config(word) {
  const reads = { include: "*.txt", inputs: ["*.rc"], env: { WORD: true } };
  return only({
    "t/fix": { ...reads, run: `tools/judge fix ${word} {files}`, fix: true, perFile: true },
    "t/each": { ...reads, run: `tools/judge lint ${word} {files}`, perFile: true },
    "t/given": { ...reads, run: `tools/judge lint ${word} {files}` },
    "t/whole": { ...reads, run: `tools/judge lint ${word}` },
  });
}

const TRACKED = {
  file: (word) => ({ "a.txt": `${word}\n` }),
  otherFile: (word) => ({ "c.txt": `${word}\n` }),
  input: (word) => ({ "rules.rc": word }),
  script: (word) => ({ "tools/judge": judge(word) }),
  config: (word) => ({ "vinaya.config.yaml": config(word) }),
};

async function set(repo, source, word, staged) {
  if (source === "env") repo.env.WORD = word;
  else if (source === "ignoredInput") repo.write({ "built/local.rc": word });
  else if (staged) await repo.stage(TRACKED[source](word));
  else repo.write(TRACKED[source](word));
}

const SOURCES = [...Object.keys(TRACKED), "ignoredInput", "env"];
const step = (source) =>
  fc.record({
    source: fc.constant(source),
    word: fc.constantFrom("ban", "ban", "one", "two"),
    staged: fc.constantFrom(true, true, false),
    flags: fc.constantFrom(COMMIT, [...COMMIT, "--fix"], ["--worktree"]),
  });
/** Every source is edited once, in any order. */
const session = fc
  .shuffledSubarray(SOURCES, { minLength: SOURCES.length })
  .chain((order) => fc.tuple(...order.map(step)));

/** Runs the checks and puts back whatever a fixer changed. */
async function outcome(repo, flags) {
  const paths = [".git/index", "a.txt", "c.txt"];
  const before = Object.fromEntries(paths.map((path) => [path, readFileSync(repo.path(path))]));
  const { exitCode, checks } = await repo.check("--all", ...flags);
  const files = [await repo.git("ls-files", "--stage"), repo.read("a.txt"), repo.read("c.txt")];
  if (checks.some(({ fixed }) => fixed)) repo.write(before);
  const verdicts = checks.map(({ name, status, errors, fixed }) => ({ name, status, errors, fixed }));
  return { seen: { exitCode, verdicts, files }, cached: checks.filter(({ cached }) => cached) };
}

test("a run with the cache agrees with one without, whatever was edited in between", async () => {
  const repo = await hookedRepo({}, { files: { ".gitignore": "built/\n" } });
  const hits = {};
  let steps = 0;
  let refusals = 0;

  await fc.assert(
    fc.asyncProperty(session, async (edits) => {
      await repo.vinaya("cache", "clear");
      for (const source of SOURCES) await set(repo, source, "one", true);
      for (const { source, word, staged, flags } of edits) {
        // A pass from just before the edit is the one that a wrong key would bring back.
        expect((await repo.check("--all", ...flags)).exitCode).toBe(0);
        await set(repo, source, word, staged);
        const [remembered, fresh] = [
          await outcome(repo, flags),
          await outcome(repo, [...flags, "--no-cache"]),
        ];
        expect(remembered.seen).toEqual(fresh.seen);
        expect(fresh.cached).toEqual([]);
        for (const { name } of remembered.cached) hits[name] = (hits[name] ?? 0) + 1;
        steps += 1;
        if (fresh.seen.exitCode !== 0) refusals += 1;
        if (word === "ban") await set(repo, source, "one", true);
      }
    }),
    { ...runs(3), endOnFailure: true },
  );
  for (const name of ["t/fix", "t/each", "t/given", "t/whole"])
    expect(hits[name], name).toBeGreaterThan(steps / 6);
  expect(refusals).toBeGreaterThan(steps / 8);
}, 0);
