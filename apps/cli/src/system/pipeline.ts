// GitLab CI describes a merge request in variables of its own, where other CI jobs set PR_NUMBER and the like.
import { type Env, onGitLabCi } from "./env.js";

export interface MergeRequestPipeline {
  number: string;
  branch?: string;
  targetBranch?: string;
  /** Where the branch left its target. */
  forkPoint?: string;
  /** Set when GitLab put the branch on top of its target, or of the merge train, and runs the result. */
  merged?: { commit?: string; onto?: string; branchTip?: string };
}

/** A commit or push that the job itself makes is not the merge request, so git hooks get `undefined`. */
export function mergeRequestPipeline(env: Env): MergeRequestPipeline | undefined {
  const about = (part: string): string | undefined => env[`CI_MERGE_REQUEST_${part}`] || undefined;
  const number = about("IID");
  if (!onGitLabCi(env) || number === undefined || env.VINAYA_HOST === "hook") return undefined;
  const merged = {
    commit: env.CI_COMMIT_SHA || undefined,
    onto: about("TARGET_BRANCH_SHA"),
    branchTip: about("SOURCE_BRANCH_SHA"),
  };
  return {
    number,
    branch: about("SOURCE_BRANCH_NAME"),
    targetBranch: about("TARGET_BRANCH_NAME"),
    forkPoint: about("DIFF_BASE_SHA"),
    merged: ["merged_result", "merge_train"].includes(about("EVENT_TYPE") ?? "") ? merged : undefined,
  };
}

/**
 * Sets the variables that the job left unset. The body and labels are not among them: GitLab cuts the one, and
 * a retried job would get both as they once were.
 */
export function fillFromPipeline(env: NodeJS.ProcessEnv): void {
  const pipeline = mergeRequestPipeline(env);
  if (pipeline === undefined) return;
  env.PR_NUMBER ||= pipeline.number;
  if (pipeline.branch !== undefined) env.BRANCH ||= pipeline.branch;
}
