import type { Policy } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import type { Jobs } from "../jobs.js";
import { AUDITS_PATH, BODY_CHECKS_PATH, CHECKS_PATH, REVIEW_PATH, VERDICT_PATH } from "../paths.js";
import { auditsWorkflow } from "./audits.js";
import { checksWorkflow } from "./checks.js";
import { bodyChecksWorkflow, reviewWorkflow } from "./own-checks.js";
import { verdictWorkflow } from "./verdict.js";

export function githubWorkflows(policy: Policy, project: Project, jobs: Jobs): Map<string, string> {
  const files = new Map<string, string>();
  if (jobs.checks) files.set(CHECKS_PATH, checksWorkflow(policy, project));
  if (jobs.bodyChecks.length > 0)
    files.set(BODY_CHECKS_PATH, bodyChecksWorkflow(policy, project, jobs.bodyChecks));
  if (jobs.review !== undefined) {
    files.set(REVIEW_PATH, reviewWorkflow(policy, project, jobs.review));
    files.set(VERDICT_PATH, verdictWorkflow());
  }
  if (jobs.directPush || jobs.memoryMerged || jobs.scheduledAudits)
    files.set(AUDITS_PATH, auditsWorkflow(policy, project, jobs));
  return files;
}
