import type { CheckResult } from "../gate/results.js";

/** A part that was held back leaves files unjudged, so the check has not passed. */
const WORST_FIRST: readonly CheckResult["status"][] = ["timeout", "error", "fail", "skipped", "pass"];

/** The one result of a check that several shards had a part in. */
export function mergeResults(first: CheckResult, rest: readonly CheckResult[]): CheckResult {
  if (rest.length === 0) return first;
  const parts = [first, ...rest];
  const rank = ({ refuses, status }: CheckResult): number =>
    (refuses ? 0 : WORST_FIRST.length) + WORST_FIRST.indexOf(status);
  const worst = parts.reduce((a, b) => (rank(b) < rank(a) ? b : a));

  // What the runner says of a failure, it says on each shard.
  const seen = new Set<string>();
  const errors = parts.flatMap((part) => {
    const fresh = part.errors.filter((finding) => !seen.has(JSON.stringify(finding)));
    for (const finding of fresh) seen.add(JSON.stringify(finding));
    return fresh;
  });
  const outputs = new Set(parts.flatMap(({ output }) => (output ? [output.replace(/\n?$/, "\n")] : [])));
  return {
    ...worst,
    errors,
    output: [...outputs].join("") || undefined,
    durationMs: parts.reduce((sum, { durationMs }) => sum + durationMs, 0),
    cached: parts.every(({ cached }) => cached) || undefined,
  };
}
