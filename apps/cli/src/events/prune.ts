// Deletes old events while hooks go on appending. A file is first renamed, which sends new events to a new
// file; what stays is appended there; and only then does the old one go. Readers take both files and count a
// copy once, so a kill at any step loses nothing.
import { closeSync, fstatSync, fsyncSync, openSync, readSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isNewer, type LoggedEvent, parseEvent } from "./event.js";
import { lineText, walkLines } from "./lines.js";
import { appendWhole, logFiles } from "./log.js";

interface PruneRequest {
  /** In milliseconds. */
  before: number;
  isUnsent(event: LoggedEvent): boolean;
  dryRun: boolean;
}

export interface Pruned {
  /** `unreadable` lines go only when the whole month of their file is old enough. */
  removed: { events: number; unreadable: number; bytes: number };
  /** Events that are old enough and stay all the same. */
  kept: { unsent: number; newer: number };
}

type Range = [start: number, end: number];

const CHUNK = 2 ** 20;

/** The caller holds the lock that keeps other prunes out. */
export function pruneFolder(folder: string, request: PruneRequest): Pruned {
  const pruned = { removed: { events: 0, unreadable: 0, bytes: 0 }, kept: { unsent: 0, newer: 0 } };
  // A month's own file sorts before what a killed prune left of it, so no line is judged twice.
  for (const path of logFiles(folder)) {
    const month = basename(path).slice(0, 7);
    const home = join(dirname(path), `${month}.ndjson`);
    const descriptor = openSync(path, "r");
    try {
      const gaps = doomedRanges(descriptor, month, request, pruned);
      if (request.dryRun || (gaps.length === 0 && path === home)) continue;
      const aside = join(folder, `${month}.pruning-${Date.now().toString(36)}_${process.pid}.ndjson`);
      if (path === home) renameSync(path, aside);
      copyAround(descriptor, gaps, home);
      rmSync(path === home ? aside : path);
    } finally {
      closeSync(descriptor);
    }
  }
  return pruned;
}

function doomedRanges(descriptor: number, month: string, request: PruneRequest, pruned: Pruned): Range[] {
  const { removed, kept } = pruned;
  const monthIsOld = Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5))) <= request.before;
  const gaps: Range[] = [];
  walkLines(descriptor, ({ time, offset, length, bytes, start }) => {
    if (time >= request.before) return;
    const line = Number.isNaN(time) ? "" : lineText(bytes, start, start + length);
    const event = line === "" ? undefined : parseEvent(line);
    if (event === undefined) {
      if (!monthIsOld) return;
      removed.unreadable++;
    } else if (isNewer(event)) return void kept.newer++;
    else if (request.isUnsent(event)) return void kept.unsent++;
    else removed.events++;
    removed.bytes += length + 1;
    const last = gaps.at(-1);
    if (last?.[1] === offset) last[1] += length + 1;
    else gaps.push([offset, offset + length + 1]);
  });
  return gaps;
}

/** Reads to the file's present end, so it takes along what was appended since the gaps were found. */
function copyAround(source: number, gaps: readonly Range[], home: string): void {
  const { size, mode } = fstatSync(source);
  let target: number | undefined;
  try {
    let from = 0;
    for (const [start, end] of [...gaps, [size, size] as const]) {
      for (const lines of wholeLines(source, from, start)) {
        target ??= openSync(home, "a+", mode);
        appendWhole(target, lines);
      }
      from = end;
    }
    if (target !== undefined) fsyncSync(target);
  } finally {
    if (target !== undefined) closeSync(target);
  }
}

/** A hook may append between two pieces, so each ends with a line. */
function* wholeLines(source: number, start: number, end: number): Generator<Buffer> {
  for (let [at, room] = [start, CHUNK]; at < end; ) {
    const piece = Buffer.allocUnsafe(Math.min(room, end - at));
    const bytes = piece.subarray(0, readSync(source, piece, 0, piece.length, at));
    const isLast = bytes.length < room;
    const whole = isLast ? bytes.length : bytes.lastIndexOf(10) + 1;
    if (whole > 0)
      yield bytes[whole - 1] === 10 ? bytes.subarray(0, whole) : Buffer.concat([bytes, Buffer.from("\n")]);
    if (isLast) return;
    at += whole;
    room = whole === 0 ? room * 2 : CHUNK;
  }
}
