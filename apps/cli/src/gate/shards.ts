// Divides a run among machines. It is a bundle of its own, which only `--shard` loads.
import { isCommand, type ResolvedCheck } from "../policy/types.js";
import { placeholdersOf } from "../policy/words.js";
import { digest } from "../system/digest.js";
import { leavesArtifacts } from "./command/placement.js";
import type { PlannedCheck } from "./plan/check.js";
import type { Prepared } from "./plan/prepare.js";
import type { Shard } from "./request.js";

/** A check's one shard, or that each of its files has its own. */
type Placing = number | "by-file";

/** The run with all but this shard's work skipped. */
export function shareOf(run: Prepared, { index, total }: Shard): Prepared {
  const placings = placeChecks(run.policy.checks, total);
  const placingOf = ({ check }: PlannedCheck): Placing => placings.get(check.name) ?? 1;
  const plan = run.plan.map((planned) => ownPart(planned, placingOf(planned), { index, total }));
  const split = digest(
    run.plan.map((one) => [one.check.name, placingOf(one) === "by-file" ? one.files : placingOf(one)]),
  );
  return { ...run, plan, split };
}

function ownPart(planned: PlannedCheck, placing: Placing, { index, total }: Shard): PlannedCheck {
  const { check, advisory, files = [], skipReason } = planned;
  const elsewhere: PlannedCheck = { check, advisory, skipReason: "other-shard" };
  if (placing !== "by-file" || skipReason !== undefined) {
    // One shard says why a check was skipped, so that a bypass is logged once.
    const home = placing === "by-file" ? 1 : placing;
    return { ...(home === index ? planned : elsewhere), shards: [home] };
  }
  const homes = files.map(({ path }) => shardOfFile(path, total));
  const shards = [...new Set(homes)].sort((a, b) => a - b);
  const own = files.filter((_, at) => homes[at] === index);
  if (own.length === 0) return { ...elsewhere, shards };
  return { ...planned, files: own, rewrites: planned.rewrites && own, shards };
}

/** By the path alone, so that a file stays with the cache that knows it, and tied checks get the same files. */
function shardOfFile(path: string, total: number): number {
  return (Number.parseInt(digest(path).slice(0, 12), 16) % total) + 1;
}

/** Deals out the whole policy, so that neither the change, the stage nor the selection moves a check. */
function placeChecks(checks: readonly ResolvedCheck[], total: number): Map<string, Placing> {
  const placings = new Map<string, Placing>();
  const loads = Array.from({ length: total }, () => 0);
  const groups = tiedGroups(checks);
  // What CI leaves out comes last, where it cannot unbalance the rest.
  for (const group of groups.toSorted((a, b) => Number(weightOf(b) > 0) - Number(weightOf(a) > 0))) {
    const lightest = loads.indexOf(Math.min(...loads));
    const byFile = splitsByFile(group);
    if (!byFile) loads[lightest] = (loads[lightest] ?? 0) + Math.max(weightOf(group), 1);
    for (const { name } of group) placings.set(name, byFile ? "by-file" : lightest + 1);
  }
  return placings;
}

/** The processes that a group starts in CI. */
function weightOf(group: readonly ResolvedCheck[]): number {
  const inCi = group.filter(({ stages, ownWorkflow }) => stages.includes("ci") && !ownWorkflow);
  return new Set(inCi.map(({ name, work }) => (isCommand(work) ? name : "the worker"))).size;
}

/** Checks that `after` ties, or that share the worker, in the order of each group's first. */
function tiedGroups(checks: readonly ResolvedCheck[]): ResolvedCheck[][] {
  const ties = new Map(checks.map((check) => [check.name, { check, others: [] as string[] }]));
  const worker = checks.find(({ work }) => !isCommand(work))?.name ?? [];
  for (const { name, after, work } of checks) {
    for (const other of isCommand(work) ? after : after.concat(worker)) {
      ties.get(name)?.others.push(other);
      ties.get(other)?.others.push(name);
    }
  }
  const groups = checks.map(({ name }) => {
    const [names, group] = [new Set([name]), [] as ResolvedCheck[]];
    for (const member of names) {
      const tie = ties.get(member);
      if (tie === undefined) continue;
      ties.delete(member);
      group.push(tie.check);
      for (const other of tie.others) names.add(other);
    }
    return group;
  });
  return groups.filter((group) => group.length > 0);
}

/**
 * A check that is waited for holds the others back only on its own shard. That changes no verdict if it
 * hands nothing on, and if its failure refuses the change anyway.
 */
function splitsByFile(group: readonly ResolvedCheck[]): boolean {
  const awaited = new Set(group.flatMap(({ after }) => after));
  return group.every((check) => {
    const { name, work, perFile, advisory, principalOwed } = check;
    const binding = advisory === false && !principalOwed;
    const divisible = perFile && isCommand(work) && !placeholdersOf(work).includes("{tests}");
    return divisible && (!awaited.has(name) || (binding && !leavesArtifacts(check)));
  });
}
