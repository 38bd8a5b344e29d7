// Hooks need the few bypasses of a long log, so these are found by their bytes and no other line is parsed.
import { readIfExists } from "../system/files.js";
import { textsIn } from "../system/stored.js";
import type { Bypass } from "./bypass.js";
import { isNewer, parseEvent, textOf } from "./event.js";
import { logFiles } from "./log.js";

export interface LoggedBypass extends Omit<Bypass, "mechanism"> {
  time: string;
  mechanism?: string;
  branch?: string;
  /** The commit that was judged or, for one not yet made, `HEAD` at the time. */
  head?: string;
  stage?: string;
}

const MARK = '"event":"bypass"';

/** Oldest first, and each once. One that is torn or of another version is skipped. */
export function loggedBypasses(folder: string): LoggedBypass[] {
  const lines = logFiles(folder).flatMap((file) => [...markedLines(readIfExists(file) ?? Buffer.alloc(0))]);
  return [...new Set(lines)]
    .flatMap((line) => readBypass(line) ?? [])
    .sort((one, other) => Number(one.time > other.time) - Number(one.time < other.time));
}

function* markedLines(log: Buffer): Generator<string> {
  for (let at = log.indexOf(MARK); at !== -1; ) {
    const found = log.indexOf(10, at);
    const end = found === -1 ? log.length : found;
    yield log.toString("utf8", log.lastIndexOf(10, at) + 1, end).trim();
    at = log.indexOf(MARK, end);
  }
}

function readBypass(line: string): LoggedBypass | undefined {
  const event = parseEvent(line);
  const kind = textOf(event?.reason);
  if (event?.event !== "bypass" || isNewer(event) || !kind) return undefined;
  return {
    time: event.meta.ts,
    kind,
    mechanism: textOf(event.mechanism),
    check: textOf(event.check),
    shas: textsIn(event.shas),
    branch: textOf(event.subject.branch),
    head: textOf(event.subject.sha),
    stage: textOf(event.meta.stage),
    actor: textOf(event.actor),
    fingerprint: textOf(event.input_fingerprint),
  };
}
