import { type Failure, failure, type Outcome, ok, shortList } from "../../../../checks/kit/index.js";
import type { CheckResult, GateReport, GateRun } from "../gate/results.js";
import type { CommitObject } from "../git/history.js";
import type { JudgedShard } from "./document.js";
import { mergeResults } from "./merge.js";
import { HOW_TO_WRITE, type ShardReport } from "./read.js";

type Share = JudgedShard & { file: string; run: JudgedShard["runs"][number] };

const RUN_ALL_AGAIN = "Run all of the shards again, and join only the reports of that run.";

/** What the shards must have in common, the likeliest cause first. */
const IN_COMMON: [what: string, of: (share: Share) => unknown][] = [
  ["versions of Vinaya", ({ vinaya }) => vinaya],
  ["files to judge", ({ run }) => run.candidate.tree],
  ["policies", ({ run }) => run.policyVersion],
  ["bases", ({ run }) => run.base?.id],
  ["stages", ({ stage }) => stage],
  ["checks or files to divide", ({ run }) => run.split],
];

/** The report that one machine would have made. `head` is the commit that the verdict is for. */
export function joinShards(reports: readonly ShardReport[], head?: CommitObject): Outcome<GateReport> {
  const latest = latestOfEach(reports);
  if (!latest.ok) return latest;
  const shares: Share[] = [];
  for (const report of latest.value) {
    const share = finished(report, head);
    if (!share.ok) return share;
    shares.push(share.value);
  }
  const [first] = shares;
  if (first === undefined) return failure("shard-missing", "No shard's report was found.", HOW_TO_WRITE);
  for (const [what, of] of IN_COMMON) {
    const odd = shares.find((share) => of(share) !== of(first));
    if (odd) return mismatch(`${named(odd)} and shard 1 (${first.file}) had different ${what}.`);
  }
  const results = resultsOf(shares);
  if (!results.ok) return results;

  const { branch, base, candidate, policyVersion, policyChanges, configRefused } = first.run;
  const run: GateRun = {
    branch,
    candidate: { ...candidate, head },
    base: base && { ...base, tip: base.id },
    results: results.value,
    policyChanges,
    policyVersion,
    configRefused,
    notes: [...new Set(shares.flatMap((share) => share.run.notes))],
    durationMs: Math.max(...shares.map((share) => share.run.durationMs)),
  };
  const exitCode = configRefused ? 2 : run.results.some(({ refuses }) => refuses) ? 1 : 0;
  return ok({ stage: first.stage, runs: [run], exitCode });
}

/** One report for each shard, in order. A job that was run again leaves two. */
function latestOfEach(reports: readonly ShardReport[]): Outcome<ShardReport[]> {
  const byAge = reports.toSorted((a, b) => Date.parse(a.finishedAt) - Date.parse(b.finishedAt));
  const newest = byAge.at(-1);
  if (newest === undefined) return ok([]);
  const { total } = newest.shard;
  const odd = byAge.find(({ shard }) => shard.total !== total);
  if (odd)
    return mismatch(`${odd.file} is one of ${odd.shard.total} shards, and ${newest.file} one of ${total}.`);
  const latest = new Map(byAge.map((report) => [report.shard.index, report]));
  const indexes = Array.from({ length: total }, (_, at) => at + 1);
  const missing = indexes.filter((index) => !latest.has(index)).map(String);
  if (missing.length === 0) return ok(indexes.flatMap((index) => latest.get(index) ?? []));
  return failure(
    "shard-missing",
    `There is no report from ${missing.length > 1 ? "shards" : "shard"} ${shortList(missing, 10)} of ${total}.`,
    `See in the job's log why it left none, and run it again. ${HOW_TO_WRITE}`,
  );
}

function finished(report: ShardReport, head?: CommitObject): Outcome<Share> {
  const shard = named(report);
  if ("error" in report) {
    return failure("shard-unjudged", `${shard} judged nothing. ${report.error.message}`, report.error.hint);
  }
  if (report.interruptedBy !== undefined) {
    return failure(
      "shard-interrupted",
      `${shard} was interrupted by ${report.interruptedBy}.`,
      "Run it again.",
    );
  }
  const [run, ...others] = report.runs;
  if (run === undefined || others.length > 0) {
    return failure(
      "shard-mismatch",
      `${shard} judged a push, and not one commit.`,
      "Unset VINAYA_PUSH_REFS, and run the shards again.",
    );
  }
  if (run.head === head?.id) return ok({ ...report, run });
  return failure(
    "shard-mismatch",
    `${shard} judged commit ${run.head ?? "(none)"}, and this checkout is at ${head?.id ?? "no commit"}.`,
    `Check out the same commit in all jobs. ${RUN_ALL_AGAIN}`,
  );
}

function resultsOf(shares: readonly Share[]): Outcome<CheckResult[]> {
  const parts = new Map<string, CheckResult[]>();
  for (const check of shares.flatMap(({ checks }) => checks)) {
    const own = parts.get(check.name) ?? [];
    parts.set(check.name, own);
    if (check.skipReason !== "other-shard") own.push(check);
  }
  const results: CheckResult[] = [];
  for (const [name, [first, ...rest]] of parts) {
    if (first === undefined)
      return failure("shard-damaged", `No shard's report has the result of ${name}.`, RUN_ALL_AGAIN);
    results.push(mergeResults(first, rest));
  }
  return ok(results);
}

function named({ shard, file }: ShardReport): string {
  return `Shard ${shard.index} (${file})`;
}

function mismatch(message: string): Failure {
  return failure("shard-mismatch", message, `Give all shards the same checkout and flags. ${RUN_ALL_AGAIN}`);
}
