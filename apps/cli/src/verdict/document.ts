// Reads a shard's JSON report, as `output/formats/shard.ts` writes it.
import * as v from "valibot";
import type { SkipReason } from "../gate/results.js";
import { MOST_SHARDS } from "../policy/types.js";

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
