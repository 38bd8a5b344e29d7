// A shard's JSON report: that of any run, and what it takes to join it to the others.
import * as v from "valibot";
import type { Outcome } from "../../../../checks/kit/index.js";
import type { Shard } from "../gate/request.js";
import type { GateReport, SkipReason } from "../gate/results.js";
import { problemJson } from "../output/print.js";
import { reportJson } from "../output/report.js";
import { MOST_SHARDS } from "../policy/types.js";
import { VERSION } from "../system/self.js";

export function shardJson(verdict: Outcome<GateReport>, shard: Shard): object {
  const stamp = { shard, vinaya: VERSION, finishedAt: new Date().toISOString() };
  if (!verdict.ok) return { ...stamp, error: problemJson(verdict.problem) };
  const { runs } = verdict.value;
  const json = reportJson(verdict.value);
  const results = runs.flatMap((run) => run.results);
  return {
    ...stamp,
    ...json,
    checks: json.checks.map((check, at) => ({
      ...check,
      refuses: results[at]?.refuses,
      trouble: results[at]?.trouble,
    })),
    runs: runs.map(({ candidate, policyVersion, policyChanges, configRefused, split, durationMs }, at) => ({
      ...json.runs[at],
      candidate: candidate && { kind: candidate.kind, tree: candidate.tree },
      policyVersion,
      policyChanges,
      configRefused,
      split,
      durationMs,
    })),
  };
}

const text = v.string();
const maybeText = v.optional(text);
const flag = v.optional(v.literal(true));
const count = v.pipe(v.number(), v.minValue(0));
const fromOne = v.pipe(v.number(), v.integer(), v.minValue(1));

const finding = v.object({
  schema: v.literal(1),
  check: text,
  severity: v.picklist(["error", "warning"]),
  message: text,
  agent_recovery_prompt: text,
  code: maybeText,
  file: maybeText,
  line: v.optional(fromOne),
  column: v.optional(fromOne),
  pending: v.optional(v.boolean()),
});

const check = v.object({
  name: text,
  status: v.picklist(["pass", "fail", "error", "timeout", "skipped"]),
  exitCode: v.nullable(v.number()),
  errors: v.array(finding),
  durationMs: count,
  skipReason: v.optional(v.custom<SkipReason>((reason) => typeof reason === "string")),
  output: maybeText,
  advisory: flag,
  cached: flag,
  waivedBy: maybeText,
  refuses: v.boolean(),
  trouble: v.optional(
    v.object({
      outcome: v.picklist([
        "fail",
        "wait",
        "timeout",
        "cancelled",
        "invalid_input",
        "unavailable_dependency",
      ]),
      reason: text,
    }),
  ),
});

const run = v.object({
  branch: maybeText,
  head: maybeText,
  base: v.optional(v.object({ name: text, id: text })),
  candidate: v.object({ kind: v.picklist(["commit", "index", "worktree"]), tree: text }),
  policyVersion: text,
  policyChanges: v.array(text),
  configRefused: flag,
  split: maybeText,
  notes: v.array(text),
  durationMs: count,
});

const stamp = {
  shard: v.pipe(
    v.object({ index: fromOne, total: fromOne }),
    v.check(({ index, total }) => index <= total && total <= MOST_SHARDS),
  ),
  vinaya: text,
  finishedAt: v.pipe(text, v.isoTimestamp()),
};

const unjudged = v.object({ ...stamp, error: v.object({ code: text, message: text, hint: text }) });
const judged = v.object({
  ...stamp,
  checks: v.array(check),
  stage: text,
  runs: v.array(run),
  interruptedBy: maybeText,
});

export type JudgedShard = v.InferOutput<typeof judged>;
export type ShardData = JudgedShard | v.InferOutput<typeof unjudged>;

/** A document's `data`, or the first key that is not as it was written. */
export function parseShard(data: object): ShardData | { wrongKey: string } {
  const parsed = v.safeParse("error" in data ? unjudged : judged, data, { abortEarly: true });
  return parsed.success ? parsed.output : { wrongKey: v.getDotPath(parsed.issues[0]) ?? "data" };
}
