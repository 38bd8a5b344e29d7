// Holds one check's findings on the branch against those on the target.
import type { CheckResult, WireFinding } from "../gate/results.js";
import type { ResolvedCheck } from "../policy/types.js";
import { doubtAbout } from "./doubts.js";
import { type Fault, type Faults, faultsOf, type Ground } from "./faults.js";
import type { ComparedFinding, Doubt, FindingClass } from "./types.js";

interface Pair {
  check?: ResolvedCheck;
  /** Absent when the branch removed the check. */
  branch?: CheckResult;
  /** Absent when the check has no meaning on the target. */
  baseline?: CheckResult;
  lockfilesDiffer: boolean;
}

export interface Terrain extends Ground {
  /** Whether the branch wrote the line that a finding points at. */
  isOnNewLine(finding: WireFinding): boolean;
  /** The files that only the branch has. */
  newFiles: ReadonlySet<string>;
}

const NONE: Faults = { faults: [], counted: 0, partial: false };

export function classify(pair: Pair, terrain: Terrain): ComparedFinding[] {
  const { check, branch, baseline } = pair;
  const ours = branch ? faultsOf(branch, check, { ...terrain, renames: undefined }) : NONE;
  const theirs = baseline ? faultsOf(baseline, check, terrain) : NONE;
  const old = theirs.faults.filter(({ finding }) => !isInLentScript(finding, terrain));
  const { added, kept, gone } = match(ours.faults, old, branch?.advisory === true, terrain);

  const reason = doubtOf(pair, ours, theirs);
  if (reason !== undefined) {
    return [
      ...as("inconclusive", "branch", ours.faults, reason),
      ...as("inconclusive", "target", gone, reason),
    ];
  }
  const failure = branch?.errors.find(({ code }) => code === "check-failed");
  const unseen = failure && added.length === 0 && ours.counted > theirs.counted ? [{ finding: failure }] : [];
  return [
    ...as("introduced", "branch", added),
    ...as("inconclusive", "branch", unseen, "count-rose"),
    ...as("inherited", "branch", kept),
    ...as("fixed", "target", gone),
  ];
}

/** A new script is lent to the target to be run, and a linter there finds its faults too. They are the branch's. */
function isInLentScript({ file = "", line, message }: WireFinding, { newFiles }: Terrain): boolean {
  // A place alone is how Node says where a script threw.
  return newFiles.has(file) && line !== undefined && message !== `${file}:${line}`;
}

function doubtOf(
  { branch, baseline, lockfilesDiffer }: Pair,
  ours: Faults,
  theirs: Faults,
): Doubt | undefined {
  if (branch === undefined) return "check-removed";
  const there = baseline && doubtAbout("target", baseline);
  const cleanThere = there === undefined && baseline?.status !== "fail";
  const failsHere = branch.status === "fail" || branch.errors.some(({ code }) => code === "check-crashed");
  // Whatever else is in doubt, this is the branch's doing.
  if (failsHere && cleanThere) return undefined;
  const unjudged = doubtAbout("branch", branch) ?? there;
  if (unjudged !== undefined) return unjudged;
  if (failsHere && (ours.partial || theirs.partial)) return "output-cut";
  return lockfilesDiffer ? "lockfiles-differ" : undefined;
}

/** Each of the target's faults excuses one of the branch's. */
function match(
  ours: readonly Fault[],
  theirs: readonly Fault[],
  advisory: boolean,
  { isOnNewLine }: Terrain,
): Record<"added" | "kept" | "gone", Fault[]> {
  // A waiver turns the branch's errors into warnings, and not the target's.
  const keyOf = ({ key, finding }: Fault): string => (advisory ? key : `${finding.severity} ${key}`);
  const unmatched = new Map<string, Fault[]>();
  for (const fault of theirs.toReversed()) {
    const alike = unmatched.get(keyOf(fault)) ?? [];
    alike.push(fault);
    unmatched.set(keyOf(fault), alike);
  }
  const matched = new Set<Fault>();
  // Of several that are alike, the one on a line that the branch wrote is the new one.
  const isNew = ({ finding }: Fault): number => Number(isOnNewLine(finding));
  for (const fault of ours.toSorted((a, b) => isNew(a) - isNew(b))) {
    const twin = unmatched.get(keyOf(fault))?.pop();
    if (twin !== undefined) matched.add(fault).add(twin);
  }
  return {
    added: ours.filter((fault) => !matched.has(fault)),
    kept: ours.filter((fault) => matched.has(fault)),
    gone: theirs.filter((fault) => !matched.has(fault)),
  };
}

function as(
  kind: FindingClass,
  side: ComparedFinding["side"],
  faults: readonly Pick<Fault, "finding">[],
  reason?: Doubt,
): ComparedFinding[] {
  return faults.map(({ finding }) => ({ ...finding, class: kind, side, reason }));
}
