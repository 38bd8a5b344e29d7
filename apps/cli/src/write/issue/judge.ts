import { trancheTaskOf } from "../../../../../checks/formats/task-branch.js";
import { isTaskIssue } from "../../../../../checks/formats/task-issue.js";
import type { Issue } from "../../../../../checks/kit/index.js";
import type { GateRequest } from "../../gate/request.js";
import type { Env } from "../../system/env.js";
import { type Clone, intercepts } from "../clone.js";
import { askGate, unchecked } from "../judge.js";
import type { WriteResult } from "../result.js";

/** An Issue as it will be once written. */
interface ProposedIssue extends Pick<Issue, "title" | "body" | "labels" | "milestone"> {
  number?: number;
  /** The title of its tranche's Milestone. */
  dueMilestone?: string;
}

const BRIEF_CHECK = "brief-shape";
/** A first objective shows that a task was meant, though its heading is missing or of another level. */
const LISTS_OBJECTIVES = /^O1\.\s/m;

/** Runs the checks that validate an Issue, if it is a task and the policy has not switched that off. */
export async function validateIssue(
  clone: Clone,
  issue: ProposedIssue,
  explain = false,
): Promise<WriteResult> {
  if (!isTaskIssue(issue)) {
    const note =
      "No check applies: with no `## Objectives` heading and no tranche label, this is not a task.";
    return explain || LISTS_OBJECTIVES.test(issue.body) ? { notes: [note] } : {};
  }
  if (!intercepts(clone)) return unchecked(clone, "Issue");
  return ask(clone, { env: about(issue), select: { kind: "validates", subject: "issue" } });
}

/** Runs `brief-shape`, as the policy has it, on a brief that is about to be frozen on the Issue. */
export async function validateBrief(clone: Clone, issue: Issue, brief: string): Promise<WriteResult> {
  if (!intercepts(clone)) return unchecked(clone, "brief");
  const off = clone.policy?.off.find(({ name }) => name === BRIEF_CHECK);
  if (off) return { notes: [`The brief was not checked: ${off.source} switches off ${BRIEF_CHECK}.`] };
  const task = trancheTaskOf(issue);
  const branch = task ? `task/${task.tranche}/${task.id}` : `task/issue-${issue.number}`;
  return ask(clone, {
    env: { ...about(issue), BRANCH: branch, PR_BODY: brief },
    select: { kind: "names", names: [BRIEF_CHECK] },
    briefFor: issue.number,
  });
}

/** What the caller's shell says about some other Issue, pull request or branch never reaches the checks. */
function about(issue: ProposedIssue): Env {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ISSUE|PR)_/.test(name));
  return {
    ...Object.fromEntries(inherited),
    BRANCH: undefined,
    BASE_SHA: undefined,
    ISSUE_NUMBER: issue.number?.toString(),
    ISSUE_TITLE: issue.title,
    ISSUE_BODY: issue.body,
    ISSUE_LABELS: issue.labels.join(","),
    CURRENT_MILESTONE_TITLE: issue.milestone ?? "",
    RESOLVED_MILESTONE_TITLE: issue.dueMilestone ?? "",
  };
}

/** The checks see the tracked files. An unfinished merge is no reason to hold up an Issue. */
async function ask(
  clone: Clone,
  what: Pick<GateRequest, "env" | "select" | "briefFor">,
): Promise<WriteResult> {
  const question = { ...what, stage: "write", local: true };
  let report = await askGate(clone, { ...question, candidate: { kind: "index" } });
  if (!report.ok && report.problem.code === "unmerged-files")
    report = await askGate(clone, { ...question, candidate: { kind: "commit", name: "HEAD" } });
  return report.ok ? { validation: report.value } : report;
}
