// What each collector has taken. Events are known by their content, never by their place in a file,
// so appending, pruning and copying files cannot put the record out of step with the log.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isFields } from "../../../../../checks/formats/json.js";
import { countLeading } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { isFolder } from "../../system/files.js";
import { writeRecord } from "../../system/stored.js";
import { eventUid } from "../uid.js";

export interface Sent {
  /** How many events the record held when it was read. */
  size: number;
  /** Parts that cannot be read, whose events count as unsent. */
  damaged: string[];
  /** Parts that a later version wrote. */
  newer: string[];
  /** Answers for the record as it was read. */
  has(uid: string): boolean;
  /** The caller holds the lock. */
  add(uids: readonly string[]): void;
}

/** The last part is written anew for each batch, so parts stay small. */
const IDS_IN_A_PART = 8192;
const ID_LENGTH = 16;

/** As much of a uid as is stored. */
function shortId(uid: string): string {
  return uid.slice(0, ID_LENGTH);
}

/** Holds a folder for each collector. */
export function exportsFolder(repo: Repo): string {
  return join(repo.commonDir, "vinaya", "otlp");
}

interface Unsent {
  /** Whether a collector still lacks the event. In a clone that never exported, none does. */
  has(event: unknown): boolean;
  /** The records that lacked an event asked about, if another had them all: those of a former address. */
  leftBehind(): string[];
}

/** It needs no lock: a record only grows, so a stale answer errs towards keeping. */
export function readUnsent(repo: Repo): Unsent {
  const root = exportsFolder(repo);
  const folders = isFolder(root) ? readdirSync(root).map((name) => join(root, name)) : [];
  const tried = folders.filter(isFolder).map((folder) => ({ folder, ...readSent(folder) }));
  // An address that never took anything, while another did, was most likely mistyped.
  const used = tried.filter(({ size, damaged, newer }) => size + damaged.length + newer.length > 0);
  const behind = new Set<string>();
  return {
    has(event) {
      if (used.length === 0) return tried.length > 0;
      const uid = eventUid(event);
      const lacking = used.filter((sent) => !sent.has(uid));
      for (const { folder } of lacking) behind.add(folder);
      return lacking.length > 0;
    },
    leftBehind: () => (behind.size < used.length ? [...behind] : []),
  };
}

export function readSent(folder: string): Sent {
  const numbers = (isFolder(folder) ? readdirSync(folder) : [])
    .flatMap((name) => /^sent-([1-9]\d{0,8})\.json$/.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b);
  const fileOf = (number: number): string => join(folder, `sent-${number}.json`);
  const faults = { damaged: [] as string[], newer: [] as string[] };
  const room = new BigUint64Array(numbers.length * IDS_IN_A_PART);
  let size = 0;
  let last = { number: 1, ids: [] as string[] };
  for (const number of numbers) {
    const ids = readPart(fileOf(number));
    if (typeof ids === "string") {
      faults[ids].push(fileOf(number));
      last = { number: number + 1, ids: [] };
      continue;
    }
    for (const id of ids) room[size++] = BigInt(`0x${id}`);
    last = { number, ids };
  }
  const sorted = room.subarray(0, size).sort();
  return {
    size,
    ...faults,
    has: (uid) => includes(sorted, BigInt(`0x${shortId(uid)}`)),
    add(uids) {
      if (last.ids.length + uids.length > IDS_IN_A_PART) last = { number: last.number + 1, ids: [] };
      last.ids.push(...uids.map(shortId));
      writeRecord(fileOf(last.number), { ids: last.ids });
    },
  };
}

function readPart(file: string): string[] | "damaged" | "newer" {
  let part: unknown;
  try {
    part = JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return "damaged";
  }
  if (!isFields(part)) return "damaged";
  const { schema, ids } = part;
  if (typeof schema === "number" && schema > 1) return "newer";
  const whole = schema === 1 && Array.isArray(ids) && ids.length <= IDS_IN_A_PART && ids.every(isId);
  return whole ? ids : "damaged";
}

function isId(value: unknown): value is string {
  return typeof value === "string" && value.length === ID_LENGTH && /^[0-9a-f]+$/.test(value);
}

function includes(sorted: BigUint64Array, id: bigint): boolean {
  return sorted[countLeading(sorted, (known) => known < id)] === id;
}
