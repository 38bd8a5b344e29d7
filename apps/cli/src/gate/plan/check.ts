import { matchesAnyCase } from "../../../../../checks/formats/names.js";
import { type Change, nameMatcher, type TreeEntry, touchedPaths } from "../../../../../checks/kit/index.js";
import type { Snapshot } from "../../git/snapshot.js";
import { GATE_STAGES, INDEX_STAGES } from "../../policy/stages.js";
import type { ResolvedCheck } from "../../policy/types.js";
import { placeholdersOf } from "../../policy/words.js";
import type { GateRequest, Narrowing } from "../request.js";
import type { SkipReason } from "../results.js";
import { regularFiles, selectChanges, selector, testsFor } from "./files.js";

/** Everything that planning depends on, as plain values. */
export interface Situation extends Pick<GateRequest, "select" | "stage">, Narrowing {
  snapshot: Snapshot;
  /** Every tracked path. It is read only if `needsTracked` holds for some check. */
  tracked: readonly TreeEntry[];
  alwaysRunTests: readonly string[];
  /** The names in `VINAYA_CHECK_EXCLUDE`. */
  excluded: readonly string[];
  mergeQueue: boolean;
  branch?: string;
  baseBranch?: string;
  author?: string;
  labels: readonly string[];
}

export interface PlannedCheck {
  check: ResolvedCheck;
  skipReason?: SkipReason;
  /** What `{files}` and `{tests}` stand for, where the command has them. */
  files?: TreeEntry[];
  tests?: TreeEntry[];
  /** The files that a fixer may rewrite, apart from its `outputs`. */
  rewrites?: TreeEntry[];
  advisory: boolean;
  /** In a sharded run, the shards that have a part in it. */
  shards?: number[];
}

type Scope = Pick<Situation, "stage" | "allFiles" | "snapshot">;

export function needsTracked(check: ResolvedCheck, scope: Scope): boolean {
  const used = placeholdersOf(check.work);
  return (
    used.includes("{tests}") ||
    ((used.includes("{files}") || check.fix) && changesFor(check, scope) === undefined)
  );
}

export function wantsAllFiles(check: ResolvedCheck, { allFiles }: Pick<Scope, "allFiles">): boolean {
  return allFiles || check.scope === "full";
}

/** The changes that a check's files come from, or `undefined` when it takes every tracked file. */
export function changesFor(check: ResolvedCheck, { stage, allFiles, snapshot }: Scope): Change[] | undefined {
  if (wantsAllFiles(check, { allFiles })) return undefined;
  return (INDEX_STAGES.includes(stage) ? snapshot.staged : undefined) ?? snapshot.changed;
}

export function planCheck(check: ResolvedCheck, situation: Situation): PlannedCheck {
  const planned: PlannedCheck = { check, advisory: isAdvisory(check, situation.stage) };
  const early = skipByRule(check, situation);
  if (early !== undefined) return { ...planned, skipReason: early };

  const used = placeholdersOf(check.work);
  const selects = selector(check);
  const changes = changesFor(check, situation);
  if (
    situation.diffOnly &&
    check.include.length > 0 &&
    changes &&
    selectChanges(changes, selects).length === 0
  ) {
    return { ...planned, skipReason: "no-matching-include-glob" };
  }
  const selected = (): TreeEntry[] =>
    regularFiles(changes ?? situation.tracked).filter(({ path }) => selects(path));
  if (used.includes("{files}")) planned.files = selected();
  if (check.fix) planned.rewrites = planned.files ?? (check.outputs.length > 0 ? [] : selected());
  if (used.includes("{tests}")) {
    const paths = changes ? touchedPaths(changes) : situation.tracked.map(({ path }) => path);
    const tests = testsFor(paths.filter(selects), situation.tracked, situation.alwaysRunTests);
    const notExcluded = selector({ include: [], exclude: check.exclude });
    planned.tests = tests.filter(({ path }) => notExcluded(path));
  }
  return planned.files?.length === 0 || planned.tests?.length === 0
    ? { ...planned, skipReason: "no-files" }
    : planned;
}

function skipByRule(check: ResolvedCheck, situation: Situation): SkipReason | undefined {
  if (situation.excluded.includes(check.name)) return "excluded-by-caller";
  if (situation.local && check.requiresOpenPr) return "requires-open-pr, local-only";
  if (situation.skipFull && check.scope === "full") return "full-scope, pre-commit";
  if (situation.select.kind === "all" && stagesMet(check, situation.stage).length === 0)
    return "not-in-stage";
  if (skipWhenHolds(check, situation)) return "skip-when";
  if (situation.mergeQueue && readsPullRequest(check)) return "judged-on-pr";
  return undefined;
}

/** The stages of the check that this run stands for. */
function stagesMet(check: ResolvedCheck, stage: string): string[] {
  const meant = stage === "manual" ? GATE_STAGES : [stage === "write" ? "ci" : stage];
  return meant.filter((name) => check.stages.includes(name));
}

function isAdvisory(check: ResolvedCheck, stage: string): boolean {
  const { advisory } = check;
  if (typeof advisory === "boolean") return advisory;
  // A run by hand that names a message check stands for the message's hook too.
  const met = [...stagesMet(check, stage), ...(stage === "manual" ? stagesMet(check, "commit-msg") : [])];
  return (met.length > 0 ? met : [stage]).every((name) => advisory.includes(name));
}

function skipWhenHolds({ skipWhen }: ResolvedCheck, situation: Situation): boolean {
  const matches = (globs: string[], name?: string): boolean => name !== undefined && nameMatcher(globs)(name);
  return (
    (skipWhen.merging && situation.snapshot.merging) ||
    (skipWhen.rebasing && situation.snapshot.rebasing) ||
    matches(skipWhen.branch, situation.branch) ||
    matches(skipWhen.base, situation.baseBranch) ||
    (situation.author !== undefined && matchesAnyCase(skipWhen.author, situation.author)) ||
    situation.labels.some((label) => matchesAnyCase(skipWhen.label, label))
  );
}

function readsPullRequest(check: ResolvedCheck): boolean {
  const variables = ["PR_BODY", "PR_BODY_FILE", "PR_LABELS"];
  return check.requiresOpenPr || check.validates === "body" || variables.some((name) => name in check.env);
}
