import { rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { counted, failure, type Outcome, ok, type Problem } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { digest } from "../../system/digest.js";
import { errorCode } from "../../system/files.js";
import { takeLock } from "../../system/lock.js";
import type { EventFilter } from "../filter.js";
import { type Entry, readEvents, type Tally } from "../reader.js";
import { eventUid } from "../uid.js";
import { Delivery, type Refusal } from "./delivery.js";
import { GO_ON, INTERRUPTED, statusText } from "./post.js";
import { readPostponed, writePostponed } from "./postponed.js";
import { exportsFolder, readSent } from "./sent.js";
import type { Collector } from "./settings.js";

interface ExportRequest {
  repo: Repo;
  files: readonly string[];
  filter: EventFilter;
  collector: Collector;
  dryRun: boolean;
  signal: AbortSignal;
}

export interface Exported {
  /** `rejected` are among the `sent`, and `refused` among the `unsent`. */
  counts: { sent: number; sentBefore: number; unsent: number; refused: number; rejected: number };
  refusals: Refusal[];
  /** The folder that remembers what this collector has. */
  record: string;
  tally: Tally;
  warnings: string[];
  /** Why it ended early. */
  stop?: Problem;
}

const LOCK_WAIT_MS = 5000;
/** A signal is heard only between turns of the event loop, and passing over sent events takes none. */
const EVENTS_IN_A_TURN = 4096;

export async function exportEvents(request: ExportRequest): Promise<Outcome<Exported>> {
  const folder = join(exportsFolder(request.repo), digest(request.collector.url.href));
  if (request.dryRun) return sendUnsent(request, folder);
  try {
    const lock = await takeLock(join(folder, "lock"), LOCK_WAIT_MS);
    if (!lock.held) {
      const message = `Another export to this collector is running, as process ${lock.owner.pid} on ${lock.owner.host}.`;
      return failure("export-busy", message, "Run the export again once that one has ended.");
    }
    try {
      return await sendUnsent(request, folder);
    } finally {
      lock.release();
    }
  } catch (error) {
    const { path = folder, syscall } = error as NodeJS.ErrnoException;
    if (syscall === undefined || syscall === "read" || !path.startsWith(exportsFolder(request.repo)))
      throw error;
    const message = `The record of what was sent cannot be written in ${folder} (${errorCode(error)}).`;
    return failure(
      "export-record-unwritable",
      message,
      `Free some space or correct its permissions. ${GO_ON}`,
    );
  }
}

async function sendUnsent(request: ExportRequest, folder: string): Promise<Outcome<Exported>> {
  const { files, filter, collector, dryRun, signal } = request;
  const record = readSent(folder);
  if (record.newer.length > 0) {
    const hint = `Upgrade Vinaya, or delete ${folder} to send everything again.`;
    return failure("export-record-newer", `A later version of Vinaya wrote ${record.newer[0]}.`, hint);
  }
  const postponed = readPostponed(folder);
  const earlier = new Set(postponed.uids);
  const delivery = new Delivery(collector, record, postponed.uids, signal);
  let [sentBefore, fresh, waiting] = [0, 0, 0];

  const { entries, tally } = readEvents(files, filter);
  for await (const { entry, uid } of identified(entries, signal)) {
    if (record.has(uid)) sentBefore++;
    else if (earlier.has(uid)) waiting++;
    else {
      fresh++;
      if (!dryRun) await delivery.add(entry, uid);
    }
  }
  await delivery.flush();

  const retry = async (from: number, to: number): Promise<void> => {
    if (from === to || delivery.stop) return;
    const refusedBefore = delivery.refused;
    let met = 0;
    for await (const { entry, uid } of identified(readEvents(files, filter).entries, signal)) {
      if (earlier.has(uid) && !record.has(uid) && met++ >= from) await delivery.add(entry, uid);
      if (delivery.stop || met === to) break;
    }
    await delivery.flush();
    postponed.tried = delivery.stop ? from + delivery.refused - refusedBefore : 0;
  };
  if (!dryRun) {
    const start = postponed.tried < waiting ? postponed.tried : 0;
    await retry(start, waiting);
    await retry(0, start);
    if (earlier.size + postponed.uids.size > 0) writePostponed(folder, postponed);
  }

  const { sent, refused, rejected, refusals } = delivery;
  const counts = { sent, sentBefore, unsent: fresh + waiting - sent, refused, rejected };
  const stop = signal.aborted ? INTERRUPTED : delivery.stop;
  const warnings = [...record.damaged.map(damageWarning), ...deliveryWarnings(delivery)];
  if (!dryRun && !stop) for (const file of record.damaged) rmSync(file, { force: true, recursive: true });
  return ok({ counts, refusals, record: folder, tally, warnings, stop });
}

async function* identified(
  entries: Iterable<Entry>,
  signal: AbortSignal,
): AsyncGenerator<{ entry: Entry; uid: string }> {
  let count = 0;
  for (const entry of entries) {
    if (++count % EVENTS_IN_A_TURN === 0) await nextTurn();
    if (signal.aborted) return;
    yield { entry, uid: eventUid(entry.event) };
  }
}

function damageWarning(file: string): string {
  return `${file} is damaged, so the events that it listed count as unsent. Each keeps its log.record.uid when it is sent again.`;
}

function deliveryWarnings({ refusals, refused, rejected, remarks, stop }: Delivery): string[] {
  const named = refusals
    .slice(0, stop ? 1 : undefined)
    .map(
      ({ event, time, status, message }) =>
        `The collector refused "${event}" of ${time} with ${statusText({ status, said: message })}.`,
    );
  const kept = `${counted(refused, "refused event")} will be offered again by each export, after the others.`;
  const dropped = `The collector dropped ${counted(rejected, "event")} of those sent, and does not say which. OTLP forbids sending them again; the log still has them.`;
  return [
    ...named,
    ...(refused > 0 ? [kept] : []),
    ...(rejected > 0 ? [dropped] : []),
    ...Array.from(remarks, (said) => `The collector said: ${said}`),
  ];
}
