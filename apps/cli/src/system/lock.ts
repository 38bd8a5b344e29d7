// One process at a time. A lock that a killed process left is taken over at once, which a lock that goes stale by age cannot do.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeOwnFolder } from "./files.js";
import { isAlive, type Owner, thisProcess } from "./owner.js";

/** `inherited` says that the last holder never let go, so what the lock guards may be half written. */
type Lock = { held: true; inherited: boolean; release(): void } | { held: false; owner: Owner };

/**
 * Each contender leaves an empty file in the folder, and then looks for others. Of two that come at once,
 * at least one sees the other and steps back, so there is no moment at which a lock changes hands.
 */
export function tryLock(folder: string): Lock {
  const self = thisProcess();
  const own = [self.pid, self.since, Math.random().toString(36).slice(2), encodeURIComponent(self.host)].join(
    "+",
  );
  const remove = (name: string): void => rmSync(join(folder, name), { force: true, recursive: true });
  makeOwnFolder(folder);
  writeFileSync(join(folder, own), "");
  const names = readdirSync(folder);
  const others = names.filter((name) => name !== own);
  // Without our own file, the folder was taken away and made again in between.
  const owner = others.flatMap(ownerOf).find(isAlive) ?? (names.includes(own) ? undefined : self);
  if (owner !== undefined) {
    remove(own);
    return { held: false, owner };
  }
  // Only the holder clears these away, so that it is the one who learns of them.
  for (const name of others) remove(name);
  return { held: true, inherited: others.length > 0, release: () => remove(own) };
}

export async function takeLock(folder: string, waitMs: number): Promise<Lock> {
  const deadline = Date.now() + waitMs;
  for (;;) {
    const lock = tryLock(folder);
    if (lock.held || Date.now() >= deadline) return lock;
    await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
  }
}

function ownerOf(name: string): Owner[] {
  const [pid, since, , host = ""] = name.split("+");
  try {
    return [{ pid: Number(pid), since: Number(since), host: decodeURIComponent(host) }];
  } catch {
    return [];
  }
}
