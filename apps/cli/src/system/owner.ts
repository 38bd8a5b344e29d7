import { hostname } from "node:os";
import { errorCode } from "./files.js";
import { isZombie } from "./process-group.js";

/** The process that a lock or a journal belongs to. */
export interface Owner {
  pid: number;
  host: string;
  since: number;
}

/** No run lasts this long. Past it, a process with the owner's id is some other program. */
const LONGEST_RUN_MS = 86_400_000;

export function thisProcess(): Owner {
  return { pid: process.pid, host: hostname(), since: Date.now() };
}

export function isAlive({ pid, host, since }: Owner): boolean {
  if (!(Date.now() - since < LONGEST_RUN_MS)) return false;
  // A container that shares this folder has process ids of its own.
  if (host !== hostname()) return true;
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
