import { type Body, closingReferences, parseBody } from "../../../formats/body/index.js";
import { briefHash, briefInForce, type FrozenBrief, postedBriefs } from "../../../formats/frozen-brief.js";
import type { Task } from "../../../formats/task-branch.js";
import type { Forge, Issue, Problem } from "../../../kit/index.js";
import { missingClosingReference } from "../../shared/closing-reference.js";
import { howToFreeze } from "./freezing.js";
import type { BriefFinding } from "./manual.js";

/** The text to grade. */
export interface Source {
  brief: Body;
  /** The number of the Issue that the pull request closes first. */
  linked?: number;
  /** The Issue that the brief is frozen on, or is about to be. */
  issue?: Issue;
  /** Absent until the brief is frozen. */
  version?: number;
}

/** The brief that a task's pull request answers to, or the finding that says why there is none. */
export async function taskBrief(body: Body, task: Task, forge: Forge): Promise<Source | BriefFinding> {
  const [linked] = closingReferences(body);
  if (linked === undefined) {
    const issue = task.kind === "issue" ? task.issue : undefined;
    return { code: "brief-unlinked", ...missingClosingReference(body, "pull request body", issue) };
  }
  const issue = await forge.issue(linked);
  if (!issue.ok) return fetchFailed(`Issue #${linked}`, issue.problem);
  if (issue.value === undefined) return { brief: body, linked };

  const [principals, comments] = await Promise.all([forge.principals(), forge.issueComments(linked)]);
  if (!principals.ok) return fetchFailed("the principals from the default branch", principals.problem);
  if (!comments.ok) return fetchFailed(`the comments on Issue #${linked}`, comments.problem);
  if (principals.value.length === 0) {
    return {
      code: "brief-no-principals",
      message: `The config on the default branch names no principals, so no brief on Issue #${linked} can be trusted.`,
      hint: "List the trusted logins under `principals` in vinaya.config.yaml, and merge that into the default branch from a branch that is not a task branch.",
    };
  }

  const posted = postedBriefs(comments.value);
  const frozen = briefInForce(posted, principals.value);
  if (frozen === undefined) return notFrozen(linked, posted.at(-1), principals.value);
  if ((await briefHash(frozen.text)) !== frozen.hash) {
    return {
      code: "brief-hash-mismatch",
      message: `Version ${frozen.version} of the brief on Issue #${linked} does not have the hash that it states.`,
      hint: `If its text is right as it stands, ${howToFreeze(linked)}`,
    };
  }
  return { brief: parseBody(frozen.text), linked, issue: issue.value, version: frozen.version };
}

/** A brief that `vinaya issue brief` is about to freeze on that Issue. */
export async function proposedBrief(
  brief: Body,
  linked: number,
  forge: Forge,
): Promise<Source | BriefFinding> {
  const issue = await forge.issue(linked);
  return issue.ok ? { brief, linked, issue: issue.value } : fetchFailed(`Issue #${linked}`, issue.problem);
}

function fetchFailed(what: string, { message, hint }: Problem): BriefFinding {
  return { code: "brief-fetch-failed", message: `Could not fetch ${what}. ${message}`, hint };
}

function notFrozen(
  issue: number,
  rejected: FrozenBrief | undefined,
  principals: readonly string[],
): BriefFinding {
  const author = rejected?.comment.author ?? "a deleted account";
  const fault = rejected?.comment.edited ? "it was edited" : `${author} is not a principal`;
  const aside = rejected === undefined ? "" : ` The latest one posted does not count, because ${fault}.`;
  return {
    code: "brief-not-frozen",
    message: `Issue #${issue} has no frozen brief.${aside} The principals are: ${principals.join(", ")}.`,
    hint: `To freeze it, ${howToFreeze(issue)}`,
  };
}
