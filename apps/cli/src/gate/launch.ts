import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { errorCode } from "../system/files.js";

export type Child = ChildProcessByStdio<null, Readable, Readable> & { pid: number };

interface Options {
  cwd: string;
  env: Record<string, string>;
}

/** Starts a program with stdin closed, as the leader of a process group. Gives the errno if it does not start. */
export async function launch(
  [program = "", ...args]: readonly string[],
  options: Options,
): Promise<{ child: Child } | { errno: string }> {
  // On Windows execa is what starts `.cmd` launchers and `#!` scripts. Elsewhere it would only add to a hook's time.
  if (process.platform === "win32") {
    const { execa } = await import("execa");
    const child = execa(program, args, {
      ...options,
      extendEnv: false,
      stdin: "ignore",
      buffer: false,
      reject: false,
    });
    return child.pid === undefined
      ? { errno: (await child).code ?? "UNKNOWN" }
      : { child: child as unknown as Child };
  }
  try {
    const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"], detached: true });
    if (child.pid !== undefined) return { child: child as Child };
    throw await new Promise((resolve) => child.once("error", resolve));
  } catch (error) {
    return { errno: errorCode(error) ?? "UNKNOWN" };
  }
}
