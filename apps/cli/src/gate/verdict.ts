import type { Problem } from "../../../../checks/kit/index.js";
import { isCommand, type ResolvedCheck } from "../policy/types.js";
import type { PlannedCheck } from "./plan/check.js";
import { type Attempt, type CheckResult, type Trouble, toWire, type WireFinding } from "./results.js";

interface Reading {
  status: CheckResult["status"];
  outcome: Trouble["outcome"];
  /** Absent for an ordinary failure, whose reason is the count of its findings. */
  reason?: string;
  /** What the runner has to say, where the check's own findings do not explain the result. */
  problem?: Problem;
}

interface Circumstances {
  /** The command that runs this check again on the same candidate. */
  repeat: string;
  /** The signal that interrupted the run, if one did. */
  signal?: string;
}

/** Gives meaning to what a check did. */
export function verdictOf(
  { check, advisory }: PlannedCheck,
  attempt: Attempt,
  around: Circumstances,
): CheckResult {
  const { ending, output } = attempt;
  const passed: CheckResult = {
    name: check.name,
    status: "pass",
    exitCode: ending.kind === "exited" ? ending.code : null,
    errors: attempt.findings,
    durationMs: Math.round(attempt.durationMs),
    refuses: false,
    cached: attempt.cached,
    fixed: attempt.fixed,
    modified: attempt.modified,
    cut: attempt.cut,
  };
  const reading = read(check, attempt, around);
  if (reading === undefined) return passed;

  const { status, outcome, reason, problem } = reading;
  const findings = problem ? [...attempt.findings, toWire(check.name, problem)] : attempt.findings;
  return {
    ...passed,
    status,
    errors: advisory ? findings.map((finding) => ({ ...finding, severity: "warning" })) : findings,
    output: output === "" ? undefined : output,
    advisory: advisory || undefined,
    refuses: !advisory && !(check.principalOwed && outcome === "wait"),
    trouble: { outcome, reason: reason ?? `errors:${findings.length}` },
  };
}

function read(
  check: ResolvedCheck,
  attempt: Attempt,
  { repeat, signal }: Circumstances,
): Reading | undefined {
  const { ending, findings, malformed } = attempt;
  const again = `To run it again: ${repeat}`;
  const error = (outcome: Trouble["outcome"], reason: string, problem: Problem): Reading => ({
    status: outcome === "timeout" ? "timeout" : "error",
    outcome,
    reason,
    problem: { ...problem, hint: `${problem.hint}\n${again}` },
  });

  switch (ending.kind) {
    case "missing-env":
      return error("unavailable_dependency", `missing_env:${ending.names.join(",")}`, {
        code: "check-missing-env",
        message: `The check needs ${ending.names.join(" and ").replaceAll("|", " or ")}, which is not set.`,
        hint: "Set it in this environment, or declare it as { optional: true }.",
      });
    case "not-started":
      return error("unavailable_dependency", `spawn_failed:${ending.errno}`, ending.problem);
    case "cannot-judge":
      return error("unavailable_dependency", `cannot_judge:${ending.problem.code}`, ending.problem);
    case "cancelled":
      return error("cancelled", `signal:${signal}`, {
        code: "check-cancelled",
        message: `The run was interrupted by ${signal} before this check finished.`,
        hint: "Let it finish.",
      });
    case "timeout":
      return error("timeout", `timeout_ms:${check.timeoutMs}`, {
        code: "check-timeout",
        message: `The check was stopped after ${check.timeoutMs} ms.`,
        hint: `Find what holds it up, or raise timeoutMs for ${check.name} in the config.`,
      });
  }
  if (malformed !== undefined) {
    return error("invalid_input", "malformed_output", {
      code: "check-malformed-finding",
      message: `The check printed a finding that is not valid: ${malformed}.`,
      hint: "A finding needs schema, check, severity, message and agent_recovery_prompt. Correct the check.",
    });
  }

  const code = ending.kind === "exited" ? ending.code : undefined;
  const errors = findings.filter(isError);
  if (code === 0 && errors.length === 0) return undefined;
  if (code !== undefined && errors.length > 0 && errors.every(({ pending }) => pending)) {
    return { status: "fail", outcome: "wait", reason: "pending_principal_action" };
  }
  const cure = check.hint ?? "Fix what the check's output reports.";
  if (code !== undefined && (code === 0 || check.failCodes.includes(code))) {
    const problem = {
      code: "check-failed",
      message: `The check failed with exit code ${code}.`,
      hint: `${cure}\n${again}`,
    };
    return { status: "fail", outcome: "fail", problem: errors.length > 0 ? undefined : problem };
  }
  const how = ending.kind === "exited" ? `exit code ${ending.code}` : ending.signal;
  const aboutCodes = ` If ${code} means that it found something, add that to the check's failCodes.`;
  return error("invalid_input", `unexpected_exit_code:${code ?? how}`, {
    code: "check-crashed",
    message: `The check ended with ${how}, which is no verdict.`,
    hint: code === undefined || !isCommand(check.work) ? cure : cure + aboutCodes,
  });
}

function isError({ severity }: WireFinding): boolean {
  return severity === "error";
}
