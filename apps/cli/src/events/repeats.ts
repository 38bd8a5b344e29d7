import { type LoggedEvent, numberOf, parseEvent, textOf } from "./event.js";
import { eventUid } from "./uid.js";

/**
 * Tells a copy from a new event. Copies have one time and events come in order of time, so only the present
 * millisecond is remembered. `run_id` and `seq` merely narrow the search: in CI, several commands share them.
 */
export class Repeats {
  private time = Number.NaN;
  private firstRows = new Map<string, number>();
  private readonly uids = new Set<string>();
  private readonly lineAt: (row: number) => string;

  constructor(lineAt: (row: number) => string) {
    this.lineAt = lineAt;
  }

  seen(event: LoggedEvent, line: string, time: number, row: number): boolean {
    if (time !== this.time) {
      this.time = time;
      this.firstRows = new Map();
      if (this.uids.size > 0) this.uids.clear();
    }
    const key = `${numberOf(event.meta.seq)} ${textOf(event.meta.run_id)}`;
    const firstRow = this.firstRows.get(key);
    if (firstRow === undefined) {
      this.firstRows.set(key, row);
      return false;
    }
    const first = this.lineAt(firstRow);
    if (first === line) return true;
    // A tool such as `jq` may have spaced or sorted the copy.
    const uid = eventUid(event);
    if (this.uids.has(uid) || uid === eventUid(parseEvent(first) ?? first)) return true;
    this.uids.add(uid);
    return false;
  }
}
