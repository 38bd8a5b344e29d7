// The stored form of an attempt.
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { type Finding, shellWord } from "../../../../checks/kit/index.js";
import { typedPath } from "../git/listed-paths.js";
import type { Repo } from "../git/repo.js";
import type { Edit } from "../git/staging.js";
import { replaceFile } from "../system/replace-file.js";
import { readRecord, writeRecord } from "../system/stored.js";
import { attemptFile, droppedAttemptFile } from "./attempt.js";
import type { Position } from "./position.js";
import { MOST_PATHS_TYPED } from "./review.js";

export interface Attempt extends Position {
  reviewId: string;
  message: string;
  tree: string;
  /** A deleted path has neither blob nor mode. */
  entries: { path: string; blob?: string; mode?: string }[];
  listed: string[];
  snapshot: boolean;
  /** The index's tree before staging, kept until git has been seen to run. */
  indexBefore?: string;
  failure?: FailedRun;
  /** The commit that was made, and failed the proof. */
  commit?: string;
}

export interface FailedRun {
  code: string;
  /** `null` when a signal ended git. */
  exitStatus: number | null;
  output: string;
  hashes: Record<string, string>;
  changedInIndex: string[];
  changedOnDisk: string[];
  /** How many attempts in a row failed with this review and these hashes. */
  count: number;
  /** A digest of those. */
  conditions: string;
}

export type Stored = { state: "none" | "damaged" } | { state: "open" | "dropped"; attempt: Attempt };

const id = v.pipe(v.string(), v.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
const texts = v.array(v.string());
const ATTEMPT: v.GenericSchema<Attempt> = v.object({
  branch: v.nullable(v.string()),
  head: v.nullable(id),
  merging: v.array(id),
  reviewId: v.string(),
  message: v.pipe(v.string(), v.nonEmpty()),
  tree: id,
  entries: v.array(v.object({ path: v.string(), blob: v.optional(id), mode: v.optional(v.string()) })),
  listed: texts,
  snapshot: v.boolean(),
  indexBefore: v.optional(id),
  commit: v.optional(id),
  failure: v.optional(
    v.object({
      code: v.string(),
      exitStatus: v.nullable(v.number()),
      output: v.string(),
      hashes: v.record(v.string(), v.string()),
      changedInIndex: texts,
      changedOnDisk: texts,
      count: v.number(),
      conditions: v.string(),
    }),
  ),
});

export function readAttempt(repo: Repo): Stored {
  const state = existsSync(attemptFile(repo)) ? "open" : "dropped";
  const file = state === "open" ? attemptFile(repo) : droppedAttemptFile(repo);
  const parsed = v.safeParse(ATTEMPT, readRecord(file));
  if (parsed.success) return { state, attempt: parsed.output };
  return { state: state === "open" ? "damaged" : "none" };
}

export function storeAttempt(repo: Repo, attempt: Attempt): void {
  writeRecord(attemptFile(repo), { ...attempt });
  rmSync(droppedAttemptFile(repo), { force: true });
}

export function forgetAttempt(repo: Repo): void {
  for (const file of [droppedAttemptFile(repo), messageFile(repo), attemptFile(repo)])
    rmSync(file, { force: true });
}

/** Moves a file that cannot be read out of a new attempt's way, as it may hold someone's message. */
export function setDamagedAside(repo: Repo): Finding {
  const kept = attemptFile(repo).replace(/json$/, "damaged.json");
  renameSync(attemptFile(repo), kept);
  const message = "An earlier attempt is damaged, or is from a newer Vinaya.";
  return { code: "attempt-damaged", severity: "warning", message, hint: `It is kept as ${kept}.` };
}

export function editsOf({ entries }: Attempt): Edit[] {
  return entries.map(({ path, blob, mode }) => ({
    path,
    after: blob && mode ? { path, blob, mode } : undefined,
  }));
}

function messageFile({ gitDir }: Repo): string {
  return join(gitDir, "vinaya", "commit-message.txt");
}

/** Saves the message of an attempt that cannot be resumed, and gives the command that starts over with it. */
export function startOver(repo: Repo, { message, listed, merging, snapshot }: Attempt): string {
  replaceFile(messageFile(repo), message);
  const flags = [...(merging.length > 0 ? ["--merge"] : []), ...(snapshot ? ["--snapshot"] : [])];
  const paths =
    listed.length > MOST_PATHS_TYPED
      ? ["<the same paths>"]
      : listed.map((path) => typedPath(repo.root, path));
  const words = ["-F", shellWord(messageFile(repo)), ...flags, ...(paths.length > 0 ? ["--", ...paths] : [])];
  return `vinaya commit ${words.join(" ")}`;
}
