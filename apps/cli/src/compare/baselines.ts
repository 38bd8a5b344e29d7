// What each of the branch's checks is held against.
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import type { CheckResult } from "../gate/results.js";
import { GATE_STAGES } from "../policy/stages.js";
import type { Policy, ResolvedCheck } from "../policy/types.js";
import { digest } from "../system/digest.js";
import { judgesFiles, meaningOf, withEarlier } from "./comparable.js";
import type { Sides } from "./sides.js";
import { type Asking, runOnTarget, type TargetResult } from "./target-runs.js";

export interface Baselines {
  /** Under the target's own policy. */
  own: Map<string, TargetResult>;
  /** Under the branch's, for the checks that the target lacks or defines otherwise. */
  control: Map<string, TargetResult>;
  /** The target's checks that the branch no longer has. */
  removed: ResolvedCheck[];
}

/** `policies.target` is absent when the target's config is not valid. */
export async function findBaselines(
  asking: Asking,
  sides: Sides,
  policies: { branch: Policy; target?: Policy },
  results: readonly CheckResult[],
  interrupt: AbortSignal,
): Promise<Outcome<Baselines>> {
  const { branch, target = { ...branch, checks: [] } } = policies;
  const wanted = results.filter(({ skipReason = "no-files" }) => skipReason === "no-files");
  const ours = branch.checks.filter(
    (check) => judgesFiles(check) && wanted.some(({ name }) => name === check.name),
  );
  const removed = target.checks.filter(
    (check) => !namesake(check, branch.checks) && wouldHaveRun(check, asking),
  );
  const theirs = target.checks.filter(
    (check) => judgesFiles(check) && (removed.includes(check) || namesake(check, ours)),
  );
  const differing = ours.filter((check) => {
    const old = namesake(check, theirs);
    return old === undefined || digest(meaningOf(old, target)) !== digest(meaningOf(check, branch));
  });

  const setup = asking.setup && (target.scratch.setup ?? asking.setup);
  const there = { ...asking, setup };
  const own = await runOnTarget(there, sides, target, theirs);
  if (!own.ok) return own;
  const needed = new Set(interrupt.aborted ? [] : differing.flatMap((check) => withEarlier(check, ours)));
  const control = await runOnTarget(
    there,
    sides,
    branch,
    ours.filter((check) => needed.has(check)),
  );
  if (!control.ok) return control;
  const controlled = [...control.value].filter(([name]) => namesake({ name }, differing));
  return ok({ own: own.value, control: new Map(controlled), removed });
}

function namesake({ name }: { name: string }, checks: readonly ResolvedCheck[]): ResolvedCheck | undefined {
  return checks.find((check) => check.name === name);
}

function wouldHaveRun({ ownWorkflow, stages }: ResolvedCheck, { select, stage }: Asking): boolean {
  const meant = stage === "ci" ? [stage] : GATE_STAGES;
  return select.kind === "all" && !ownWorkflow && stages.some((name) => meant.includes(name));
}
