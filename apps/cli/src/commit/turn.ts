import { join } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { takeLock } from "../system/lock.js";

const WAIT_MS = 2000;

/** Does the work while no other `vinaya commit` has this checkout's index and attempt. */
export async function inTurn<T>(repo: Repo, work: () => Promise<T>): Promise<Outcome<T>> {
  const lock = await takeLock(join(repo.gitDir, "vinaya", "commit.lock"), WAIT_MS);
  if (!lock.held) {
    const message = `Another vinaya commit is at work in this checkout (process ${lock.owner.pid} on ${lock.owner.host}).`;
    return failure("commit-running", message, "Wait for it to end, then run this again.");
  }
  return ok(await work().finally(lock.release));
}
