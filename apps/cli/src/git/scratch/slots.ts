// The folders that scratch checkouts live in. A run holds one at a time, and leaves it for the next run.
import { mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, utimesSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { digest } from "../../system/digest.js";
import { errorCode, makeOwnFolder, statIfExists } from "../../system/files.js";
import { tryLock } from "../../system/lock.js";
import { userCacheDir } from "../../system/user-cache.js";
import type { Repo } from "../repo.js";

/** Idle checkouts that are kept, over all of the user's repositories. */
const MOST_IDLE = 6;
const LONGEST_IDLE_MS = 14 * 86_400_000;
const DISCARDED = "discarded-";

export interface Slot {
  folder: string;
  release(): void;
  /** For a checkout that cannot be trusted. */
  discard(): void;
}

/** Outside the repository, where test runners and formatters would find the copy or the user's config. */
function homes(repo: Repo): string[] {
  const all = [
    join(userCacheDir(), "scratch"),
    join(tmpdir(), `vinaya-scratch-${process.getuid?.() ?? userInfo().username}`),
  ];
  return all.filter((folder) => !folder.startsWith(repo.root + sep));
}

function privateHome(folder: string): string {
  makeOwnFolder(folder, 0o700);
  if (!isOurs(folder)) throw new Error(`${folder} belongs to another user.`);
  return realpathSync(folder);
}

/** Anyone can make a folder of this name under /tmp. */
function isOurs(folder: string): boolean {
  const stats = statIfExists(folder);
  return stats?.isDirectory() === true && stats.uid === (process.getuid?.() ?? stats.uid);
}

function prefixOf(repo: Repo): string {
  return `${digest(repo.commonDir).slice(0, 10)}-`;
}

/** Takes the lock unless a live run holds it. What a killed run left may be half written, so it is removed. */
function claim(folder: string): Slot | undefined {
  try {
    const lock = tryLock(join(folder, "lock"));
    if (!lock.held) return undefined;
    if (!lock.inherited) return { folder, release: lock.release, discard: () => discard(folder) };
  } catch (error) {
    // Another run has just discarded it.
    if (errorCode(error) === "ENOENT") return undefined;
    if (errorCode(error) !== "ENOTDIR") throw error;
  }
  discard(folder);
  return undefined;
}

/** It is renamed first, or it could be claimed half removed, once its lock has gone. */
function discard(folder: string): void {
  const aside = join(dirname(folder), `${DISCARDED}${process.pid}-${basename(folder).slice(-6)}`);
  try {
    renameSync(folder, aside);
  } catch {
    // A full disk may have no room for the new name.
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  }
  rmSync(aside, { recursive: true, force: true, maxRetries: 2 });
}

/** Has `furnish` fill a slot. `kind` says what the checkout is good for: one of another kind is not reused. */
export async function inSlot<T>(repo: Repo, kind: unknown, furnish: (slot: Slot) => Promise<T>): Promise<T> {
  const prefix = `${prefixOf(repo)}${digest(kind).slice(0, 10)}-`;
  const attempt = async (home: string, fresh: boolean): Promise<T> => {
    const slot = acquireSlot(privateHome(home), prefix, fresh);
    try {
      return await furnish(slot);
    } catch (error) {
      slot.discard();
      throw error;
    }
  };
  const failures: unknown[] = [];
  // The first home may be full or read-only.
  for (const home of homes(repo)) {
    try {
      // An old checkout may be damaged in any way, and a new one is the cure for all of them.
      return await attempt(home, false).catch(() => attempt(home, true));
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0] ?? new Error("Both the cache folder and the temporary folder are inside the repository.");
}

function acquireSlot(home: string, prefix: string, fresh: boolean): Slot {
  for (const name of fresh ? [] : readdirSync(home).filter((entry) => entry.startsWith(prefix))) {
    const slot = claim(join(home, name));
    if (slot === undefined) continue;
    utimesSync(slot.folder, new Date(), new Date());
    return slot;
  }
  prune(home);
  // The name is new, so nothing that outlived a killed run can write into it.
  return claim(mkdtempSync(join(home, prefix))) ?? acquireSlot(home, prefix, true);
}

function prune(home: string): void {
  const folders = readdirSync(home).map((name) => ({
    folder: join(home, name),
    used: statIfExists(join(home, name))?.mtimeMs ?? 0,
  }));
  for (const [rank, { folder, used }] of folders.sort((a, b) => b.used - a.used).entries()) {
    if (basename(folder).startsWith(DISCARDED))
      rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
    else if (rank >= MOST_IDLE - 1 || Date.now() - used > LONGEST_IDLE_MS) claim(folder)?.discard();
  }
}

/** The scratch checkouts of this repository and its worktrees. */
export function scratchFolders(repo: Repo): string[] {
  return homes(repo)
    .filter(isOurs)
    .flatMap((home) =>
      readdirSync(home).flatMap((name) => (name.startsWith(prefixOf(repo)) ? [join(home, name)] : [])),
    );
}

/** Removes those that no run is using. */
export function removeScratchFolders(repo: Repo): void {
  for (const folder of scratchFolders(repo)) claim(folder)?.discard();
}
