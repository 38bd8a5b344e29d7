// What is kept of a session from one process to the next. Times are ISO 8601, in UTC.
import { isFields } from "../../../../checks/formats/json.js";

export type Phase = "start" | "active" | "ended";
export type Level = 1 | 2 | 3 | 4;

export interface SessionIssue {
  number: number;
  /** Empty until the forge has been asked. */
  title: string;
  url?: string;
  state: "open" | "closed";
  /** The session opened it, and so closes it at its end. */
  created: boolean;
  /** False for a number that was taken on trust while the forge did not answer. */
  verified: boolean;
}

export interface Note {
  kind: "action" | "objective" | "next";
  text: string;
  at: string;
}

export interface SessionCommit {
  sha: string;
  tree: string;
  subject: string;
  at: string;
  /** It has been on the remote. */
  pushed: boolean;
  /** The remote has it, though no tracking ref says so, as in a clone of a single branch. */
  untracked?: boolean;
  /** `vinaya commit` made it, and its proof has not passed. */
  unproven?: boolean;
  /** Its comment is queued or sent. */
  commented: boolean;
}

export interface Violation {
  id: string;
  code: string;
  level: Level;
  open: boolean;
  /** Without the `[L3]` that findings start with. */
  message: string;
  hint: string;
  at: string;
  commit?: string;
  review?: { by: string; reason: string; at: string };
}

/** How many checks of the other packs pass on all files. */
export interface Quality {
  passed: number;
  total: number;
  /** The errors that the others reported. */
  findings: number;
}

/** A comment or a close that the forge is still owed. */
export type Queued = {
  /** The same deed always has the same key. */
  key: string;
  issue: number;
  /** Set before it is sent. From then on the forge may have it, whatever it answered. */
  tried: boolean;
} & ({ kind: "comment"; text: string } | { kind: "close" });

export interface Breaker {
  /** In a row. */
  failures: number;
  /** When it opened, or when its last trial began. */
  openedAt?: string;
}

export interface Session {
  /** Eight hex digits. */
  id: string;
  phase: Phase;
  startedAt: string;
  endedAt?: string;
  /** The branch and the commit that were checked out at the start. */
  branch?: string;
  startHead?: string;
  /** Where the reflog of HEAD ended then. */
  reflogMark?: string;
  title?: string;
  doneWhen?: string;
  /** Set before an Issue is asked for. From then on the forge may have one, whatever it answered. */
  issueRequested?: boolean;
  /** It took the place of a session whose state was damaged, and which may have left an Issue. */
  afterDamage?: boolean;
  issues: SessionIssue[];
  notes: Note[];
  /** Oldest first. */
  commits: SessionCommit[];
  /** The trees that passed the commit-msg gate and await their commit, and the commits that were held against them. */
  stamps: { trees: string[]; commits: string[] };
  violations: Violation[];
  /** The files that were dirty at the start, each with a digest of its state then. */
  dirtyAtStart: Record<string, string>;
  /** Measured at the start, and again at the end. */
  baseline?: Quality;
  quality?: Quality;
  /** It and the breakers pass to the worktree's next session. */
  queue: Queued[];
  /** The keys of what has left the queue. */
  sent: string[];
  breakers: Record<string, Breaker>;
}

export function newSession(
  start: Pick<Session, "branch" | "startHead" | "reflogMark" | "dirtyAtStart">,
): Session {
  return {
    id: shortId(),
    phase: "start",
    startedAt: new Date().toISOString(),
    ...start,
    issues: [],
    notes: [],
    commits: [],
    stamps: { trees: [], commits: [] },
    violations: [],
    queue: [],
    sent: [],
    breakers: {},
  };
}

/** It need not be secret, so it is not worth loading `node:crypto` for. */
export function shortId(): string {
  const number = Math.floor(Math.random() * 2 ** 32);
  return number.toString(16).padStart(8, "0");
}

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === "string";
const flag: Test = (value) => typeof value === "boolean";
const count: Test = (value) => Number.isInteger(value);
const time: Test = (value) => typeof value === "string" && !Number.isNaN(Date.parse(value));
const id: Test = (value) => typeof value === "string" && /^[0-9a-f]{8}$/.test(value);
const maybe =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const oneOf =
  (...values: unknown[]): Test =>
  (value) =>
    values.includes(value);
const list =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const table =
  (test: Test): Test =>
  (value) =>
    isFields(value) && Object.values(value).every(test);
const shape =
  (tests: Record<string, Test>): Test =>
  (value) =>
    isFields(value) && Object.entries(tests).every(([key, test]) => test(value[key]));

const QUALITY = maybe(shape({ passed: count, total: count, findings: count }));
const VIOLATION = shape({
  id,
  code: text,
  level: oneOf(1, 2, 3, 4),
  open: flag,
  message: text,
  hint: text,
  at: time,
});
const COMMENT = shape({ key: text, issue: count, tried: flag, kind: oneOf("comment"), text });
const CLOSE = shape({ key: text, issue: count, tried: flag, kind: oneOf("close") });
const SESSION = shape({
  id,
  phase: oneOf("start", "active", "ended"),
  startedAt: time,
  branch: maybe(text),
  startHead: maybe(text),
  reflogMark: maybe(text),
  title: maybe(text),
  doneWhen: maybe(text),
  issues: list(
    shape({ number: count, title: text, state: oneOf("open", "closed"), created: flag, verified: flag }),
  ),
  notes: list(shape({ kind: oneOf("action", "objective", "next"), text, at: time })),
  commits: list(shape({ sha: text, tree: text, subject: text, at: text, pushed: flag, commented: flag })),
  stamps: shape({ trees: list(text), commits: list(text) }),
  violations: list(VIOLATION),
  dirtyAtStart: table(text),
  baseline: QUALITY,
  quality: QUALITY,
  queue: list((value) => COMMENT(value) || CLOSE(value)),
  sent: list(text),
  breakers: table(shape({ failures: count, openedAt: maybe(time) })),
});

export function isSession(value: unknown): value is Session {
  return SESSION(value);
}

export function isViolation(value: unknown): value is Violation {
  return VIOLATION(value);
}
