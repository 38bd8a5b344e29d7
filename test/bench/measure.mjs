// Times whole processes. Contestants take turns in a shuffled order, so that a drifting machine favours none.
import { spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "./repos.mjs";

/**
 * A contestant is `{ name, command: [program, ...args], cwd, env, before?, verify? }`. `before` runs untimed
 * ahead of each start and may return its standard input, and `verify` throws unless the run did its work.
 */
export function race(contestants, { rounds, warmups = 4 }) {
  const times = new Map(contestants.map(({ name }) => [name, []]));
  for (let round = -warmups; round < rounds; round++) {
    for (const contestant of shuffled(contestants)) {
      const ms = timeOnce(contestant);
      if (round >= 0) times.get(contestant.name).push(ms);
    }
  }
  return Object.fromEntries([...times].map(([name, samples]) => [name, summarise(samples)]));
}

export function timeOnce({ name, command: [program, ...args], cwd, env, before, verify }) {
  const input = before?.();
  const stdio = [input === undefined ? "ignore" : "pipe", "pipe", "pipe"];
  const started = performance.now();
  const result = spawnSync(program, args, { cwd, env, encoding: "utf8", input, stdio });
  const ms = performance.now() - started;
  if (result.status !== 0)
    throw new Error(`${name} failed:\n${result.error ?? ""}${result.stdout}${result.stderr}`);
  verify?.(result.stdout + result.stderr);
  return ms;
}

export function gitProcesses(contestant) {
  const trace = join(sandbox, "trace");
  rmSync(trace, { force: true });
  timeOnce({ ...contestant, env: { ...contestant.env, GIT_TRACE: trace } });
  return `${contestant.name}: ${readFileSync(trace, "utf8").match(/built-in: git /g).length}`;
}

function shuffled(items) {
  return items
    .map((item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export function summarise(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.round((sorted.length - 1) * share)];
  return {
    median: (at(0.5) + sorted[Math.floor((sorted.length - 1) / 2)]) / 2,
    low: at(0.25),
    high: at(0.75),
  };
}

/**
 * Peak resident memory in MB, from Linux's /proc. `total` is the largest sum of the high-water marks of the
 * processes alive at one moment, so pages that they share count once for each. `own` is the largest one.
 */
export async function peakMemory({ command: [program, ...args], cwd, env, before }, runs = 3) {
  if (process.platform !== "linux") return { total: Number.NaN, own: Number.NaN };
  const peak = { total: 0, own: 0 };
  for (let run = 0; run < runs; run++) {
    const input = before?.();
    const child = spawn(program, args, { cwd, env, stdio: [input ? "pipe" : "ignore", "ignore", "ignore"] });
    child.stdin?.end(input);
    while (child.exitCode === null && child.signalCode === null) {
      const marks = highWaterMarks(child.pid);
      peak.total = Math.max(
        peak.total,
        marks.reduce((sum, mark) => sum + mark, 0),
      );
      peak.own = Math.max(peak.own, ...marks);
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
  return peak;
}

function highWaterMarks(pid, parentLine) {
  try {
    // Between fork and exec a child still shows its parent's memory, and its parent's command line.
    const line = readFileSync(`/proc/${pid}/cmdline`, "utf8");
    if (line === parentLine) return [];
    const own = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean),
    );
    return [own, ...children.flatMap((child) => highWaterMarks(child, line))];
  } catch {
    return [];
  }
}
