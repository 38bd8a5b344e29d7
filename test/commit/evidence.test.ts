import { expect, test } from "vitest";
import { tempRepo } from "../support/repo.js";
import { activeSession, session } from "../support/session.js";
import { follow, reviewed } from "./support.js";

const PARTS = ["--type", "fix", "--title", "add a (#1)", "--from-runs"];

test("a run counts for the commit, its summary and the session whatever a context file holds", async () => {
  const { repo } = await activeSession();
  const context = ".claude/session-context/one.md";
  repo.write({ "a.ts": "a\n", [context]: "later\n" });
  const commit = () => reviewed(repo, ...PARTS, "--", "a.ts", context);
  const run = (...paths) => repo.vinaya("test", ...paths, "--", "test", "-e", repo.path(".git/ready"));
  await run("--path", "a.ts");
  expect((await commit()).codes).toEqual(["failed-run"]);
  repo.write({ ".git/ready": "" });
  await run("--path", "a.ts");
  const made = await commit();
  expect(made.exitCode, made.stdout + made.stderr).toBe(0);

  const standing = async () => [
    JSON.parse((await repo.vinaya("commit", "summary", "--json")).stdout).data.commits[0].verification[0]
      .evidence,
    (await session(repo, "status")).commits[0].tested,
  ];
  expect(await standing()).toEqual(["recorded", true]);
  await repo.sh("rm .git/ready");
  await run();
  expect(await standing()).toEqual(["stated", false]);
});

test("hints repeat a run on the same files, in the same folder and with the same message", async () => {
  const checks = { "shop/ticket": { run: "grep -q SHOP {message}", validates: "message" } };
  const repo = await tempRepo({ files: { "web/a.ts": "a\n", "b.ts": "b\n" }, config: { checks } });
  repo.write({ "web/a.ts": "a2\n", "b.ts": "b2\n" });
  const commit = (message, ...flags) => reviewed(repo, "-m", message, ...flags, "--", "web/a.ts");
  expect((await commit("Edit")).hint).toContain("To run it again: give --dry-run to the same vinaya commit");
  expect((await commit("Edit", "--dry-run")).codes).toEqual(["check-failed"]);

  const quoted = await repo.vinaya("test", "--path", "web/a.ts", "--timeout", "60", "--", "grep -qx b b.ts");
  expect(quoted.stderr).toContain("vinaya test --path web/a.ts --timeout 60 -- grep");
  await follow(repo, quoted.stderr);

  await repo.sh(`cd web && vinaya test --path a.ts -- test -e '${repo.path(".git/ready")}'`);
  const failed = await commit("SHOP-1");
  expect(failed.codes).toEqual(["failed-run"]);
  repo.write({ ".git/ready": "" });
  await repo.sh(failed.hint.split("again: ")[1]);
  expect((await commit("SHOP-1")).exitCode).toBe(0);
});
