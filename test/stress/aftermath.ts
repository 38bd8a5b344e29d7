import { rmSync } from "node:fs";
import type { Repo } from "../support/repo.js";
import { Dice } from "./dice.js";
import {
  changedOnDisk,
  crashes,
  gitLocks,
  inspect,
  litter,
  nextRun,
  strayFiles,
  tornEvents,
} from "./invariants.js";
import { breach } from "./play.js";
import type { Ended } from "./processes.js";
import { beginWork, type Work } from "./shop.js";

/** Judges what a commit left when it got a signal, and then the next commit. */
export async function aftermath(repo: Repo, work: Work, ended: Ended, { killed, mayLeaveGitLock }) {
  // Nothing can put a file back at SIGKILL, so there it is the next run that must.
  const halfWritten = killed ? changedOnDisk(repo, work) : [];
  const { landed, breaches } = await inspect(repo, work, halfWritten);
  if (ended.exitCode === 0 && !landed) breaches.push(...breach("wrong pass", "exit 0 and no commit"));
  const [locks, temporary] = [mayLeaveGitLock ? gitLocks(repo) : [], killed ? litter(repo) : []];
  for (const file of [...locks, ...temporary]) rmSync(file, { recursive: true, force: true });
  breaches.push(...ended.strays, ...crashes(ended), ...(killed ? [] : strayFiles(repo)));
  breaches.push(...(await nextRun(repo, work, landed)));
  if (killed && strayFiles(repo).some(({ detail }) => detail.includes("/scratch/"))) {
    // All was in the cache, and a checkout's lock is taken over by the next run that needs a checkout.
    const more = await beginWork(repo, new Dice(JSON.stringify(work.committed)));
    breaches.push(...(await nextRun(repo, more, false)));
  }
  breaches.push(...tornEvents(repo), ...strayFiles(repo));
  const seen = [
    halfWritten.length > 0 && "left a fixer's file half written",
    locks.length > 0 && "left a lock of git's",
    temporary.length > 0 && "left temporary files",
  ];
  return { breaches, seen };
}
