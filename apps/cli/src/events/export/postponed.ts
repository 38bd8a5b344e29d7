// Events that a collector refused. They stay unsent and wait behind all others, so that they block none.
// Only the order of sending depends on this file, so one that cannot be read is taken for empty.
import { join } from "node:path";
import { readRecord, textsIn, writeRecord } from "../../system/stored.js";
import { numberOf } from "../event.js";

interface Postponed {
  uids: Set<string>;
  /** How many of them the next export passes over, having been tried by the last one before it gave up. */
  tried: number;
}

export function readPostponed(folder: string): Postponed {
  const record = readRecord(join(folder, "postponed.json"));
  return { uids: new Set(textsIn(record?.uids)), tried: numberOf(record?.tried) ?? 0 };
}

export function writePostponed(folder: string, { uids, tried }: Postponed): void {
  writeRecord(join(folder, "postponed.json"), { uids: [...uids], tried });
}
