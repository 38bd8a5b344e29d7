import { runGate } from "../../gate/run-gate.js";
import { worktreeTree } from "../../git/index-tree.js";
import { hasUncommittedWork } from "../../git/status.js";
import { readRecord, writeRecord } from "../../system/stored.js";
import { rulingsOf } from "../rulings.js";
import { sessionFile } from "../session-files.js";
import type { Ruling, Scene } from "../types.js";

const NAME = "stop-gate";
/** They judge the act of committing, and find no fault in the work. */
const ONLY_AT_COMMIT = ["main-branch-refusal", "session-issue", "test-before-commit"];

export async function stopGate({ action, env, here: { repo, forge, policy } }: Scene): Promise<Ruling[]> {
  if (action.kind !== "stop" || action.resumed || !(await hasUncommittedWork(repo))) return [];
  const frozen = await worktreeTree(repo);
  const tree = frozen.ok ? frozen.value.tree : undefined;
  // The worktree's and not the session's, so that a new session does not answer for what was left before it.
  const file = sessionFile(repo, "stops");
  if (tree !== undefined && readRecord(file)?.tree === tree) return [];

  const touching = policy.checks.filter(({ fix, inPlace }) => fix && inPlace).map(({ name }) => name);
  const report = await runGate({
    ...{ repo, env, forge, stage: "pre-commit", diffOnly: true, local: true, skipFull: true },
    select: { kind: "all", without: [...ONLY_AT_COMMIT, ...touching] },
    candidate: { kind: "worktree" },
  });
  if (report.ok && report.value.interruptedBy) return [];
  writeRecord(file, { tree });
  if (!report.ok) return [{ ...report.problem, check: NAME, answer: "deny" }];
  const refusals = rulingsOf(report.value).filter(({ answer }) => answer === "deny");
  if (refusals.length === 0) return [];
  const heading: Ruling = {
    check: NAME,
    answer: "deny",
    code: "uncommitted-work-refused",
    message: "The commit checks refuse the uncommitted work.",
    hint: "Fix the findings below that come from your changes, and tell the person about any others. To check again, run: vinaya check --all --worktree --diff-only --local --skip-full",
  };
  return [heading, ...refusals];
}
