import { expect, test } from "vitest";
import { commit, FORMAT, hookedRepo, LINT, lines, stored } from "../../support/fixers.js";
import { accepted, expectFixedAroundEdit, MESSY, refused, stagePartly, TIDY } from "./steps.js";

const SCRATCH = '"$HOME"/.cache/vinaya/scratch "$HOME"/Library/Caches/vinaya/scratch';
const inEachCheckout = (script) =>
  `for home in ${SCRATCH}; do for s in "$home"/*; do [ ! -d "$s" ] || { ${script}; hit=1; }; done; done; test -n "$hit"`;

test.each([
  ["the cache holds rubbish", 'for f in .git/vinaya/cache/*/*; do echo rubbish >"$f"; done'],
  ["the cache is a file", "rm -r .git/vinaya/cache; : >.git/vinaya/cache"],
  [
    "journals are torn",
    `cd .git/vinaya/journal; echo '{"sche' >1-0.json; echo null >2-0.json; mkdir 3-0.json`,
  ],
  ["the journal folder is a file", "rm -r .git/vinaya/journal; : >.git/vinaya/journal"],
  ["a scratch checkout has a broken index", inEachCheckout('echo rubbish >"$s/tree/repo/.git/index"')],
  ["a scratch checkout has other tools", inEachCheckout('echo "#!/bin/sh" >"$s/tree/repo/tools/no-bad"')],
  ["a scratch checkout has lost its repository", inEachCheckout('rm -r "$s/tree/repo/.git"')],
  [
    "old scratch checkouts are files",
    inEachCheckout('rm -r "$s"; for n in 1 2 3 4 5 6 7; do : >"$s$n"; done'),
  ],
])("commits are still judged and fixed when %s", async (_, damage) => {
  const cached = { inputs: [], perFile: true };
  const repo = await hookedRepo({ "t/format": { ...FORMAT, ...cached }, "t/lint": { ...LINT, ...cached } });
  await repo.stage({ "b.txt": "b   1\n" });
  accepted(await commit(repo));
  await stagePartly(repo, "c.txt");
  accepted(await commit(repo));
  accepted(await repo.sh(damage));

  await repo.stage({ "b.txt": "BAD\n" });
  repo.write({ "b.txt": "good\n" });
  refused(await commit(repo), "t/lint failed");
  await repo.stage({ "b.txt": MESSY });
  accepted(await commit(repo));
  await stagePartly(repo);
  accepted(await commit(repo));
  await expectFixedAroundEdit(repo);
  expect([await stored(repo, "b.txt"), repo.read("b.txt")]).toEqual([TIDY, TIDY]);
});

test("a file that has no room for its fix keeps every unstaged byte", async () => {
  const grow = { run: "tools/grow {files}", include: "*.txt", fix: true };
  const files = {
    "tools/grow": { script: '#!/bin/sh\nt=$(cat "$1"); { yes fixed | head -n 50000; echo "$t"; } >"$1"\n' },
  };
  const repo = await hookedRepo({ "t/grow": grow }, { files });
  await repo.stage({ "a.txt": lines({ 10: "staged" }) });
  const edited = lines({ 10: "staged" }) + "draft\n".repeat(50_000);
  repo.write({ "a.txt": edited });
  // Shells count this limit in blocks of 512 or 1,024 bytes. Each version of the file fits, and their merge does not.
  const limit =
    "ulimit -f 800; [ $( (ulimit -f 1; head -c 1024 /dev/zero >../probe) 2>/dev/null; wc -c <../probe) -eq 512 ] || ulimit -f 400";
  const result = await repo.sh(`set +e; ${limit}; git commit -qm Change`);
  expect(repo.read("a.txt").length, result.all).toBe(edited.length);
  accepted(result);
  expect(result.all).toContain("could not be written (EFBIG)");
  expect(await repo.git("status", "--porcelain")).toBe(" M a.txt");
});
