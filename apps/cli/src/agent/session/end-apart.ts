import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "../../session/scope.js";
import { now } from "../../system/clock.js";
import { ownCommand } from "../../system/self.js";
import { CODEX_END_TIMEOUT } from "../limits.js";

/**
 * Codex kills this hook before a remote, the checks and a forge can all answer. So the end gets a process of its
 * own, which may outlive it. If it is blocked, the next start tells why.
 */
export async function endApart({ repo, env }: Scope): Promise<[]> {
  const options = { cwd: repo.root, env, detached: true, stdio: "ignore", windowsHide: true } as const;
  const child = spawn(process.execPath, [ownCommand(), "session", "end"], options);
  const left = Math.max(0, (CODEX_END_TIMEOUT - 1) * 1000 - now());
  await Promise.race([once(child, "exit"), sleep(left)]);
  return [];
}
