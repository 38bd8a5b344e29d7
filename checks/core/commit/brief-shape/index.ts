import { type Body, closingReferences, isBlank, parseBody } from "../../../formats/body/index.js";
import { taskOf } from "../../../formats/task-branch.js";
import { type BuiltinCheck, type CheckContext, defineCheck, type OptionValues } from "../../../kit/index.js";
import { objectivesSinceIssue, predates } from "../../shared/cutovers.js";
import { consumerTestFaults } from "./consumers.js";
import { howToFreeze } from "./freezing.js";
import { type BriefFinding, CODES, DETAILS } from "./manual.js";
import { objectiveFaults } from "./objectives.js";
import {
  closesFaults,
  headerFaults,
  looksLikeBrief,
  missingHallmarks,
  tierFaults,
  worktreeFaults,
  wrongIssueFaults,
} from "./required.js";
import { commandOutputFaults, defeatCaseFaults, lineReferenceFaults } from "./rigour.js";
import { proposedBrief, type Source, taskBrief } from "./source.js";
import { agentBoxFaults, testPlanFaults } from "./test-plan.js";

const OPTIONS = {
  objectivesSinceIssue: objectivesSinceIssue as typeof objectivesSinceIssue,
  briefRulesSincePr: {
    key: "gateCutovers.briefRulesSincePr",
    type: "integer",
    description:
      "The first pull request that fails on line references, command output, consumer tests and defeat cases. Earlier ones get warnings.",
  },
  agentBoxesRefusedSincePr: {
    key: "gateCutovers.agentBoxesRefusedSincePr",
    type: "integer",
    description: "The first pull request that fails on a checkbox tagged [agent]. Earlier ones get warnings.",
  },
} as const;

type Context = CheckContext<OptionValues<typeof OPTIONS>>;

export const briefShape: BuiltinCheck<typeof OPTIONS> = defineCheck({
  name: "brief-shape",
  summary: "Refuses a task that has no frozen brief, and a brief that lacks a required part.",
  why: "A change can only be reviewed against what was asked for. A complete brief that a principal has frozen keeps whoever does the work from rewriting the request to fit the result.",
  details: DETAILS,
  codes: CODES,
  options: OPTIONS,
  env: ["PR_BODY", "BRANCH", "PR_NUMBER", "VINAYA_BRIEF_ISSUE"],
  usesForge: true,
  validates: "body",

  async run(context) {
    const text = (await context.body()) ?? "";
    const { VINAYA_BRIEF_ISSUE: freezingOn } = context.env;
    if (freezingOn !== undefined) return gradeProposal(parseBody(text), Number(freezingOn), context);
    if (isBlank(text)) return [];
    const body = parseBody(text);
    const task = taskOf(context.branch);
    if (task === undefined) {
      return looksLikeBrief(body)
        ? grade({ brief: body, linked: closingReferences(body)[0] }, false, context)
        : [];
    }
    const source = await taskBrief(body, task, context.forge);
    if ("code" in source) return [source];
    const findings = await grade(source, true, context);
    const { issue, version } = source;
    if (issue === undefined) return findings;
    // Editing the pull request would not help, so each finding says where the text is and how to replace it.
    return findings.map((finding) => ({
      ...finding,
      message: `Brief v${version} on Issue #${issue.number}: ${finding.message}`,
      hint:
        finding.code === "brief-workspaces-unreadable"
          ? finding.hint
          : `${finding.hint} For a changed brief to count, ${howToFreeze(issue.number)}`,
    }));
  },
});

async function gradeProposal(brief: Body, issue: number, context: Context): Promise<BriefFinding[]> {
  const source = await proposedBrief(brief, issue, context.forge);
  if ("code" in source) return [source];
  return [...(await grade(source, true, context)), ...wrongIssueFaults(brief, issue)];
}

async function grade(
  { brief, linked, issue }: Source,
  isTask: boolean,
  context: Context,
): Promise<BriefFinding[]> {
  const { options, prNumber } = context;
  const rigour = [
    ...lineReferenceFaults(brief),
    ...commandOutputFaults(brief),
    ...(await consumerTestFaults(brief, context)),
    ...defeatCaseFaults(brief),
  ];
  return [
    ...tierFaults(brief),
    ...headerFaults(brief),
    ...missingHallmarks(brief),
    ...worktreeFaults(brief),
    ...testPlanFaults(brief),
    ...(isTask ? closesFaults(brief, linked) : []),
    ...(predates(linked, options.objectivesSinceIssue) ? [] : objectiveFaults(brief, isTask, issue)),
    ...warningsIf(predates(prNumber, options.briefRulesSincePr), rigour),
    ...warningsIf(predates(prNumber, options.agentBoxesRefusedSincePr), agentBoxFaults(brief)),
  ];
}

function warningsIf(exempt: boolean, findings: BriefFinding[]): BriefFinding[] {
  return exempt ? findings.map((finding) => ({ ...finding, severity: "warning" })) : findings;
}
