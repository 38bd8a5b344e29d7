// The CI files that a policy calls for, and what would keep them from working.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../../../../../checks/kit/index.js";
import { parseRemote } from "../../forge/address.js";
import { findSite as findGitHub } from "../../forge/github/site.js";
import { findSite as findGitLab } from "../../forge/gitlab/site.js";
import { forgeRemotes, type Repo } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import { pickEnv } from "../../system/env.js";
import type { Managed } from "../managed.js";
import type { Project } from "../project.js";
import { githubWorkflows } from "./github/index.js";
import { inclusionFault, ROOT_PIPELINE } from "./gitlab/inclusion.js";
import { gitlabPipeline } from "./gitlab/pipeline.js";
import { missingTools } from "./gitlab/template.js";
import { hasJobs, type Jobs, jobsOf, REVIEW_GATE } from "./jobs.js";
import { GITLAB_PATH, isWorkflowPath } from "./paths.js";
import { NO_SETUP } from "./setup.js";

export interface Workflows {
  onGitLab: boolean;
  jobs: Jobs;
  /** The text that belongs between the markers of each file. */
  files: Map<string, string>;
  errors: Problem[];
  warnings: Problem[];
}

const NO_PRINCIPALS: Problem = {
  code: "review-no-principals",
  message: `ci.workflows has review, and principals is empty, so ${REVIEW_GATE} refuses every pull request.`,
  hint: "List the reviewers' logins under principals in the config, and merge that into the default branch.",
};

export function workflowsFor(
  repo: Repo,
  policy: Policy,
  project: Project,
  recorded: Managed["blocks"],
): Workflows {
  const jobs = jobsOf(policy);
  const onGitLab = usesGitLab(repo, policy, recorded);
  const errors = jobs.review && policy.principals.length === 0 ? [NO_PRINCIPALS] : [];
  const warnings = idleEntries(policy, jobs);
  if (!onGitLab || !hasJobs(jobs))
    return { onGitLab, jobs, files: githubWorkflows(policy, project, jobs), errors, warnings };
  return {
    onGitLab,
    jobs,
    files: new Map([[GITLAB_PATH, gitlabPipeline(policy, project, jobs)]]),
    errors: errors.concat(inclusionFault(repo) ?? []),
    warnings: [...warnings, ...missingTools(policy, project, jobs)],
  };
}

export function setupFault(policy: Policy, project: Project): Problem | undefined {
  const lacksVinaya = policy.ci.setup === undefined && !project.dependsOnVinaya;
  return lacksVinaya && hasJobs(jobsOf(policy)) ? NO_SETUP : undefined;
}

/** Where the config does not say, the first choice stands, so that a clone of a mirror changes nothing. */
function usesGitLab(repo: Repo, { ci }: Policy, recorded: Managed["blocks"]): boolean {
  if (ci.workflowsSet) return ci.workflows.includes("gitlab");
  const earlier = Object.keys(recorded).filter(isWorkflowPath);
  return earlier.length > 0 ? earlier.includes(GITLAB_PATH) : originIsGitLab(repo);
}

/** A company's GitLab may have any name, but then the repository has a pipeline. */
export function originIsGitLab(repo: Repo): boolean {
  const source = { env: pickEnv(process.env, ["GITLAB_HOST", "GH_HOST"]), ...forgeRemotes(repo) };
  if (findGitLab(source) !== undefined) return true;
  const onUnknownHost = parseRemote(source.originUrl) !== undefined && !findGitHub(source).ok;
  return onUnknownHost && existsSync(join(repo.root, ROOT_PIPELINE));
}

function idleEntries({ ci }: Policy, { review, bodyChecks }: Jobs): Problem[] {
  const idle: [entry: string, why: string | false][] = [
    ["review", review === undefined && `${REVIEW_GATE} is switched off`],
    ["body-checks", bodyChecks.length === 0 && "no check with ownWorkflow reads the body"],
  ];
  return idle
    .filter(([entry, why]) => why && ci.workflows.includes(entry))
    .map(([entry, why]) => ({
      code: "workflow-idle",
      message: `ci.workflows has ${entry}, but ${why}, so there is no such job.`,
      hint: `Switch the check on, or take ${entry} out of ci.workflows.`,
    }));
}
