// One process at a time. A lock that a killed process left is taken over at once, which a lock that goes stale by age cannot do.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, type Owner, thisProcess } from "./owner.js";

export type Lock = { held: true; release(): void } | { held: false; owner: Owner };

/**
 * Each contender leaves an empty file in the folder, and then looks for others. Of two that come at once,
 * at least one sees the other and steps back, so there is no moment at which a lock changes hands.
 */
export async function takeLock(folder: string, waitMs: number): Promise<Lock> {
  const { pid, since, host } = thisProcess();
  const name = [pid, since, Math.random().toString(36).slice(2), encodeURIComponent(host)].join("+");
  const release = (): void => rmSync(join(folder, name), { force: true });
  mkdirSync(folder, { recursive: true });
  for (;;) {
    writeFileSync(join(folder, name), "");
    const [owner] = rivals(folder, name);
    if (owner === undefined) return { held: true, release };
    release();
    if (Date.now() - since >= waitMs) return { held: false, owner };
    await sleep(10 + Math.random() * 40);
  }
}

function rivals(folder: string, own: string): Owner[] {
  return readdirSync(folder).flatMap((name) => {
    if (name === own) return [];
    const [pid, since, , host = ""] = name.split("+");
    const owner = { pid: Number(pid), since: Number(since), host: decodeURIComponent(host) };
    if (isAlive(owner)) return [owner];
    rmSync(join(folder, name), { force: true, recursive: true });
    return [];
  });
}
