import {
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  type Stats,
  statSync,
  writeSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { repositoryName } from "../forge/address.js";
import { type Repo, remoteUrl } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import { type Env, onForgeCi } from "../system/env.js";
import { errorCode, errorText, isFile } from "../system/files.js";
import { VERSION } from "../system/self.js";

export interface EventBody {
  kind: string;
  event: string;
  [field: string]: unknown;
}

export interface EventSubject {
  sha?: string;
  branch?: string;
}

export interface EventLog {
  /** Never throws. Gives a warning for the user if the events could not be kept. */
  append(events: readonly EventBody[], subject: EventSubject, logs: Policy["logs"]): string | undefined;
}

const HOSTS = ["hook", "ci", "agent", "cli"];

/** Each bundle has its own copy of this module, so what the events of a command share is kept on the global object. */
const COMMAND = Symbol.for("vinaya.events");
const shared: typeof globalThis & { [COMMAND]?: { id: string; seq: number } } = globalThis;

export function openEventLog(repo: Repo, env: Env, stage: string): EventLog {
  shared[COMMAND] ??= { id: freshId(), seq: 0 };
  const command = shared[COMMAND];
  const runId = /^[A-Za-z0-9_.-]{1,128}$/.test(env.VINAYA_RUN_ID ?? "") ? env.VINAYA_RUN_ID : command.id;
  const host = HOSTS.find((name) => name === env.VINAYA_HOST) ?? (onForgeCi(env) ? "ci" : "cli");
  const name = repositoryName({ env, originUrl: remoteUrl(repo, "origin") }) ?? null;

  return {
    append(events, { sha, branch }, logs) {
      if (logs === false) return undefined;
      const ts = new Date().toISOString();
      const task = env.VINAYA_TASK || /^task\/issue-(\d+)$/.exec(branch ?? "")?.[1];
      const subject = {
        issue: task === undefined ? null : (asNumber(task) ?? task),
        pr: asNumber(env.PR_NUMBER),
        sha,
        branch,
        role: env.VINAYA_ROLE || "unattributed",
      };
      const lines = events.map((body) => {
        const seq = command.seq++;
        const meta = { schema: 1, ts, run_id: runId, seq, repo: name, vinaya: VERSION, host, stage };
        return `${JSON.stringify({ meta, subject, ...body })}\n`;
      });
      const folder = eventsFolder(repo, logs.folder);
      const file = join(folder, `${ts.slice(0, 7)}.ndjson`);
      try {
        mkdirSync(folder, { recursive: true });
        appendLines(file, lines.join(""));
        return undefined;
      } catch (error) {
        return `This run's events were not logged: ${file} cannot be written (${errorCode(error) ?? errorText(error)}).`;
      }
    },
  };
}

/** A version 4 UUID. It must be unique and need not be secret, so it is not worth loading `node:crypto` for. */
function freshId(): string {
  const digit = (least: number, count: number): string =>
    (least + Math.floor(Math.random() * count)).toString(16);
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (mark) =>
    mark === "x" ? digit(0, 16) : digit(8, 4),
  );
}

export function eventsFolder(repo: Repo, configured: string | undefined): string {
  return configured === undefined ? join(repo.commonDir, "vinaya", "events") : resolve(repo.root, configured);
}

/** A log has a file for each month, and may have one that a prune has set aside. */
export function logFiles(folder: string): string[] {
  const names = existsSync(`${folder}/`) ? readdirSync(folder) : [];
  return names
    .filter((name) => /^\d{4}-\d\d(\.pruning-\w+)?\.ndjson$/.test(name))
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);
}

/**
 * One write in append mode, so that the lines of runs at the same moment never mix. If a prune took the file
 * away meanwhile it may have missed them, so they are written again: a reader counts a copy once.
 */
function appendLines(file: string, text: string): void {
  for (let tries = 0; tries < 3; tries++) {
    const descriptor = openSync(file, "a+");
    try {
      const { ino } = appendWhole(descriptor, Buffer.from(text));
      if (statSync(file, { throwIfNoEntry: false })?.ino === ino) return;
    } finally {
      closeSync(descriptor);
    }
  }
}

/** Gives the file's state before the write. */
export function appendWhole(descriptor: number, lines: Buffer): Stats {
  const stats = fstatSync(descriptor);
  const last = Buffer.from("\n");
  if (stats.size > 0) readSync(descriptor, last, 0, 1, stats.size - 1);
  // A crash can leave half a line, which must not swallow the next one.
  const bytes = last[0] === 10 ? lines : Buffer.concat([Buffer.from("\n"), lines]);
  let written = 0;
  try {
    while (written < bytes.length) written += writeSync(descriptor, bytes, written);
  } catch (error) {
    // The disk is full. The part that fitted is taken back, unless another run has written too.
    if (written > 0 && fstatSync(descriptor).size === stats.size + written)
      ftruncateSync(descriptor, stats.size);
    throw error;
  }
  return stats;
}

function asNumber(text: string | undefined): number | undefined {
  return /^#?\d{1,10}$/.test(text ?? "") ? Number(text?.replace("#", "")) : undefined;
}

/** A code comes from a check, so only what looks like one is kept. */
export function loggableCodes(findings: readonly { code?: string }[]): string[] {
  const codes = findings.flatMap(({ code = "" }) => (/^[\w@./:-]{1,64}$/.test(code) ? [code] : []));
  return [...new Set(codes)].slice(0, 50);
}
