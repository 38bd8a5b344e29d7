import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { errorCode } from "./files.js";

/** Windows has no process groups, and `detached` would open a console there. */
export const OWN_GROUP: boolean = process.platform !== "win32";

/** Says whether the group still had a member. */
function signalGroup(pid: number, signal: "SIGTERM" | "SIGKILL" | 0): boolean {
  if (!OWN_GROUP) {
    if (signal !== 0) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
    return false;
  }
  try {
    return process.kill(-pid, signal);
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    if (errorCode(error) === "ESRCH" || errorCode(error) === "EPERM") return false;
    throw error;
  }
}

/** Asks the group that `pid` leads to end, and kills whatever is left after `graceMs`. */
export async function endGroup(pid: number, graceMs: number): Promise<void> {
  const deadline = Date.now() + graceMs;
  let alive = signalGroup(pid, "SIGTERM");
  if (!alive) return;
  while (alive && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    alive = signalGroup(pid, 0) && !onlyZombiesIn(pid);
  }
  signalGroup(pid, "SIGKILL");
}

/** In a container the first process is often slow to collect orphans, and until then they count as members. */
function onlyZombiesIn(group: number): boolean {
  if (process.platform !== "linux") return false;
  const others = readdirSync("/proc").map((name) => (/^\d+$/.test(name) ? statusOf(name) : undefined));
  return !others.some((status) => status?.group === group && !status.zombie);
}

export function isZombie(pid: number): boolean {
  return statusOf(String(pid))?.zombie ?? false;
}

function statusOf(pid: string): { zombie: boolean; group: number } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const [state, , group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { zombie: state === "Z", group: Number(group) };
  } catch {
    return undefined;
  }
}
