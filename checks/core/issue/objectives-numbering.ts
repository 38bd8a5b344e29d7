import { parseObjectives } from "../../formats/body/index.js";
import { type BuiltinCheck, defineCheck, numberIn } from "../../kit/index.js";
import { objectivesSinceIssue, predates } from "../shared/cutovers.js";
import { ISSUE_BODY_CODES, issueBody, ON_ISSUES } from "./given.js";

export const issueObjectivesNumbering: BuiltinCheck = defineCheck({
  name: "issue-objectives-numbering",
  summary: "Refuses a task Issue with no Objectives, or with a list that is not numbered from O1.",
  why: "The Parts, the brief and the review all refer to an objective by its id, so each id must stand for one sentence.",
  details: `Under \`## Objectives\`, up to the next heading of level 1 or 2, every line that is not blank is an objective:

\`\`\`markdown
## Objectives
O1. A refund above the charge is rejected.
O2. The rejection names both amounts.
\`\`\`

The numbers count from 1 with no gaps. An objective that is a path in backticks and fewer than three other words says too little. A copy of the section inside \`<details>\` or a code block is ignored.

An Issue numbered below \`gateCutovers.objectivesSinceIssue\` passes. A new Issue has no number yet, and is always judged.`,
  codes: {
    "issue-objectives-missing": {
      meaning: "The body has no `## Objectives` heading.",
      cure: "Add it, with a line `O1. <sentence>` below.",
    },
    "issue-objectives-invalid": {
      meaning: "The Objectives section is empty, skips a number, or has a line that is no objective.",
      cure: "Write one `O<n>. <sentence>` to a line, counting from 1, and move other text to another section.",
    },
    ...ISSUE_BODY_CODES,
  },
  options: { objectivesSinceIssue },
  env: ["ISSUE_BODY", "ISSUE_NUMBER"],
  ...ON_ISSUES,

  run({ env, options }) {
    if (predates(numberIn(env.ISSUE_NUMBER), options.objectivesSinceIssue)) return [];
    const objectives = parseObjectives(issueBody(env));
    if (objectives !== undefined)
      return objectives.ok ? [] : [{ ...objectives.problem, code: "issue-objectives-invalid" as const }];
    return [
      {
        code: "issue-objectives-missing" as const,
        message: "The Issue has no Objectives section.",
        hint: "Add the heading `## Objectives` to the body, and under it lines such as `O1. <sentence>`.",
      },
    ];
  },
});
