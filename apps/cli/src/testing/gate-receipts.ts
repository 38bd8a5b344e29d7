// The receipts that a run of the gate leaves on the staged tree.

import { dirname, join } from "node:path";
import { isTested } from "../../../../checks/formats/test-receipts.js";
import { isRegularFile, shortList, type TestReceipt } from "../../../../checks/kit/index.js";
import type { Surroundings } from "../gate/command/attempt.js";
import { staysInPlace } from "../gate/command/placement.js";
import type { PlannedCheck } from "../gate/plan/check.js";
import type { Prepared } from "../gate/plan/prepare.js";
import type { CheckResult } from "../gate/results.js";
import type { Judge } from "../gate/schedule.js";
import { editsBetween } from "../git/listed-tree.js";
import { differingFiles } from "../git/work-tree.js";
import { LOCAL_FILE } from "../policy/layers.js";
import { acceptedBy, settingsOf } from "../policy/sessions.js";
import { isCommand } from "../policy/types.js";
import { statIfExists } from "../system/files.js";
import { contextFilesOf, withoutContext } from "./context-files.js";
import { runsOn, storeReceipt } from "./receipts.js";

const READER = "test-before-commit";

/**
 * Holds `test-before-commit` back until the checks that it counts have run. `after` will not do: it would
 * skip the check when one of them fails, even an advisory one, and the commit would go through.
 */
export function readyAmong(pending: PlannedCheck[], { policy }: Prepared): PlannedCheck[] {
  const counted = settingsOf(policy)["test.checks"];
  const others = pending.filter(({ check }) => check.name !== READER);
  return others.some(({ check }) => counted.includes(check.name)) ? others : pending;
}

/** The same judge, but each verdict of a check in `test.checks` leaves a receipt. */
export function recording(judge: Judge, run: Prepared, around: Surroundings): Judge {
  const counted = settingsOf(run.policy)["test.checks"];
  return async (planned, signal) => {
    const since = Date.now();
    const verdict = await judge(planned, signal);
    const { name, exitCode, durationMs } = verdict;
    const result =
      counted.includes(name) &&
      name !== READER &&
      (await resultOf(verdict, planned, run, around, { since, signal }));
    if (!result) return verdict;
    const ran = { argv: ["vinaya", "check", name], cwd: "", check: name, durationMs, result };
    const code = verdict.status === "pass" ? 0 : result === "timeout" ? 124 : exitCode || 1;
    for (const tree of await treesOf(run)) {
      storeReceipt(run.request.repo, { tree, ...ran, exitCode: code, endedAt: new Date().toISOString() });
    }
    return verdict;
  };
}

/** `undefined` for a verdict that says nothing about the staged tree. */
async function resultOf(
  { status, trouble, cached, fixed }: CheckResult,
  planned: PlannedCheck,
  run: Prepared,
  { places, note }: Surroundings,
  { since, signal }: { since: number; signal: AbortSignal },
): Promise<TestReceipt["result"] | undefined> {
  const { check } = planned;
  if (status === "timeout") return "timeout";
  if (fixed || (status !== "pass" && trouble?.outcome !== "fail")) return undefined;
  const result = status === "pass" ? "passed" : "failed";
  if (cached || !isCommand(check.work)) return result;

  const place = (await places.needsScratch(planned)) ? await places.scratch(signal) : places.disk;
  const isContext = contextFilesOf(run.policy);
  const differing = [...(await place.afresh().survey()).differing].filter(
    (path) => !isContext(path) && path !== LOCAL_FILE,
  );
  const earlier = differing.filter((path) => lastChange(join(place.root, path)) < since);
  if (staysInPlace(check, run) && earlier.length > 0) {
    note(
      `${check.name} leaves no test receipt, since it ran in place beside unstaged ${shortList(earlier)}.`,
    );
    return undefined;
  }
  const old = new Set(earlier);
  const written = new Set(differing.filter((path) => !old.has(path)));
  if (result === "failed" || written.size === 0) return result;
  // Git may take a fresh checkout of a file with odd line ends for an edit, so the content decides.
  const suspects = (await run.tree.entries()).filter(
    (entry) => written.has(entry.path) && isRegularFile(entry),
  );
  return (await differingFiles(run.request.repo, place.git, suspects)).length > 0 ? "stale" : result;
}

/** The removal of a file shows in its folder. */
function lastChange(path: string): number {
  return statIfExists(path)?.ctimeMs ?? lastChange(dirname(path));
}

/** A tested tree stays so when only fixers have changed it, in this run and in any later try. */
export async function carryOver(before: Prepared, after: Prepared, fixed: readonly string[]): Promise<void> {
  const { repo } = before.request;
  const [[from = ""], targets, edits] = await Promise.all([
    treesOf(before),
    treesOf(after),
    editsBetween(repo, before.snapshot.tree, after.snapshot.tree),
  ]);
  const runs = runsOn(repo, from);
  const byFixers = new Set(fixed);
  if (!isTested(runs, acceptedBy(settingsOf(before.policy))) || edits.some(({ path }) => !byFixers.has(path)))
    return;
  const commandOf = ({ argv, cwd, check }: TestReceipt): string => JSON.stringify([argv, cwd, check]);
  for (const tree of targets) {
    const own = runsOn(repo, tree);
    if (own.damaged.length > 0) continue;
    const known = new Set(own.latest.map(commandOf));
    const carried = runs.latest.filter((one) => one.result === "passed" && !known.has(commandOf(one)));
    for (const receipt of carried) storeReceipt(repo, { ...receipt, tree });
  }
}

/** The candidate without its changes to context files, and then with them if it has any. */
async function treesOf({ request: { repo }, snapshot: { tree, head }, policy }: Prepared): Promise<string[]> {
  const bare = await withoutContext(repo, tree, head?.tree ?? repo.emptyTree, contextFilesOf(policy));
  return [...new Set([bare, tree])];
}
