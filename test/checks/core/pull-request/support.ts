import { repoOnGitHub } from "../../../support/judging.js";

export const SURFACE = "## Surface\nin: packages/money/**, apps/api/routes\nout: packages/money/legacy\n";

/** A clone on `task/q3/2`, which is Issue 58. Issue 59 is an ordinary one. */
export async function taskBranch(options = {}) {
  const { repo, github } = await repoOnGitHub({ branch: "task/q3/2", ...options });
  const task = github.addIssue({
    number: 58,
    title: "[q3] 2 — Refunds",
    labels: ["vinaya/tranche:q3"],
    body: SURFACE,
  });
  github.addIssue({ number: 59, title: "Typo on the front page" });
  return { repo, github, task };
}

/** What GitHub Actions sets for an event. */
export function onActions(event, env = {}) {
  return { env: { CI: "true", GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: event, ...env } };
}

/** The one commit of the default branch that a `pull_request_target` job checks out. */
export async function defaultBranchCheckout(repo) {
  await repo.git("clone", "-q", "--depth=1", `file://${repo.path("../origin.git")}`, "../target");
  return repo.at(repo.path("../target"));
}

export const hintOf = ({ errors }) => errors[0].agent_recovery_prompt;
