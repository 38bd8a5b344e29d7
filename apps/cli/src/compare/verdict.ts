// What a comparison means for the branch, as the results that reports and the event log are made from.
import { counted } from "../../../../checks/kit/index.js";
import { type CheckResult, toWire, type WireFinding } from "../gate/results.js";
import { DOUBTS } from "./doubts.js";
import type { ComparedCheck, ComparedFinding, Comparison } from "./types.js";

/** The findings that the branch answers for. */
function charged({ findings }: ComparedCheck, onlyNew: boolean): ComparedFinding[] {
  return findings.filter((one) => one.side === "branch" && !(onlyNew && one.class === "inherited"));
}

export function refusing(check: ComparedCheck, onlyNew: boolean): ComparedFinding[] {
  return check.branch?.refuses ? charged(check, onlyNew).filter(({ severity }) => severity === "error") : [];
}

export function exitCodeOf({ checks, onlyNew }: Comparison): number {
  const errors = checks.flatMap((check) => refusing(check, onlyNew));
  if (errors.some(({ reason }) => !reason?.startsWith("branch-"))) return 1;
  return errors.length > 0 ? 3 : 0;
}

export function resultsOf({ checks, onlyNew, target }: Comparison): CheckResult[] {
  return checks.flatMap((check): CheckResult[] => {
    const { branch, name } = check;
    if (branch === undefined) return [];
    const errors = charged(check, onlyNew).map(asWire);
    // The findings stand for the output, which would bring the excused ones back.
    const result = { ...branch, errors, output: branch.status === "fail" ? undefined : branch.output };
    const excused = onlyNew ? check.findings.filter((one) => one.class === "inherited").length : 0;
    if (excused === 0) return [result];
    const reminder = toWire(name, {
      code: "findings-inherited",
      severity: "warning",
      message: `Not counted: ${counted(excused, "finding")} that ${target.name} has too.`,
      hint: "To list them, add --verbose to the comparison.",
    });
    const stands = branch.refuses ? refusing(check, onlyNew).length > 0 : errors.length > 0;
    const cleared = { status: "pass", refuses: false, trouble: undefined } as const;
    return [{ ...result, ...(!stands && cleared), errors: [...errors, reminder] }];
  });
}

function asWire({ class: _class, side: _side, reason, ...finding }: ComparedFinding): WireFinding {
  if (reason === undefined) return finding;
  return { ...finding, agent_recovery_prompt: `${DOUBTS[reason]}\n${finding.agent_recovery_prompt}` };
}
