import { existsSync } from "node:fs";
import { resolve as resolvePath } from "node:path";
import { type Problem, shellWord } from "../../../../../checks/kit/index.js";
import { onAbort } from "../../system/interrupt.js";
import { endGroup } from "../../system/process-group.js";
import type { Ending } from "../results.js";
import type { Capture } from "./capture.js";
import { launch, type Start } from "./launch.js";

export interface Launch extends Start {
  capture?: Capture;
  timeoutMs?: number;
  signal: AbortSignal;
}

/** A fresh clone or a linked worktree has none of the project's packages. */
export const INSTALL_PROGRAM =
  "Install the project's dependencies in this work tree, or the program itself, or correct the check's run.";

/** The time between SIGTERM and SIGKILL for a check that is stopped. */
const GRACE_MS = 2000;
/** How long output may go on arriving after the command has ended, and its leftovers then have to end. */
const LINGER_MS = 150;

/** Runs one command line as the leader of its own process group. Nothing of that group outlives the call. */
export async function runProcess({ capture, timeoutMs, signal, ...start }: Launch): Promise<Ending> {
  if (signal.aborted) return { kind: "cancelled" };
  const started = await launch(start);
  if ("errno" in started) {
    return {
      kind: "not-started",
      errno: started.errno,
      problem: startProblem(start.line[0] ?? "", start.cwd, started.errno),
    };
  }
  const { child, ended } = started;
  const { pid } = child;
  const closed = new Promise<void>((resolve) => child.once("close", resolve));
  child.stdout?.setEncoding("utf8").on("data", (text: string) => capture?.stdout(text));
  child.stderr?.setEncoding("utf8").on("data", (text: string) => capture?.stderr(text));

  let timer: NodeJS.Timeout | undefined;
  let stopListening = (): void => {};
  // `exit`, and not `close`, which also waits for any grandchild that holds the pipes.
  const ending = await new Promise<Ending>((resolve) => {
    child.once("exit", (code, killer) =>
      resolve(code === null ? { kind: "killed", signal: killer ?? "a signal" } : { kind: "exited", code }),
    );
    if (timeoutMs !== undefined) timer = setTimeout(() => resolve({ kind: "timeout" }), timeoutMs);
    stopListening = onAbort(signal, () => resolve({ kind: "cancelled" }));
  });
  clearTimeout(timer);
  stopListening();

  const stopped = ending.kind === "timeout" || ending.kind === "cancelled";
  if (stopped) await endGroup(pid, GRACE_MS);
  await drained(closed);
  if (!stopped) await endGroup(pid, LINGER_MS);
  ended();
  child.stdout?.destroy();
  child.stderr?.destroy();
  capture?.flush();
  return ending;
}

function drained(closed: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    // The extra turn of the loop reads what a busy machine has left in the pipes.
    const timer = setTimeout(() => setImmediate(resolve), LINGER_MS);
    void closed.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

function startProblem(program: string, cwd: string, errno: string): Problem {
  const problem = (cause: string, hint: string): Problem => ({
    code: "check-not-started",
    message: `${program} could not be started: ${cause}.`,
    hint,
  });
  if (!existsSync(cwd)) return problem(`the folder ${cwd} does not exist`, "Correct the check's cwd.");
  if (errno === "EACCES")
    return problem(
      "it is not executable",
      `Make it so with chmod +x ${shellWord(program)}, and stage it if git tracks it.`,
    );
  if (errno !== "ENOENT") return problem(errno, "Check that the command runs in your shell.");
  if (/^\w+=/.test(program)) {
    return problem(
      "only a shell reads that as a variable",
      "Move it to the check's env, or add shell: true.",
    );
  }
  if (!program.includes("/")) {
    return problem("it is not in node_modules/.bin or .venv, or on PATH", INSTALL_PROGRAM);
  }
  if (!existsSync(resolvePath(cwd, program))) {
    return problem("there is no such file", `${INSTALL_PROGRAM} A script has to be staged.`);
  }
  return problem(
    "there is no such interpreter as its #! line names",
    "Check that its #! line is right, and that it has LF line ends.",
  );
}
