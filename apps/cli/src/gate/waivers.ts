import { labelWaiver } from "../../../../checks/core/shared/waiver.js";
import { inMergeQueue } from "./merge-queue.js";
import type { Prepared } from "./plan/prepare.js";
import { type CheckResult, toWire } from "./results.js";

export function waiverLabel(check: string): string {
  return `vinaya/waiver:${check}`;
}

/** A refusal, as it stands once the pull request's labels are known. A principal's waiver makes it advisory. */
export async function afterWaiver(
  result: CheckResult,
  { request, pullRequest }: Prepared,
): Promise<CheckResult> {
  const { number } = pullRequest;
  if (!result.refuses || number === undefined || result.trouble?.outcome === "cancelled") return result;
  const label = waiverLabel(result.name);
  const noting = (code: string, message: string, hint: string): CheckResult["errors"] => [
    ...result.errors,
    toWire(result.name, { code, severity: "warning", message, hint }),
  ];
  // With no pull request to be read, nothing says that a waiver was even asked for.
  // In a queue it likely was, since the change passed on its pull request.
  if (!inMergeQueue(request.env) && !(await request.forge.pullRequest(number)).ok) return result;
  const waiver = await labelWaiver(request.forge, number, label);
  if (!waiver.ok) {
    const message = `The label ${label} could not be verified, so it waives nothing. ${waiver.problem.message}`;
    return { ...result, errors: noting("waiver-unverified", message, waiver.problem.hint) };
  }
  if (waiver.value.state === "absent") return result;
  const { state, actor } = waiver.value;
  if (state === "untrusted") {
    const message = `The label ${label} was added by ${actor ?? "an unknown account"}, who is no principal, so it waives nothing.`;
    const hint =
      "Ask someone under principals, in the default branch's config, to remove the label and add it again.";
    return { ...result, errors: noting("waiver-unverified", message, hint) };
  }
  const errors = noting(
    "check-waived",
    `${actor} waived this check with the label ${label}.`,
    "Remove the label to make the check binding again.",
  );
  return {
    ...result,
    errors: errors.map((finding) => ({ ...finding, severity: "warning" })),
    advisory: true,
    refuses: false,
    waivedBy: actor,
  };
}
