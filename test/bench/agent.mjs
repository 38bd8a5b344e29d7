// The installed agent hook, started by the line in Claude Code's settings.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { env, sh, write } from "./repos.mjs";

export async function agentRows(row, cwd) {
  const packs = {
    "conventional-commit": true,
    "agent-guard": { deny: { "npm publish": "Releases come from CI." } },
  };
  write(cwd, { "vinaya.config.json": JSON.stringify({ packs }) });
  sh(cwd, "vinaya agent install claude --yes");
  const { hooks } = JSON.parse(readFileSync(join(cwd, ".claude/settings.json"), "utf8"));
  const hook = (command) => ({
    name: "Vinaya",
    command: ["sh", "-c", hooks.PreToolUse[0].hooks[0].command],
    cwd,
    env: { ...env, CLAUDE_PROJECT_DIR: cwd },
    before: () =>
      JSON.stringify({
        session_id: "bench",
        transcript_path: "/home/me/git/bench.jsonl",
        cwd,
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        tool_input: { command },
      }),
  });
  for (const command of ["npm publish", 'git commit -m "did stuff"']) {
    if (!isDenied(hook(command))) throw new Error(`The hook let this through: ${command}`);
  }
  const node = { name: "node -e 0", command: ["node", "-e", "0"], cwd, env };
  for (const [work, command] of [
    ["a command that is none of its business", "npm test 2>&1 | tail -n 20"],
    ["`git status`", "git status"],
    ["`git commit` under `conventional-commit`, 5,000 files", 'git commit -m "feat: add the cart"'],
  ]) {
    await row(`The installed agent hook: ${work}`, [hook(command), node], { memory: false });
  }
}

function isDenied({ command: [program, ...args], cwd, env, before }) {
  return spawnSync(program, args, { cwd, env, input: before() }).status === 2;
}
