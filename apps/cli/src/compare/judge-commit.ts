import type { Outcome } from "../../../../checks/kit/index.js";
import type { GateRequest } from "../gate/request.js";
import type { GateReport } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import type { Policy } from "../policy/types.js";

export interface CommitQuestion
  extends Pick<
    GateRequest,
    "repo" | "env" | "forge" | "select" | "allFiles" | "local" | "cache" | "onProgress"
  > {
  stage: "manual" | "ci";
  commit: string;
  /** The change is measured from where the commit left this one. */
  base: string;
  policy: Policy;
  /** Shell text that installs the commit's own packages. */
  setup?: string;
  /** The flags that a hint gives for running one check again. */
  repeatWith?: readonly string[];
}

/** Judges a commit under a policy, in a scratch checkout. The work tree is not touched and nothing is logged. */
export function judgeCommit({
  commit,
  policy,
  setup,
  repeatWith,
  ...rest
}: CommitQuestion): Promise<Outcome<GateReport>> {
  return runGate({
    ...rest,
    candidate: { kind: "commit", name: commit },
    away: { policy, setup, repeatWith },
    // What a check changes is put back before the next one starts.
    parallel: 1,
    // The result cache knows tools by what is installed in the work tree.
    cache: setup === undefined ? rest.cache : false,
  });
}
