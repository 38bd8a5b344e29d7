import { spawn } from "node:child_process";
import { type Env, pickEnv } from "../../system/env.js";
import { errorCode } from "../../system/files.js";
import { OWN_GROUP } from "../../system/process-group.js";
import { ownCommand } from "../../system/self.js";
import { BASELINE } from "../command/env.js";
import type { Ending } from "../results.js";
import { decoder, encode, type FromWorker, type ToWorker, WORKER_ARGUMENT } from "./worker-protocol.js";

interface WorkerListener {
  message(message: FromWorker): void;
  /** The process ended, or never began, without being told to. */
  lost(ending: Ending): void;
}

export interface WorkerProcess {
  send(message: ToWorker): void;
  /** Lets an idle worker end by itself. */
  release(): void;
  kill(): void;
}

/** With `gather`, the messages of one pass of the event loop travel in one write. */
export function startWorker(env: Env, listener: WorkerListener, gather: boolean): WorkerProcess {
  const child = spawn(process.execPath, [ownCommand(), WORKER_ARGUMENT], {
    env: pickEnv(env, [...BASELINE, "XDG_CACHE_HOME"]),
    stdio: ["pipe", "pipe", "ignore"],
    detached: OWN_GROUP,
    windowsHide: true,
  });
  const unsent: string[] = [];
  let wanted = true;
  const lose = (ending: Ending): void => {
    if (wanted) listener.lost(ending);
    wanted = false;
  };
  child.stdout?.on(
    "data",
    decoder((message: FromWorker) => wanted && listener.message(message)),
  );
  // A message to a dead worker needs no report of its own: `exit` follows.
  child.stdin?.on("error", () => {});
  child.on("exit", (code, signal) => lose({ kind: "killed", signal: signal ?? `exit ${code}` }));
  child.on("error", (error) => {
    const errno = errorCode(error) ?? "UNKNOWN";
    const message = `The process for built-in checks could not be started (${errno}).`;
    const problem = {
      code: "check-not-started",
      message,
      hint: "Free some memory or processes, and try again.",
    };
    lose({ kind: "not-started", errno, problem });
  });
  return {
    send(message) {
      if (!gather) child.stdin?.write(encode(message));
      else if (unsent.push(encode(message)) === 1)
        setImmediate(() => child.stdin?.write(unsent.splice(0).join("")));
    },
    release() {
      wanted = false;
      child.stdin?.destroy();
      child.stdout?.destroy();
      child.unref();
    },
    kill() {
      wanted = false;
      child.kill("SIGKILL");
    },
  };
}
