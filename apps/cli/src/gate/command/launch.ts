import { type ChildProcessByStdio, type StdioOptions, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { errorCode } from "../../system/files.js";
import { findProgram } from "../../system/programs.js";
import { selfReporting, tellWatchdog, watchdog } from "../../system/watchdog.js";

type Child = ChildProcessByStdio<null, Readable | null, Readable | null> & { pid: number };

type Streams = readonly [number | "ignore", 1 | 2 | "pipe", 2 | "pipe"];

/** Call `ended` once the child's process group has. */
type Started = { child: Child; ended(): void } | { errno: string };

export interface Start {
  line: readonly string[];
  cwd: string;
  env: Record<string, string>;
  /** It rewrites files, so it must not outlive this process even if that is killed as it starts. */
  writes: boolean;
  /** It is given our own input and error output, and this one for its standard output. */
  passThrough?: "stdout" | "stderr";
  /** The descriptor of an open file, for it to read as its input. */
  input?: number;
}

/** Starts a program with stdin closed unless it is given one, as the leader of a process group. */
export async function launch({ line, cwd, env, writes, passThrough, input }: Start): Promise<Started> {
  const streams: Streams = passThrough
    ? [0, passThrough === "stdout" ? 1 : 2, 2]
    : [input ?? "ignore", "pipe", "pipe"];
  if (process.platform === "win32") return launchOnWindows(line, cwd, env, streams);
  const dog = watchdog();
  // A program that is not there is started plainly, which gives the errno.
  const reports =
    writes && dog !== undefined && findProgram(line[0] ?? "", cwd, env.PATH ?? "") !== undefined;
  const [program = "", ...args] = reports ? selfReporting(line) : line;
  const stdio: StdioOptions = [...streams, ...(reports ? [dog] : [])];
  try {
    const child = spawn(program, args, { cwd, env, stdio, detached: true });
    if (child.pid === undefined) throw await new Promise((resolve) => child.once("error", resolve));
    if (!reports) tellWatchdog(`+ ${child.pid}`);
    return { child: child as Child, ended: () => tellWatchdog(`- ${child.pid}`) };
  } catch (error) {
    return { errno: errorCode(error) ?? "UNKNOWN" };
  }
}

/** There execa is what starts `.cmd` launchers and `#!` scripts. Elsewhere it would only add to a hook's time. */
async function launchOnWindows(
  [program = "", ...args]: readonly string[],
  cwd: string,
  env: Start["env"],
  stdio: Streams,
): Promise<Started> {
  const { execa } = await import("execa");
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    // Its types allow no descriptor but 0 for the input, though it takes any.
    stdio: [stdio[0] as 0, stdio[1], stdio[2]],
    buffer: false,
    reject: false,
  });
  if (child.pid === undefined) return { errno: (await child).code ?? "UNKNOWN" };
  return { child: child as unknown as Child, ended() {} };
}
