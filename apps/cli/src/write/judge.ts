import type { Outcome, PullRequest } from "../../../../checks/kit/index.js";
import type { GateRequest, Selection } from "../gate/request.js";
import type { GateReport } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import { withProgress } from "../output/progress.js";
import type { Target } from "./base.js";
import { type Clone, intercepts } from "./clone.js";
import type { Head } from "./head.js";
import type { WriteResult } from "./result.js";

/** A pull request as it will be once written. */
export interface Proposal {
  head: Head;
  target: Target;
  pr: Partial<PullRequest> & Pick<PullRequest, "body" | "labels">;
  /** Given when it is about to be merged. */
  merge?: { method: string; subject?: string; message?: string };
}

type Question = Omit<GateRequest, "repo" | "forge" | "onProgress">;

/** What a run is about, whichever checks it takes. */
export type Setting = Omit<Question, "select" | "stage">;

/** No gate runs, so nothing else would say that it was the local file that switched it off. */
export function unchecked({ policy }: Clone, text = "body"): WriteResult {
  const local = policy?.localNote === undefined ? [] : [policy.localNote];
  return { notes: [`The ${text} was not checked: rings.ring1_forgeWriteInterception is false.`, ...local] };
}

export function askGate({ repo, forge }: Clone, question: Question): Promise<Outcome<GateReport>> {
  return withProgress((onProgress) => runGate({ ...question, repo, forge, onProgress }));
}

/** What the caller's shell says about some other pull request never reaches the checks. */
export function about({ head, target, pr, merge }: Proposal): Setting {
  return {
    env: {
      ...process.env,
      BRANCH: head.branch,
      BASE_SHA: undefined,
      PR_NUMBER: pr.number?.toString(),
      PR_BODY: pr.body,
      PR_BODY_FILE: undefined,
      PR_LABELS: pr.labels.join(","),
      VINAYA_MERGE_METHOD: merge?.method,
      VINAYA_MERGE_SUBJECT: merge?.subject,
      VINAYA_MERGE_MESSAGE: merge?.message,
    },
    candidate: { kind: "commit", name: head.commit },
    base: target.ref,
    pr: { ...pr, baseRef: target.branch, headRef: head.branch, headSha: head.commit },
    local: pr.number === undefined,
  };
}

/** Runs the checks that validate a body, unless the policy has switched that off. */
export async function validate(clone: Clone, proposal: Proposal): Promise<WriteResult> {
  if (!intercepts(clone)) return unchecked(clone);
  const names = clone.only?.filter((name) => clone.policy?.checks.some((check) => check.name === name));
  if (names?.length === 0) return {};
  const select: Selection = names ? { kind: "names", names } : { kind: "validates", subject: "body" };
  const report = await askGate(clone, { ...about(proposal), select, stage: "write" });
  return report.ok ? { validation: report.value } : report;
}
