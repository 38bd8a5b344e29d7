import type { CheckResult, GateReport } from "../gate/results.js";
import type { Ruling } from "./types.js";

/** The end of a tool's output usually has its verdict, and an agent's context is dear. */
const OUTPUT_SHOWN = 3000;

/** A run's findings as an agent hears them. Only a check that refuses the change denies. */
export function rulingsOf({ runs }: GateReport): Ruling[] {
  return runs.flatMap(({ results }) => results.flatMap(rulingsOfCheck));
}

function rulingsOfCheck({ name, errors, refuses, output = "" }: CheckResult): Ruling[] {
  const rulings = errors.map(
    ({ schema: _, code = "check-failed", agent_recovery_prompt: hint, ...finding }): Ruling => ({
      ...{ ...finding, check: name, code, hint },
      answer: refuses && finding.severity === "error" ? "deny" : "note",
    }),
  );
  const refusal = rulings.findLast(({ answer }) => answer === "deny") ?? (refuses ? rulings[0] : undefined);
  if (refusal === undefined) return rulings;
  refusal.answer = "deny";
  const printed = output.trim();
  const shown = printed.length > OUTPUT_SHOWN ? `…${printed.slice(-OUTPUT_SHOWN)}` : printed;
  if (shown !== "") refusal.message += `\n${shown}`;
  return rulings;
}
