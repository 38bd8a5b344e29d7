import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { textsIn } from "../system/stored.js";
import type { Bypass } from "./bypass.js";

export interface LoggedBypass extends Omit<Bypass, "mechanism"> {
  time: string;
  mechanism?: string;
  branch?: string;
  /** The commit that was judged or, for one not yet made, `HEAD` at the time. */
  head?: string;
  stage?: string;
}

const MARK = '"event":"bypass"';

/** Oldest first. Only their lines are parsed, and one that is torn or of another version is skipped. */
export function loggedBypasses(folder: string): LoggedBypass[] {
  const files = existsSync(`${folder}/`) ? readdirSync(folder) : [];
  return files
    .filter((name) => /^\d{4}-\d\d\.ndjson$/.test(name))
    .sort()
    .flatMap((name) => [...markedLines(readFileSync(join(folder, name)))])
    .flatMap((line) => readBypass(line) ?? []);
}

function* markedLines(log: Buffer): Generator<string> {
  for (let at = log.indexOf(MARK); at !== -1; ) {
    const found = log.indexOf(10, at);
    const end = found === -1 ? log.length : found;
    yield log.toString("utf8", log.lastIndexOf(10, at) + 1, end);
    at = log.indexOf(MARK, end);
  }
}

function readBypass(line: string): LoggedBypass | undefined {
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  try {
    const { meta, subject, ...body } = JSON.parse(line.trim());
    const [time, kind] = [text(meta.ts), text(body.reason)];
    if (meta.schema !== 1 || body.event !== "bypass" || !time || !kind) return undefined;
    return {
      time,
      kind,
      mechanism: text(body.mechanism),
      check: text(body.check),
      shas: textsIn(body.shas),
      branch: text(subject.branch),
      head: text(subject.sha),
      stage: text(meta.stage),
      actor: text(body.actor),
      fingerprint: text(body.input_fingerprint),
    };
  } catch {
    return undefined;
  }
}
