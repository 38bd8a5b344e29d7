// The checks that a pull request must not be able to rewrite, and so run from the default branch.
import type { Policy, ResolvedCheck } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import { byJobKey, commandFor } from "../jobs.js";
import type { Mapping } from "../render.js";
import {
  checkout,
  keepEvents,
  literal,
  newestOnly,
  PULL_REQUEST,
  READ_ONLY,
  RUNNER,
  renderWorkflow,
  setupSteps,
} from "./steps.js";

/** A run's title begins so, and ends in the pull request's number. */
export const REVIEW_TITLE = "Review of pull request ";

const WHY_TARGET = [
  "pull_request_target keeps a pull request from rewriting this gate. It is safe (dangerous-triggers) because",
  "the token only reads, only the default branch is checked out, and nothing is restored from a cache.",
  "So what the steps add to PATH or to the environment is the default branch's too (github-env).",
];
/** A label may be a waiver. */
const TYPES = ["opened", "reopened", "synchronize", "labeled", "unlabeled"];

export function bodyChecksWorkflow(
  policy: Policy,
  project: Project,
  checks: readonly ResolvedCheck[],
): string {
  const head = { name: "Vinaya body checks", on: triggers([...TYPES, "edited"]) };
  return ownWorkflow(head, "body-checks", jobsFor(policy, project, checks));
}

export function reviewWorkflow(policy: Policy, project: Project, gate: ResolvedCheck): string {
  const head = {
    name: "Vinaya review",
    "run-name": `${REVIEW_TITLE}\${{ github.event.pull_request.number || github.ref_name }}`,
    on: triggers(TYPES),
  };
  return ownWorkflow(head, "review", jobsFor(policy, project, [gate]));
}

function triggers(types: readonly string[]): Mapping {
  return { pull_request_target: { types }, merge_group: null };
}

function ownWorkflow(head: Mapping, group: string, jobs: Mapping): string {
  const workflow = { ...head, permissions: READ_ONLY, concurrency: newestOnly(group), jobs };
  return renderWorkflow(WHY_TARGET, workflow, (key, text) => {
    if (key === "pull_request_target") return "dangerous-triggers";
    return key === "run" && /GITHUB_(PATH|ENV)/.test(text) ? "github-env" : undefined;
  });
}

function jobsFor(policy: Policy, project: Project, checks: readonly ResolvedCheck[]): Mapping {
  const jobs = byJobKey(checks).map(([key, check]) => {
    const command = literal(commandFor(check));
    const steps = [
      checkout({ ref: "${{ github.event.repository.default_branch }}" }),
      ...setupSteps(policy, project, [check]),
      // The pull request's commits are not here, so there is no change to find, and no history is needed.
      { name: "Run the check", run: command, env: { ...PULL_REQUEST, BASE_SHA: "HEAD" } },
      ...keepEvents(policy, key),
    ];
    return [key, { name: command, "runs-on": RUNNER, steps }];
  });
  return Object.fromEntries(jobs);
}
