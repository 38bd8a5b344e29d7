import { expect, test } from "vitest";
import { hookedRepo, LINT } from "../support/fixers.js";

test("the command that repeats a refusal fails too, though git staged the change only for that commit", async () => {
  const repo = await hookedRepo({ "t/lint": LINT });
  repo.write({ "b.txt": "BAD\n" });
  const hints = new Set();
  for (const how of ["-a", "b.txt"])
    hints.add(/To run it again: (.+)/.exec((await repo.sh(`git commit -m x ${how}`)).all)?.[1]);
  expect(hints.size).toBe(1);
  const again = await repo.sh([...hints][0]);
  expect([again.exitCode, again.all]).toEqual([1, expect.stringContaining("b.txt")]);
});
