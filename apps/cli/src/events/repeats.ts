import { isFields } from "../../../../checks/formats/json.js";
import { digest } from "../system/digest.js";
import { type LoggedEvent, numberOf, parseEvent, textOf } from "./event.js";

/**
 * Tells a copy from a new event. Copies have one time and events come in order of time, so only the present
 * millisecond is remembered. `run_id` and `seq` merely narrow the search: in CI, several commands share them.
 */
export class Repeats {
  private time = Number.NaN;
  private firstRows = new Map<string, number>();
  private readonly contents = new Set<string>();
  private readonly lineAt: (row: number) => string;

  constructor(lineAt: (row: number) => string) {
    this.lineAt = lineAt;
  }

  seen(event: LoggedEvent, line: string, time: number, row: number): boolean {
    if (time !== this.time) {
      this.time = time;
      this.firstRows = new Map();
      if (this.contents.size > 0) this.contents.clear();
    }
    const key = `${numberOf(event.meta.seq)} ${textOf(event.meta.run_id)}`;
    const firstRow = this.firstRows.get(key);
    if (firstRow === undefined) {
      this.firstRows.set(key, row);
      return false;
    }
    const first = this.lineAt(firstRow);
    if (first === line) return true;
    const content = contentOf(line);
    if (this.contents.has(content) || content === contentOf(first)) return true;
    this.contents.add(content);
    return false;
  }
}

/** The same for a copy that a tool such as `jq` has spaced or sorted. */
function contentOf(line: string): string {
  const sorted = (_: string, value: unknown): unknown =>
    isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  try {
    return digest(JSON.stringify(parseEvent(line) ?? line, sorted));
  } catch {
    // It is nested too deeply to be written again.
    return digest(line);
  }
}
