import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { once } from "./once.js";
import { OWN_GROUP } from "./process-group.js";

/** Each line lists the groups that are running. The input ends when we do, however we do. */
const SCRIPT =
  'while read -r line; do live=$line; done; for group in $live; do kill -s KILL -- "-$group"; done';

const groups = new Set<number>();

const watchdog = once((): Socket | undefined => {
  const child = spawn("/bin/sh", ["-c", SCRIPT], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    env: {},
    cwd: "/",
  });
  const input = child.stdin as Socket | undefined;
  child.on("error", () => {}).unref();
  return input?.on("error", () => {}).unref();
});

/** Call ahead of starting a command: while the watchdog itself is starting, a kill would orphan it. */
export function startWatchdog(): void {
  if (OWN_GROUP) watchdog();
}

/**
 * Has a process group killed if this process is killed first. A fixer that lived on could overwrite
 * what the user types next. Gives a function to call once the group has ended.
 */
export function endWithUs(group: number): () => void {
  if (!OWN_GROUP) return () => {};
  const tell = (): void => void watchdog()?.write(`${[...groups].join(" ")}\n`);
  groups.add(group);
  tell();
  return () => {
    groups.delete(group);
    tell();
  };
}
