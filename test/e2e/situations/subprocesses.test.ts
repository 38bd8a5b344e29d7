import { expect, test } from "vitest";
import { isRunning, shell } from "../../support/checks.js";
import { commit, hookedRepo } from "../../support/fixers.js";
import { refused } from "./steps.js";

test("a fault in the last of 20,000 long paths is found behind 50 MB of output", async () => {
  const noise = `[ -e "$HOME/loud" ] || { : >"$HOME/loud"; yes ${"noise ".repeat(16)} | head -c 50000000; }`;
  const repo = await hookedRepo({
    "t/lint": shell(`${noise}; ! grep -l BAD {files}`, { include: "*.txt", timeoutMs: 100_000 }),
  });
  const name = (at) => `many/${String(at).padStart(141, "0")}.txt`;
  repo.write(
    Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [name(at), at === 19_999 ? "BAD\n" : ""])),
  );
  await repo.git("add", "many");
  const result = await commit(repo);
  refused(result, "t/lint failed");
  expect(result.all).toContain(name(19_999));
  expect(result.all.length).toBeLessThan(200_000);
});

test("no check waits for input or for what it left running, and none outlives its timeout", async () => {
  const repo = await hookedRepo({
    "t/reads": { run: "cat" },
    "t/leaves": shell('sleep 600 & echo $! >"$HOME/left"'),
    "t/waits": shell(`(trap '' TERM; exec sleep 600) & echo $! >"$HOME/deaf"; wait`, { timeoutMs: 2000 }),
  });
  await repo.stage({ "b.txt": "new\n" });
  const result = await commit(repo);
  refused(result, /t\/waits timed out/);
  expect(result.all).toContain("2 passed");
  for (const file of ["left", "deaf"])
    expect(await isRunning(repo, repo.read(`../home/${file}`).trim())).toBe(false);
});
