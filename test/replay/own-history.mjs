// `node test/replay/own-history.mjs`, after a build: does a replay of this repository agree with the gate?
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { env, sandbox, write } from "../bench/repos.mjs";
import { compareWithGate } from "./agreement.mjs";

const DRAFT = {
  packs: { hygiene: { maxFileKb: 16 }, "conventional-commit": true, memory: true },
  checks: {
    "large-files": { advisory: true },
    "own/no-console": { forbid: "console\\.log", include: "*.{ts,mjs}" },
  },
};

const cwd = join(sandbox, "clone");
execFileSync("git", ["clone", "-q", fileURLToPath(new URL("../..", import.meta.url)), cwd], { env });
write(sandbox, { "draft.json": JSON.stringify(DRAFT) });
const { replay, findings, differences } = compareWithGate({ cwd, env, draft: join(sandbox, "draft.json") });

console.table(replay.checks);
for (const difference of differences) console.log(JSON.stringify(difference));
console.log(
  `${replay.totals.replayed} commits, ${replay.checks.length} checks, ${findings} findings: ${differences.length} differences`,
);
process.exitCode = differences.length === 0 && replay.totals.refused > 0 ? 0 : 1;
