import { isFields } from "../../../../checks/formats/json.js";
import { cleanText, type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readIfExists } from "../system/files.js";
import { takeLock } from "../system/lock.js";
import { writeRecord } from "../system/stored.js";
import { lockFolder, stateFile, type Worktree } from "./places.js";
import { openReports } from "./reports.js";
import { isSession, type Session } from "./state.js";

const STATE_WAIT_MS = 20_000;

/**
 * The worktree's open session, or `undefined`. It reads one file and takes no lock. It fails with
 * `session-damaged` or `session-too-new`, and a gate must then refuse, since the session may be locked.
 */
export function readSession(worktree: Worktree): Outcome<Session | undefined> {
  const latest = readLatest(worktree);
  return latest.ok && latest.value?.phase === "ended" ? ok(undefined) : latest;
}

/** The open session, or else the one that ended last. */
export function readLatest(worktree: Worktree): Outcome<Session | undefined> {
  const file = stateFile(worktree);
  const bytes = readIfExists(file);
  if (bytes === undefined)
    return openReports(worktree).length > 0
      ? damaged(`${file} is gone, and its session was locked.`)
      : ok(undefined);
  const record = parsed(cleanText(bytes));
  if (isFields(record) && typeof record.schema === "number" && record.schema > 1) {
    const hint = "Use that version here, or a later one. The file was left as it is.";
    return failure("session-too-new", `${file} was written by a newer version of Vinaya.`, hint);
  }
  if (isFields(record) && record.schema === 1 && isSession(record)) return ok(record);
  return damaged(`${file}, which holds this worktree's session, is damaged.`);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function damaged(message: string): Failure {
  const hint =
    "Open a new session, which keeps what is left of the old one and any lock on it: vinaya session start";
  return failure("session-damaged", message, hint);
}

export function noSession(): Failure {
  return failure("no-session", "No session is open in this worktree.", "Open one: vinaya session start");
}

/**
 * Lets `change` edit the open session in place, saves it if it differs, and gives what `change` gave.
 * `change` cannot wait for anything: a push, a user's hook or a gate comes back here for the lock.
 */
export function updateSession<T>(worktree: Worktree, change: (session: Session) => T): Promise<Outcome<T>> {
  return update(worktree, readSession, change);
}

/** The same for a session that may have ended, whose queue is still sent. */
export function updateLatest<T>(worktree: Worktree, change: (session: Session) => T): Promise<Outcome<T>> {
  return update(worktree, readLatest, change);
}

function update<T>(
  worktree: Worktree,
  read: typeof readSession,
  change: (session: Session) => T,
): Promise<Outcome<T>> {
  return underStateLock(worktree, () => {
    const found = read(worktree);
    if (!found.ok) return found;
    if (found.value === undefined) return noSession();
    const before = JSON.stringify(found.value);
    const result = change(found.value);
    if (JSON.stringify(found.value) !== before) writeRecord(stateFile(worktree), { ...found.value });
    return ok(result);
  });
}

export function underStateLock<T>(worktree: Worktree, work: () => Outcome<T>): Promise<Outcome<T>> {
  return holding(lockFolder(worktree, "state"), STATE_WAIT_MS, work);
}

/** Runs `work` while no other process holds the lock. It fails with `session-busy` if the wait runs out. */
export async function holding<T>(
  folder: string,
  waitMs: number,
  work: () => Outcome<T> | Promise<Outcome<T>>,
): Promise<Outcome<T>> {
  const lock = await takeLock(folder, waitMs);
  if (!lock.held) {
    const { pid, host } = lock.owner;
    const hint = `Run this again when that process has ended. If it is no Vinaya, delete ${folder}.`;
    return failure("session-busy", `Process ${pid} on ${host} is working on this session.`, hint);
  }
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** The open session, for a command that cannot do without one. */
export function requireSession(worktree: Worktree): Outcome<Session> {
  const found = readSession(worktree);
  if (!found.ok) return found;
  return found.value === undefined ? noSession() : ok(found.value);
}
