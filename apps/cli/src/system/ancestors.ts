import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

interface Process {
  parent: number;
  words: string[];
}

/** Enough for a hook manager and a package runner between git and us. */
const MOST_STEPS = 16;

/** The command lines of the processes above this one, nearest first. Windows tells none. */
export function* ancestors(): Generator<string[]> {
  let pid = process.platform === "win32" ? 0 : process.ppid;
  for (let step = 0; step < MOST_STEPS && pid > 0; step++) {
    const found = process.platform === "linux" ? fromProc(pid) : fromPs(pid);
    if (found === undefined) return;
    yield found.words;
    pid = found.parent;
  }
}

function fromProc(pid: number): Process | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The program's name, in brackets, may hold anything.
    const [, parent] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const words = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(0, -1);
    return { parent: Number(parent), words };
  } catch {
    return undefined;
  }
}

/** `ps` does not show quoting, so an argument with spaces comes back as several. */
function fromPs(pid: number): Process | undefined {
  const args = ["-ww", "-o", "ppid=", "-o", "args=", "-p", String(pid)];
  const { status, stdout } = spawnSync("ps", args, { encoding: "utf8" });
  if (status !== 0) return undefined;
  const [parent, ...words] = stdout.trim().split(/\s+/);
  return { parent: Number(parent), words };
}
