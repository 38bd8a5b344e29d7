// The reader of event files. A first pass notes only when and where each line is; the second parses the
// lines in order of time, however the files overlap or were joined.
import { counted } from "../../../../checks/kit/index.js";
import { isNewer, type LoggedEvent, parseEvent } from "./event.js";
import { type EventFilter, matches } from "./filter.js";
import { LONGEST_LINE, lineText, walkLines } from "./lines.js";
import { OpenFiles } from "./open-files.js";
import { Places } from "./places.js";
import { Repeats } from "./repeats.js";

export interface Entry {
  /** It may be of a newer schema: see `isNewer`. */
  event: LoggedEvent;
  /** In milliseconds. */
  time: number;
  /** The event as its file has it. */
  line: string;
}

/** What a reading has met so far. */
export interface Tally {
  /** Those that were given out, of which `newer` are of a later schema. */
  events: number;
  newer: number;
  repeated: number;
  unreadable: number;
  /** Where one of the unreadable lines is. */
  example?: string;
}

export interface Reading {
  /** Can be gone through once. Leaving the loop early closes the files. */
  entries: Iterable<Entry>;
  tally: Tally;
}

/** Each event that passes the filter, once, oldest first unless the newest are asked for first. */
export function readEvents(
  paths: readonly string[],
  filter: EventFilter = {},
  { newestFirst = false }: { newestFirst?: boolean } = {},
): Reading {
  const tally: Tally = { events: 0, newer: 0, repeated: 0, unreadable: 0 };
  return { entries: entriesOf(paths, filter, newestFirst, tally), tally };
}

/** What to tell the user once the reading is over. */
export function warningsOf({ unreadable, example, newer }: Tally): string[] {
  const skipped = `Skipped ${counted(unreadable, "torn or foreign line")} (${unreadable > 1 ? "one is " : ""}in ${example}).`;
  const kept = `Kept ${counted(newer, "event")} of a newer schema, which this version may not read in full. Upgrade Vinaya.`;
  return [...(unreadable > 0 ? [skipped] : []), ...(newer > 0 ? [kept] : [])];
}

function* entriesOf(
  paths: readonly string[],
  filter: EventFilter,
  newestFirst: boolean,
  tally: Tally,
): Generator<Entry> {
  const files = new OpenFiles(paths);
  try {
    const places = survey(paths, files, filter, tally);
    const rows = newestFirst ? places.byTime().reverse() : places.byTime();
    const bytes = Buffer.allocUnsafe(LONGEST_LINE);
    const repeats = new Repeats((row) => {
      const own = Buffer.allocUnsafe(places.length(row));
      files.read(places.file(row), own, places.offset(row), own.length);
      return lineText(own, 0, own.length);
    });
    for (let at = 0; at < rows.length; ) {
      const { file, start, end, next } = stretchAt(places, rows, at);
      files.read(file, bytes, start, end - start);
      for (; at < next; at++) {
        const row = rows[at] ?? 0;
        const from = places.offset(row) - start;
        const line = lineText(bytes, from, from + places.length(row));
        const event = parseEvent(line);
        const time = places.time(row);
        if (event === undefined) {
          tally.unreadable++;
          tally.example ??= paths[file];
        } else if (matches(event, filter)) {
          const alone = time !== places.time(rows[at - 1] ?? -1) && time !== places.time(rows[at + 1] ?? -1);
          if (!alone && repeats.seen(event, line, time, row)) tally.repeated++;
          else {
            tally.events++;
            if (isNewer(event)) tally.newer++;
            yield { event, time, line };
          }
        }
      }
    }
  } finally {
    files.close();
  }
}

function survey(paths: readonly string[], files: OpenFiles, filter: EventFilter, tally: Tally): Places {
  const { since = -Infinity, until = Infinity } = filter;
  const places = new Places();
  for (const [file, path] of paths.entries()) {
    const descriptor = files.descriptor(file);
    if (descriptor === undefined) continue;
    walkLines(descriptor, (line) => {
      if (Number.isNaN(line.time)) {
        tally.unreadable++;
        tally.example ??= `${path}:${line.number}`;
      } else if (line.time >= since && line.time < until) places.add(file, line);
    });
  }
  return places;
}

const STRETCH = 2 ** 18;

/** The bytes that hold the rows from `at` to before `next`, which lie close enough for one read. */
function stretchAt(
  places: Places,
  rows: readonly number[],
  at: number,
): { file: number; start: number; end: number; next: number } {
  const file = places.file(rows[at] ?? 0);
  let [start, end, wanted, next] = [Infinity, 0, 0, at];
  for (; next < rows.length; next++) {
    const row = rows[next] ?? 0;
    const from = Math.min(start, places.offset(row));
    const to = Math.max(end, places.offset(row) + places.length(row));
    wanted += places.length(row);
    if (next > at && (places.file(row) !== file || to - from > Math.min(STRETCH, 2 * wanted + 8192))) break;
    start = from;
    end = to;
  }
  return { file, start, end, next };
}
