import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentHook, stopCall } from "../support/agent.js";
import { tempRepo } from "../support/repo.js";

const config = {
  packs: { "agent-guard": true },
  checks: {
    "team/no-todo": { forbid: "TODO", include: "*.txt", hint: "Finish it first." },
    "team/lint": { run: "! grep -H oops {files}", shell: true, include: "*.txt" },
    "team/upper": { run: "sed -i s/lower/UPPER/ {files}", fix: true, include: "*.txt" },
  },
};
const runs = (repo) => repo.events().filter(({ kind }) => kind !== "agent").length;

test("a stop hands back what the commit gate refuses, once, and touches nothing", async () => {
  const repo = await tempRepo({ config });
  await repo.stage({ "a.txt": "fine\n" });
  repo.write({ "a.txt": "TODO\n", "new.txt": "lower oops\n" });
  const index = readFileSync(repo.path(".git/index"));
  expect((await agentHook(repo, stopCall(true))).verdict).toBe("pass");

  const first = await agentHook(repo, stopCall());
  expect(first.verdict).toBe("deny");
  expect(first.codes).toEqual(expect.arrayContaining(["uncommitted-work-refused", "fix-needed"]));
  expect(first.text).toContain("Finish it first.");
  expect(repo.read("new.txt")).toBe("lower oops\n");
  expect(readFileSync(repo.path(".git/index"))).toEqual(index);

  const before = runs(repo);
  expect((await agentHook(repo, stopCall())).verdict).toBe("pass");
  expect(runs(repo)).toBe(before);
  repo.write({ "new.txt": "oops\n" });
  expect((await agentHook(repo, stopCall())).text).toContain("new.txt:oops");
  repo.write({ "a.txt": "done\n", "new.txt": null });
  expect((await agentHook(repo, stopCall())).verdict).toBe("pass");
});

test.for([true, false])("an agent that stops on main is not told off (origin: %s)", async (origin) => {
  const repo = await tempRepo({ config, branch: "main", origin });
  expect((await agentHook(repo, stopCall())).verdict).toBe("pass");
  expect(repo.events()).toEqual([]);
  repo.write({ "notes.txt": "The person's own.\n" });
  expect(await agentHook(repo, stopCall())).toMatchObject({ verdict: "pass", text: "" });
  expect(runs(repo)).toBeGreaterThan(0);
});
