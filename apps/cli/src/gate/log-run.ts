import { type Bypass, bypassEvent } from "../events/bypass.js";
import { type EventBody, type EventLog, loggableCodes } from "../events/log.js";
import type { Policy } from "../policy/types.js";
import type { CheckResult, GateRun } from "./results.js";

/** Logs a run's bypasses, each check that did not pass, and one summary. No finding's text is logged. */
export function logGateRun(
  log: EventLog,
  run: GateRun,
  logs: Policy["logs"],
  escapes: readonly Bypass[] = [],
): string | undefined {
  if (logs === false) return undefined;
  const ran = run.results.filter(({ status }) => status !== "skipped");
  const failed = ran.filter(({ status }) => status !== "pass");
  const bypasses = run.results.flatMap(({ name: check, skipReason, waivedBy: actor }): Bypass[] => {
    if (actor !== undefined) return [{ kind: "waiver", mechanism: "label", check, actor }];
    return skipReason === "excluded-by-caller"
      ? [{ kind: "VINAYA_CHECK_EXCLUDE", mechanism: "env", check }]
      : [];
  });
  const summary: EventBody = {
    kind: "gate",
    event: "summary",
    policy_version: run.policyVersion,
    ran: ran.length,
    passed: ran.length - failed.length,
    failed: failed.length,
    skipped: run.results.length - ran.length,
    failed_checks: failed.map(({ name }) => name),
    duration_ms: run.durationMs,
    payload: {
      refused: failed.some(({ refuses }) => refuses),
      checks: ran.map(entryOf),
      policy: run.policy?.checkVersions,
      local_policy: run.policy?.localNote === undefined ? undefined : true,
    },
  };
  const events = [
    ...[...bypasses, ...escapes].map(bypassEvent),
    ...failed.map((result) => checked(result, run)),
    summary,
  ];
  return log.append(events, { sha: run.candidate?.head?.id, branch: run.branch }, logs);
}

/** Most results are plain passes, so what says nothing of one is left out. */
function entryOf(result: CheckResult): object {
  const { name, status, durationMs, fingerprint, cached = false, basis, trouble, refuses, errors } = result;
  return {
    ...{ name, status, duration_ms: durationMs, fingerprint, cached, basis },
    ...(status === "pass"
      ? { warnings: errors.length || undefined }
      : { outcome: trouble?.outcome, refused: refuses }),
  };
}

function checked(result: CheckResult, run: GateRun): EventBody {
  return {
    kind: "gate",
    event: "checked",
    check: result.name,
    check_version: result.version,
    policy_version: run.policyVersion,
    input_fingerprint: result.fingerprint,
    ...result.trouble,
    duration_ms: result.durationMs,
    payload: { codes: loggableCodes(result.errors), advisory: result.advisory },
  };
}
