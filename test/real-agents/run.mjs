// `npm run test:agent [-- claude|codex]`: the agents' own CLIs against a scripted model, with no network but loopback.
// AGENT_CLIS may name a folder in which they are already installed.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { AGENTS } from "./agents.mjs";
import { SCENARIOS } from "./scenarios.mjs";

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(AGENTS);
if (!chosen.every((name) => Object.hasOwn(AGENTS, name)))
  refuse(`Choose from: ${Object.keys(AGENTS).join(", ")}`);

const ISOLATED = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const PATH = [dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"].join(
  delimiter,
);
const trial = spawnSync("unshare", [...ISOLATED, "true"], { env: { PATH }, encoding: "utf8" });
if (trial.status !== 0) {
  refuse(
    `No agent was run, because this machine gives no network namespace: ${trial.error?.message ?? trial.stderr.trim()}\nIt takes Linux with user namespaces, unshare and ip.`,
  );
}

const sandbox = realpathSync(mkdtempSync(join(tmpdir(), "vinaya-agents-")));
process.on("exit", () => rmSync(sandbox, { recursive: true, force: true }));
const clis = process.env.AGENT_CLIS ?? join(sandbox, "clis");
if (process.env.AGENT_CLIS === undefined) {
  const flags = ["--prefix", clis, "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, ...chosen.map((name) => AGENTS[name].release)], {
    cwd: sandbox,
    stdio: "inherit",
  });
}

const session = fileURLToPath(new URL("session.mjs", import.meta.url));
for (const name of chosen) {
  for (const scenario of Object.keys(SCENARIOS)) {
    const args = [
      ...ISOLATED,
      process.execPath,
      session,
      name,
      scenario,
      clis,
      join(sandbox, name, scenario),
    ];
    if (spawnSync("unshare", args, { env: { PATH }, stdio: "inherit" }).status !== 0) process.exitCode = 1;
  }
}
