import type { Problem } from "../../../../checks/kit/index.js";
import type { CheckResult } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import type { Drift, Survey } from "./bindings.js";
import type { AuditContext } from "./types.js";

const CHECKS = ["doc-claims", "quoted-command"];

/** What the checks on docs' claims find in the whole commit. One that the config switches off is left out. */
export async function claimDrift({
  repo,
  forge,
  env,
  policy,
  commit,
}: AuditContext): Promise<Survey & { stoppedWith?: number }> {
  const names = CHECKS.filter((name) => !policy.off.some((check) => check.name === name));
  if (names.length === 0) return { findings: [], problems: [] };
  const report = await runGate({
    ...{ repo, forge, env },
    select: { kind: "names", names },
    stage: "manual",
    loggedAs: "audit",
    candidate: { kind: "commit", name: commit },
    base: commit,
    allFiles: true,
  });
  if (!report.ok) return { findings: [], problems: [report.problem] };
  const results = report.value.runs.flatMap((run) => run.results);
  const findings = results
    .filter(judged)
    .flatMap(({ errors }) => errors)
    .map(({ file = null, line = null, message }): Drift => ({ kind: "claim", file, line, message }));
  const stoppedWith = report.value.interruptedBy && report.value.exitCode;
  return { findings, problems: results.filter((result) => !judged(result)).map(unjudged), stoppedWith };
}

function judged({ status, skipReason }: CheckResult): boolean {
  return (
    status === "pass" ||
    status === "fail" ||
    skipReason === "no-matching-include-glob" ||
    skipReason === "no-files"
  );
}

function unjudged({ name, status, skipReason, errors: [first] }: CheckResult): Problem {
  return {
    code: "audit-check-unjudged",
    message: `The check ${name} gave no verdict (${skipReason ?? status}).${first ? ` ${first.message}` : ""}`,
    hint: `See why with: vinaya check ${name} --all-files --verbose`,
  };
}
