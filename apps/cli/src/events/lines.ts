// Walks the lines of an event file and tells the time of each, mostly without parsing it.
import { readSync } from "node:fs";
import { isNewer, parseEvent, timeOfEvent } from "./event.js";

export const LONGEST_LINE: number = 4 * 2 ** 20;
const CHUNK = 2 ** 18;

export interface Line {
  /** Where it lies in the file, without its line end. */
  offset: number;
  length: number;
  /** Counted from 1. */
  number: number;
  /** In milliseconds, or `NaN` for what is plainly no event. */
  time: number;
  /** Holds the line from `start`, during the visit and unless it is too long. */
  bytes: Buffer;
  start: number;
}

let room: Buffer | undefined;

/** Visits each line that is not blank. A visitor must not start another walk. */
export function walkLines(descriptor: number, visit: (line: Line) => void): void {
  room ??= Buffer.allocUnsafe(LONGEST_LINE + CHUNK);
  let [base, held, offset, number, latest] = [0, 0, 0, 0, 0];
  const found = (bytes: Buffer, end: number): void => {
    number++;
    const length = base + end - offset;
    const start = offset - base;
    const time = length > LONGEST_LINE ? Number.NaN : timeOfLine(bytes, start, end, latest);
    if (time !== undefined) visit({ offset, length, number, time, bytes, start });
    if (time) latest = time;
    offset += length + 1;
  };
  for (;;) {
    const count = readSync(descriptor, room, held, CHUNK, base + held);
    const bytes = room.subarray(0, held + count);
    for (let end = bytes.indexOf(10, held); end !== -1; end = bytes.indexOf(10, end + 1)) found(bytes, end);
    const unfinished = base + bytes.length - offset;
    if (count === 0) {
      if (unfinished > 0) found(bytes, bytes.length);
      return;
    }
    held = unfinished > LONGEST_LINE ? 0 : unfinished;
    room.copyWithin(0, bytes.length - held, bytes.length);
    base += bytes.length - held;
  }
}

/** Trimming also drops a BOM, which joined files have in their middle. */
export function lineText(bytes: Buffer, start: number, end: number): string {
  return bytes.toString("utf8", start, end).trim();
}

/** A newer event whose time cannot be told takes that of the line before it. */
function timeOfLine(bytes: Buffer, start: number, end: number, before: number): number | undefined {
  const quick = timeAsWritten(bytes, start, bytes[end - 1] === 13 ? end - 1 : end);
  if (quick !== undefined) return quick;
  const text = lineText(bytes, start, end);
  if (text === "") return undefined;
  const event = text.startsWith("{") ? parseEvent(text) : undefined;
  if (event === undefined) return Number.NaN;
  const time = timeOfEvent(event);
  return Number.isNaN(time) && isNewer(event) ? before : time;
}

/** How Vinaya starts a line. A 0 stands for any digit. */
const OPENING = Buffer.from('{"meta":{"schema":1,"ts":"0000-00-00T00:00:00.000Z"');
const YEAR_AT = OPENING.indexOf("0");

function timeAsWritten(bytes: Buffer, start: number, end: number): number | undefined {
  if (end - start <= OPENING.length || bytes[end - 1] !== 125) return undefined;
  for (let at = 0; at < OPENING.length; at++) {
    const byte = bytes[start + at] ?? 0;
    if (OPENING[at] === 48 ? byte < 48 || byte > 57 : byte !== OPENING[at]) return undefined;
  }
  const at = start + YEAR_AT;
  const year = digits(bytes, at, 4);
  const month = digits(bytes, at + 5, 2);
  const day = digits(bytes, at + 8, 2);
  const hour = digits(bytes, at + 11, 2);
  const minute = digits(bytes, at + 14, 2);
  const second = digits(bytes, at + 17, 2);
  const real = year >= 1970 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  if (!real || hour > 23 || minute > 59 || second > 59) return undefined;
  return Date.UTC(year, month - 1, day, hour, minute, second, digits(bytes, at + 20, 3));
}

function digits(bytes: Buffer, start: number, count: number): number {
  let value = 0;
  for (let at = start; at < start + count; at++) value = value * 10 + (bytes[at] ?? 0) - 48;
  return value;
}
