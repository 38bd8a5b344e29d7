// The source of config/event.schema.json. No command loads it.
import * as v from "valibot";
import { EVENT_SCHEMA } from "./event.js";

const text = v.string();
const texts = v.array(text);
const flag = v.boolean();
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const milliseconds = v.pipe(v.number(), v.minValue(0));
const objectId = v.pipe(text, v.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
const digest = v.pipe(text, v.regex(/^[0-9a-f]+$/));
const { optional: maybe, looseObject: fields } = v;
const oneOf = (...words: string[]): v.GenericSchema => v.picklist(words);

const trouble = oneOf("fail", "wait", "timeout", "cancelled", "invalid_input", "unavailable_dependency");
const testResult = oneOf("passed", "failed", "stale", "timeout", "cancelled", "not-started");

export const envelope: v.GenericSchema = fields({
  meta: fields({
    schema: v.literal(EVENT_SCHEMA),
    ts: v.pipe(text, v.regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/)),
    run_id: v.pipe(text, v.regex(/^[A-Za-z0-9_.-]{1,128}$/)),
    seq: count,
    repo: v.nullable(text),
    vinaya: text,
    host: oneOf("hook", "ci", "agent", "cli"),
    stage: text,
  }),
  subject: fields({
    issue: v.union([count, text, v.null()]),
    pr: maybe(count),
    sha: maybe(objectId),
    branch: maybe(text),
    role: text,
  }),
  kind: text,
  event: text,
});

const checkEntry = fields({
  name: text,
  status: oneOf("pass", "fail", "error", "timeout"),
  duration_ms: milliseconds,
  fingerprint: maybe(digest),
  cached: flag,
  outcome: maybe(trouble),
  refused: maybe(flag),
  warnings: maybe(count),
  basis: maybe(digest),
});

/** By kind, and then by the names of the events that have the same fields. */
export const EVENT_FIELDS: Readonly<Record<string, Readonly<Record<string, v.GenericSchema>>>> = {
  gate: {
    bypass: fields({
      reason: text,
      mechanism: oneOf("env", "label", "flag", "trailer", "comment", "sentinel"),
      check: maybe(text),
      shas: v.array(objectId),
      actor: maybe(text),
      input_fingerprint: maybe(digest),
    }),
    checked: fields({
      check: text,
      check_version: maybe(digest),
      policy_version: maybe(digest),
      input_fingerprint: maybe(digest),
      outcome: trouble,
      reason: text,
      duration_ms: milliseconds,
      payload: fields({ codes: texts, advisory: maybe(flag) }),
    }),
    summary: fields({
      ...{ ran: count, passed: count, failed: count, skipped: count },
      failed_checks: texts,
      duration_ms: milliseconds,
      policy_version: maybe(digest),
      payload: fields({
        refused: flag,
        checks: v.array(checkEntry),
        policy: maybe(v.record(text, digest)),
        local_policy: maybe(flag),
      }),
    }),
  },
  discipline: {
    "disabled enabled": fields({ scope: oneOf("global", "session"), session: maybe(text) }),
    "locked unlocked": fields({}),
    marked: fields({ shas: v.array(objectId), old_head: objectId }),
  },
  test: {
    run: fields({
      program: maybe(text),
      tree: objectId,
      source: oneOf("paths", "staged", "worktree"),
      place: oneOf("worktree", "scratch"),
      result: testResult,
      exit_code: count,
      duration_ms: milliseconds,
    }),
  },
  commit: {
    "reviewed committed refused failed unproven": fields({
      review_id: maybe(text),
      commit: maybe(objectId),
      files: maybe(count),
      resumed: flag,
      consent: maybe(oneOf("not-needed", "grant", "flag", "once", "always")),
      snapshot: flag,
      payload: fields({
        codes: texts,
        excused: v.array(fields({ program: text, tree: objectId, result: testResult, exit_code: count })),
      }),
    }),
    "abandoned granted revoked": fields({}),
  },
  session: {
    "started context-saved": inSession({}),
    phase: inSession({ phase: oneOf("active", "ended") }),
    note: inSession({ note_kind: oneOf("action", "objective", "next"), posted: flag }),
    commit: inSession({ commit: objectId }),
    push: inSession({ result: oneOf("pushed", "failed"), commits: count }),
    issue: inSession({ action: oneOf("attached", "created", "commented", "closed"), number: count }),
    hook: inSession({
      name: text,
      result: oneOf("passed", "blocked", "failed", "timeout", "skipped"),
      duration_ms: milliseconds,
    }),
    breaker: inSession({ name: text, state: oneOf("open", "half-open", "closed") }),
    violation: fields({
      session_id: maybe(text),
      violation: text,
      level: v.picklist([1, 2, 3, 4]),
      code: text,
      reason: text,
    }),
    reviewed: inSession({ violation: text, actor: text }),
    ended: inSession({
      duration_ms: milliseconds,
      commits: count,
      violations: fields({ L1: count, L2: count, L3: count, L4: count }),
    }),
  },
  agent: {
    "denied asked": fields({
      agent: oneOf("claude", "codex", "cursor"),
      action: maybe(text),
      payload: fields({ checks: texts, codes: texts }),
    }),
  },
  memory: { considered: fields({ outcome: oneOf("blocked", "recorded", "none") }) },
  audit: {
    audited: fields({
      audit: text,
      outcome: oneOf("found", "incomplete", "clean", "skipped"),
      findings: count,
      dry_run: flag,
      duration_ms: milliseconds,
      payload: fields({ codes: texts }),
    }),
  },
};

function inSession(entries: v.ObjectEntries): v.GenericSchema {
  return fields({ session_id: text, ...entries });
}
