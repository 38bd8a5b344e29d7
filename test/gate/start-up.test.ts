import { expect, test } from "vitest";
import { COMMIT, tempRepo } from "../support/repo.js";

test("a commit with nothing to run does not load Node's hash functions", async () => {
  const repo = await tempRepo({
    config: { checks: { "t/python": { run: "true {files}", include: "*.py" } } },
  });
  const { checks } = await repo.check("--all", "--plan", "--staged");
  const off = Object.fromEntries(checks.map(({ name }) => [name, false]));
  await repo.stage({
    "vinaya.config.yaml": { checks: { ...off, "t/python": { run: "true {files}", include: "*.py" } } },
  });
  repo.write({
    "../watch.cjs":
      'process.on("exit", () => console.log(process.moduleLoadList.includes("NativeModule crypto")));',
  });
  const env = { NODE_OPTIONS: `--require ${repo.path("../watch.cjs")}` };
  const hashed = async () =>
    (await repo.vinaya("check", "--all", ...COMMIT, { env })).stdout.split("\n").at(-1);
  // The first run compiles the policy.
  expect([await hashed(), await hashed()]).toEqual(["true", "false"]);
});
