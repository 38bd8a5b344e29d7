// A shell that kills the checks' process groups if this process is killed first. A fixer that lived on
// could overwrite what the user types next.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { once } from "./once.js";

/** Lines of `+ <group>`, `- <group>` and `= <draft>` come in. The input ends when we do, however we do. */
const SCRIPT = `live=' '
while read -r sign group; do
  case $sign$live in
    =*) draft=$group ;;
    +*) live="$live$group " ;;
    *" $group "*) live="\${live%% $group *} \${live#* $group }" ;;
  esac
done
for group in $live; do kill -s KILL -- "-$group"; done
[ ! -f "$draft" ] || rm -f "$draft"`;

let awake = false;

/** The watchdog's input, or nothing if it could not be started. */
export const watchdog: () => Socket | undefined = once(() => {
  const child = spawn("/bin/sh", ["-c", SCRIPT], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    env: {},
    cwd: "/",
  });
  child.on("error", () => {}).unref();
  awake = true;
  process.once("exit", flush);
  const input = child.pid === undefined ? undefined : (child.stdin as Socket);
  return input?.on("error", () => {}).unref();
});

let untold = "";

/** What happens in one turn of the event loop is told in one write, since each write wakes the shell. */
export function tellWatchdog(line: string): void {
  if (untold === "") setImmediate(flush);
  untold += `${line}\n`;
}

/** A draft left in the work tree would go into the next `git add -A`. No watchdog is started for this alone. */
export function removeIfKilled(draft: string): void {
  if (!awake || draft.includes("\n")) return;
  tellWatchdog(`= ${draft}`);
  flush();
}

function flush(): void {
  if (untold !== "") watchdog()?.write(untold);
  untold = "";
}

/**
 * A command line that reports itself to the watchdog, on descriptor 3, before it becomes the program. A kill
 * at any moment then reaches it, which a report of ours just after the start cannot promise.
 */
export function selfReporting(line: readonly string[]): string[] {
  return ["/bin/sh", "-c", 'echo "+ $$" >&3; exec "$@" 3>&-', "sh", ...line];
}
