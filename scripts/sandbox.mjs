import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** An empty folder `repo` that lasts as long as this process, and a shell in it that has the built command. */
export function openSandbox() {
  const sandbox = mkdtempSync(join(tmpdir(), "vinaya-demo-"));
  process.on("exit", () => rmSync(sandbox, { recursive: true, force: true }));
  const repo = join(sandbox, "shop");
  for (const folder of [repo, join(sandbox, "bin")]) mkdirSync(folder);
  symlinkSync(fileURLToPath(new URL("../dist/vinaya.cjs", import.meta.url)), join(sandbox, "bin/vinaya"));
  // A home of its own keeps your git settings and tokens out of the demo.
  const env = {
    PATH: join(sandbox, "bin") + delimiter + process.env.PATH,
    HOME: sandbox,
    GIT_CONFIG_NOSYSTEM: "1",
  };

  function run(command, expected = 0) {
    const { stdout, status } = spawnSync("sh", ["-ec", `exec 2>&1\n${command}`], {
      cwd: repo,
      env,
      encoding: "utf8",
    });
    if (status === expected) return stdout;
    console.error(`${stdout}\nThe demo stopped: this exited with ${status}, not ${expected}:\n${command}`);
    process.exit(1);
  }
  return { repo, env, run };
}
