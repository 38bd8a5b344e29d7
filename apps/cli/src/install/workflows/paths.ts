const FOLDER = ".github/workflows";

export const CHECKS_PATH: string = `${FOLDER}/vinaya-checks.yml`;
export const BODY_CHECKS_PATH: string = `${FOLDER}/vinaya-body-checks.yml`;
export const REVIEW_PATH: string = `${FOLDER}/vinaya-review.yml`;
export const VERDICT_PATH: string = `${FOLDER}/vinaya-review-verdict.yml`;
export const AUDITS_PATH: string = `${FOLDER}/vinaya-audits.yml`;
/** Editors know a GitLab pipeline by this ending. */
export const GITLAB_PATH = ".gitlab/vinaya.gitlab-ci.yml";

export function isWorkflowPath(path: string): boolean {
  return path === GITLAB_PATH || path.startsWith(`${FOLDER}/`);
}
