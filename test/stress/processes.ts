// Finds every process that a command gave rise to, even one that left its group and cleared its environment.
// The mark is a limit on CPU time of many days: all descendants inherit it, and /proc shows it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "../support/repo.js";
import { type Breach, breach } from "./play.js";

/** How long a process may take to notice that the command is gone. */
const PATIENCE_MS = 10_000;
/** A command that takes this long has hung. */
const LONGEST_MS = 100_000;

let started = 0;

function read(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

export function signal(pid: number, name: string): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Starts a command as a terminal does, as the leader of a process group. */
export function start(repo: Repo, line: string[], env = {}, patienceMs = PATIENCE_MS) {
  const mark = process.pid * 100_000 + ++started;
  const child = spawn("sh", ["-c", `ulimit -t ${mark}; exec "$@"`, "sh", ...line], {
    cwd: repo.dir,
    env: { ...repo.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  const marked = new RegExp(`^Max cpu time +${mark} `, "m");
  const alive = () =>
    readdirSync("/proc")
      .filter((pid) => /^\d+$/.test(pid) && marked.test(read(pid, "limits")))
      .filter((pid) => /\) [^ZX] /.test(read(pid, "stat")))
      .map((pid) => ({ pid: Number(pid), line: read(pid, "cmdline").replaceAll("\0", " ") }));
  const [exited, closed] = [once(child, "exit"), once(child, "close")];

  async function finish() {
    await Promise.race([exited, sleep(LONGEST_MS, undefined, { ref: false })]);
    const deadline = Date.now() + patienceMs;
    let left = alive();
    for (; left.length > 0 && Date.now() < deadline; left = alive()) await sleep(20);
    for (const { pid } of left) signal(pid, "SIGKILL");
    const [exitCode] = await closed;
    const strays: Breach[] = left.flatMap(({ line }) => breach("stray", `the process ${line}`));
    return { exitCode, all: Buffer.concat(chunks).toString(), strays };
  }
  return {
    pid: child.pid,
    alive,
    exited,
    running: () => child.exitCode === null && !child.signalCode,
    finish,
  };
}

export type Ended = Awaited<ReturnType<ReturnType<typeof start>["finish"]>>;

export function run(repo: Repo, line: string[], env = {}): Promise<Ended> {
  return start(repo, line, env).finish();
}
