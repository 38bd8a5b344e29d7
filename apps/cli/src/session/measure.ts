// Asks the gate without standing in anyone's way: nothing is fixed, and no refusal is logged.
import { type Finding, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { workSession } from "../../../../checks/packs/work-session/index.js";
import type { GateRequest } from "../gate/request.js";
import type { CheckResult } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import type { HookAnswer, HookCall } from "./lifecycle/types.js";
import type { Scope } from "./scope.js";
import { updateSession } from "./store.js";

/** It judges where a commit is made, and says nothing of the files. */
const BRANCH_CHECK = "main-branch-refusal";

async function look(
  { repo, env, forge, policy }: Scope,
  request: Pick<GateRequest, "select" | "candidate" | "allFiles" | "signal">,
): Promise<Outcome<CheckResult[]>> {
  const asAtCommit = { stage: "pre-commit", local: true, skipFull: true };
  const report = await runGate({
    repo,
    env,
    forge,
    ...asAtCommit,
    ...request,
    history: { range: [], policy },
  });
  if (!report.ok) return report;
  if (report.value.interruptedBy)
    return failure("interrupted", "The checks were stopped.", "Run the command again.");
  return ok(report.value.runs.flatMap(({ results }) => results).filter(({ status }) => status !== "skipped"));
}

/** The hooks `baseline` and `quality`. */
export async function measure(
  { scope, session, signal }: HookCall,
  as: "baseline" | "quality",
): Promise<HookAnswer> {
  if (as === "baseline" && session.baseline !== undefined) return {};
  // A fixer that insists on the real tree would write there, if only for a moment.
  const inPlace = scope.policy.checks.filter((check) => check.fix && check.inPlace);
  const without = [BRANCH_CHECK, ...[...workSession.checks, ...inPlace].map(({ name }) => name)];
  const ran = await look(scope, {
    select: { kind: "all", without },
    candidate: { kind: "worktree" },
    allFiles: true,
    signal,
  });
  if (!ran.ok) return { failed: ran.problem };
  const counts = {
    passed: ran.value.filter(({ status }) => status === "pass").length,
    total: ran.value.length,
    findings: ran.value.flatMap(({ errors }) => errors).filter(({ severity }) => severity === "error").length,
  };
  const kept = await updateSession(scope.repo, (live) => Object.assign(live, { [as]: counts }));
  return kept.ok ? {} : { failed: kept.problem };
}

/** A warning, if the first commit would be refused for its branch. */
export async function branchWarnings(scope: Scope): Promise<Finding[]> {
  const ran = await look(scope, { select: { kind: "among", names: [BRANCH_CHECK], messages: false } });
  return (ran.ok ? ran.value.flatMap(({ errors }) => errors) : [])
    .filter(({ code }) => code === "on-protected-branch")
    .map(({ message, agent_recovery_prompt: hint }) => ({
      code: "on-protected-branch",
      severity: "warning",
      message,
      hint,
    }));
}
