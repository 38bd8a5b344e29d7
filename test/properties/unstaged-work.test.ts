import fc from "fast-check";
import { expect, test } from "vitest";
import { shell } from "../support/checks.js";
import { commit, hookedRepo, LINT, lines, stored } from "../support/fixers.js";
import { runs } from "./runs.js";

const PATHS = ["a.txt", "deep/c d.txt", "new.txt"];
const COMMITTED = { "a.txt": lines(), "deep/c d.txt": lines() };
const FIXERS = {
  passing: "",
  failing: 'echo more >>"$f"; exit 1',
  emptying: ': >"$f"; exit 0',
  crashing: 'echo half >"$f"; kill -KILL $$',
};

const someLines = (minLength) => fc.uniqueArray(fc.integer({ min: 1, max: 20 }), { minLength, maxLength: 3 });
const fileEdits = fc.record({
  staged: fc.option(someLines(1), { freq: 4 }),
  disk: fc.oneof(
    { weight: 3, arbitrary: fc.constant("same") },
    { weight: 3, arbitrary: someLines(1) },
    { weight: 1, arbitrary: fc.constant("deleted") },
  ),
});
const situation = fc.record({
  edits: fc.tuple(...PATHS.map(() => fileEdits)),
  fixer: fc.constantFrom("passing", ...Object.keys(FIXERS)),
});

const squeezed = (text) => text?.replace(/ +/g, " ");
const marked = (numbers, word) => Object.fromEntries(numbers.map((at) => [at, `${word}   ${at}`]));
const drafts = (text) => text?.match(/^draft.*\n/gm);

/** One file's content in the index and on disk. Every unstaged line starts with "draft". */
function versions(path, { staged, disk }) {
  const stagedLines = marked(staged ?? [], "staged");
  const index = staged ? lines(stagedLines) : COMMITTED[path];
  if (disk === "deleted") return { path, index, disk: undefined };
  return { path, index, disk: disk === "same" ? index : lines({ ...stagedLines, ...marked(disk, "draft") }) };
}

test("no unstaged byte is lost or committed, whatever the fixer does, and the next commit works", async () => {
  const format = shell('for f in {files}; do tools/squeeze "$f"; . "$HOME/mischief"; done', {
    include: "*.txt",
    fix: true,
  });
  const repo = await hookedRepo({ "t/format": format, "t/lint": LINT }, { files: COMMITTED });
  const onDisk = (path) => (repo.exists(path) ? repo.read(path) : undefined);

  async function commitWith(fixer, files) {
    repo.write({ "../home/mischief": FIXERS[fixer] });
    const result = await commit(repo);
    expect(result.exitCode, result.all).toBe(fixer === "passing" ? 0 : 1);
    for (const { path, index, disk } of files) {
      const now = onDisk(path);
      if (fixer === "passing") {
        expect(await stored(repo, path)).toBe(squeezed(index) ?? "");
        expect([drafts(now), squeezed(now)]).toEqual([drafts(disk), squeezed(disk)]);
        if (disk === index) expect(now).toBe(squeezed(index));
      } else expect([await stored(repo, path, ""), now]).toEqual([index ?? "", disk]);
    }
  }

  await fc.assert(
    fc.asyncProperty(situation, async ({ edits, fixer }) => {
      fc.pre(edits.some(({ staged }) => staged));
      await repo.sh("git reset -q --hard main; git clean -qfd");
      const files = PATHS.map((path, at) => versions(path, edits[at]));
      await repo.stage(
        Object.fromEntries(files.flatMap(({ path, index }) => (index ? [[path, index]] : []))),
      );
      for (const { path, index, disk } of files) if (disk ?? index) repo.write({ [path]: disk ?? null });
      if (fixer !== "passing") await commitWith(fixer, files);
      await commitWith("passing", files);
    }),
    { ...runs(16), endOnFailure: true },
  );
}, 0);
