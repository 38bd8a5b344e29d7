// The write path's side of `pr.freezeBody`.
import { bodyHash, bodyMarker } from "../../../../checks/formats/frozen-body.js";
import { type Outcome, ok, type Problem, type PullRequest } from "../../../../checks/kit/index.js";
import { unlessUnreadable } from "./body.js";
import type { Clone } from "./clone.js";
import { about, askGate, type Proposal } from "./judge.js";
import type { WriteResult } from "./result.js";

const CHECK = "pr-body-frozen";

/** The comment that freezes a body, where the policy wants one. CI does so even if the local file does not. */
export async function markerFor(
  { policy, shared }: Clone,
  body: string,
): Promise<Outcome<string | undefined>> {
  const wanted = [policy, shared].some((one) => one?.checks.some(({ name }) => name === CHECK));
  return wanted ? unlessUnreadable(bodyHash(body).then(bodyMarker)) : ok(undefined);
}

export async function postMarker(
  { forge }: Clone,
  { number }: PullRequest,
  marker: string,
): Promise<Problem | undefined> {
  const posted = await forge.postComment({ on: "pull", number }, marker);
  if (posted.ok) return undefined;
  return {
    code: "pr-freeze-failed",
    message: `Pull request #${number} stands, but the comment that freezes its body is missing. ${posted.problem.message}`,
    hint: `${posted.problem.hint}\nPost this on it as its author, as a comment of its own: ${marker}`,
  };
}

/** Asks the check itself whether a new body would break the freeze, so that waivers and `skipWhen` hold here too. */
export async function guardFreeze(clone: Clone, proposal: Proposal, liveBody: string): Promise<WriteResult> {
  if (clone.only || !clone.policy?.checks.some(({ name }) => name === CHECK)) return {};
  const [before, after] = await Promise.all([markerFor(clone, liveBody), markerFor(clone, proposal.pr.body)]);
  if (before.ok && after.ok && before.value === after.value) return {};

  const select = { kind: "names", names: [CHECK] } as const;
  const report = await askGate(clone, { ...about(proposal), select, stage: "write" });
  if (!report.ok) return report;
  const findings = report.value.runs.flatMap(({ results }) => results.flatMap(({ errors }) => errors));
  if (report.value.exitCode === 0) {
    return { notes: findings.map(({ message, agent_recovery_prompt: hint }) => `${message} ${hint}`) };
  }
  const refusal = findings.find(({ severity }) => severity === "error");
  if (refusal === undefined || report.value.exitCode !== 1) return { validation: report.value };
  return {
    problem: {
      code: refusal.code ?? "body-changed",
      message: refusal.message,
      hint: refusal.agent_recovery_prompt,
    },
  };
}
