import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, hookedRepo, LINT } from "../support/fixers.js";
import { projectRoot } from "../support/repo.js";

const WRAPPER = join(projectRoot, "dist/read-ahead.sh");
const HOOK = "vinaya check --all --diff-only --local --skip-full";

/** Runs the hook's command on answers that `between` has had its way with. */
function withAnswers(repo, between) {
  const script = `cat >"$HOME/answers"; ${between}; ${HOOK} <"$HOME/answers"`;
  return repo.run(WRAPPER, "sh", "-ec", script, { env: { GIT_INDEX_FILE: ".git/index" } });
}

test.each([
  ["a branch's first commit", false],
  ["a later commit", true],
])("%s asks git nothing twice", async (_, later) => {
  const repo = await hookedRepo({ "t/lint": LINT });
  if (later) await repo.commit({ "c.txt": "c\n" });
  await repo.stage({ "b.txt": "BAD\n" });
  const trace = join(repo.env.HOME, "trace");
  const refused = await commit(repo, { env: { GIT_TRACE: trace } });
  expect(refused.all).toContain("b.txt");
  expect(refused.exitCode).toBe(1);
  const started = readFileSync(trace, "utf8").match(/(?<=built-in: git )\S+/g);
  for (const name of ["config", "for-each-ref", "write-tree", "diff-tree"])
    expect(started.filter((one) => one === name)).toEqual([name]);
  expect(started.filter((one) => one === "merge-base")).toHaveLength(later ? 1 : 0);
  expect(readdirSync(repo.env.TMPDIR)).toEqual([]);
});

test("what is staged after git was read is judged", async () => {
  const repo = await hookedRepo({ "t/lint": LINT });
  await repo.stage({ "b.txt": "good\n" });
  const result = await withAnswers(repo, "echo BAD >b.txt; git add b.txt");
  expect(result.all).toContain("t/lint");
  expect(result.exitCode).toBe(1);
});

test.each([0, 150, 700, -200, -2])("answers cut off at byte %i give the same verdict", async (bytes) => {
  const repo = await hookedRepo({ "t/lint": LINT });
  await repo.stage({ "b.txt": "BAD\n" });
  const cut = `node -e 'const p = process.argv[1]; fs.writeFileSync(p, fs.readFileSync(p).subarray(0, ${bytes}))'`;
  const result = await withAnswers(repo, `${cut} "$HOME/answers"`);
  expect(result.all).toContain("t/lint");
  expect(result.exitCode).toBe(1);
});

test("a check that runs vinaya itself is given no answers", async () => {
  const run = `sh -c 'test -z "$VINAYA_READ_AHEAD"'`;
  const repo = await hookedRepo({ "t/env": { run, inheritEnv: true } });
  await repo.stage({ "b.txt": "good\n" });
  expect((await commit(repo)).all).toContain("ok; ");
});
