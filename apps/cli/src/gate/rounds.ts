import { globMatcher } from "../../../../checks/kit/index.js";
import { inRunningOrder } from "../policy/order.js";
import type { PlannedCheck } from "./plan/check.js";

/**
 * The checks to run next, on one state of the candidate. Fixers, and whatever they come `after`, go ahead
 * of the rest. Two fixers share a round only if neither can read or write what the other writes.
 */
export function nextRound(pending: readonly PlannedCheck[]): PlannedCheck[] {
  const byName = new Map(pending.map((planned) => [planned.check.name, planned]));
  const early = new Set(pending.filter(({ check }) => check.fix));
  if ([...early].every(({ skipReason }) => skipReason !== undefined)) return [...pending];
  for (const { check } of early) {
    for (const earlier of check.after.flatMap((name) => byName.get(name) ?? [])) early.add(earlier);
  }

  const ordered = inRunningOrder(pending.filter((planned) => early.has(planned)).map(({ check }) => check));
  const queue = ordered.flatMap(({ name }) => byName.get(name) ?? []);
  return queue.filter((planned, at) => !queue.slice(0, at).some((earlier) => mustFollow(planned, earlier)));
}

function mustFollow(later: PlannedCheck, earlier: PlannedCheck): boolean {
  if (later.check.after.includes(earlier.check.name)) return true;
  if (earlier.skipReason !== undefined) return false;
  // A fixer that is skipped for want of files may yet be given some by a generator.
  if (later.skipReason !== undefined) return earlier.check.outputs.length > 0;
  return disturbs(earlier, later) || disturbs(later, earlier);
}

function disturbs(writer: PlannedCheck, reader: PlannedCheck): boolean {
  if (!writer.check.fix) return false;
  if (writer.files === undefined || reader.files === undefined || writer.check.outputs.length > 0)
    return true;
  const given = new Set(reader.files.map(({ path }) => path));
  const reads = globMatcher(reader.check.inputs ?? []);
  return writer.files.some(({ path }) => given.has(path) || reads(path));
}
