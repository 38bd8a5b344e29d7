import { existsSync } from "node:fs";
import { isFields } from "../../../../../checks/formats/json.js";
import { readCommit } from "../../git/history.js";
import type { Repo } from "../../git/repo.js";
import { readRecord, textsIn, writeRecord } from "../../system/stored.js";
import { pruneBeside, sessionFile } from "../session-files.js";
import { FIRST_IN_ROTATION } from "./rules.js";

const TOPIC = "reminders";
const NO_COMMIT = "0";

interface ReminderState {
  /** The rotation is at the first rule with this number or a higher one. */
  position: number;
  /** Rule 1 or 2, from the subject that broke it until the commit is made. */
  violation?: number;
  /** The rule of the rotation that was last shown or acknowledged. */
  reminder?: number;
  /** Where `HEAD` was when a commit was let through. */
  acked?: { head: string; parents: string[] };
}

export async function headNow(repo: Repo): Promise<NonNullable<ReminderState["acked"]>> {
  const head = await readCommit(repo, "HEAD");
  return { head: head?.id ?? NO_COMMIT, parents: head?.parents ?? [] };
}

/** The state as it stands now that the last acknowledged commit has been made, or has not. Writes nothing. */
export async function readState(repo: Repo, sessionId?: string): Promise<ReminderState> {
  const own = stored(repo, sessionId);
  if (own !== undefined) return settled(repo, own);
  return { position: sessionId ? (await readState(repo)).position : FIRST_IN_ROTATION };
}

export function writeState(
  repo: Repo,
  sessionId: string | undefined,
  state: ReminderState,
  ttlDays: number,
): void {
  const file = sessionFile(repo, TOPIC, sessionId);
  const isNewSession = Boolean(sessionId) && !existsSync(file);
  writeRecord(file, { ...state });
  if (isNewSession) pruneBeside(file, ttlDays);
}

/** Records what became of the last acknowledged commit, once `HEAD` has moved. */
export async function settleState(repo: Repo, sessionId?: string): Promise<void> {
  const before = stored(repo, sessionId);
  const after = before && (await settled(repo, before));
  if (after !== before) writeRecord(sessionFile(repo, TOPIC, sessionId), { ...after });
}

function stored(repo: Repo, sessionId?: string): ReminderState | undefined {
  const fields = readRecord(sessionFile(repo, TOPIC, sessionId));
  if (fields === undefined) return undefined;
  const inRotation = (value: unknown): number | undefined =>
    Number.isSafeInteger(value) && Number(value) >= FIRST_IN_ROTATION ? Number(value) : undefined;
  const { head, parents } = isFields(fields.acked) ? fields.acked : ({} as Record<string, unknown>);
  const isCommit = typeof head === "string" && /^(?:0|[\da-f]{40,64})$/.test(head);
  return {
    position: inRotation(fields.position) ?? FIRST_IN_ROTATION,
    violation: fields.violation === 1 || fields.violation === 2 ? fields.violation : undefined,
    reminder: inRotation(fields.reminder),
    acked: isCommit ? { head, parents: textsIn(parents) } : undefined,
  };
}

async function settled(repo: Repo, state: ReminderState): Promise<ReminderState> {
  const { position, violation, reminder, acked } = state;
  if (acked === undefined) return state;
  const now = await headNow(repo);
  if (now.head === acked.head) return state;
  // The first commit has no parents either, and amends nothing.
  const amended = acked.head !== NO_COMMIT && now.parents.join() === acked.parents.join();
  return { position: amended || violation !== undefined ? position : (reminder ?? position) + 1 };
}
