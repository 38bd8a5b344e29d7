import { parseObjectives, parseParts, unknownCitations } from "../../formats/body/index.js";
import { type BuiltinCheck, defineCheck, shortList } from "../../kit/index.js";
import { ISSUE_BODY_CODES, issueBody, ON_ISSUES } from "./given.js";

const FORM = "`Part <n> (O1, O2) — <outcome>`";

export const issuePartsCoverage: BuiltinCheck = defineCheck({
  name: "issue-parts-coverage",
  summary: "Refuses a task Issue with a Part that is malformed or cites an objective that does not exist.",
  why: "A Part that serves no stated objective is work that nobody asked for, or the trace of an objective that was lost in an edit.",
  details: `Under \`## Parts\`, each Part has a line of its own:

\`\`\`markdown
## Parts
Part 1 (O1) — cap the amount.
Part 2 (O1, O2) — word the rejection.
\`\`\`

The line may be a bullet, a checkbox or a lower heading, and other text may stand between the Parts. The dash may also be \`–\`, or \`-\` between spaces. An objective need not be cited here, though the brief must cite them all.

An Issue with no Parts section passes. So does one whose Objectives are missing or invalid, which \`issue-objectives-numbering\` reports.`,
  codes: {
    "issue-parts-invalid": {
      meaning: "The Parts section has no Part, or a Part lacks its objectives, its dash or its outcome.",
      cure: `Write each as ${FORM}.`,
    },
    "issue-parts-unknown-objective": {
      meaning: "A Part cites an objective that the Issue does not have.",
      cure: "Cite the objective that the Part serves, or add the missing one.",
    },
    ...ISSUE_BODY_CODES,
  },
  env: ["ISSUE_BODY"],
  ...ON_ISSUES,

  run({ env }) {
    const body = issueBody(env);
    const [objectives, section] = [parseObjectives(body), parseParts(body)];
    if (section === undefined || !objectives?.ok) return [];
    if (section.parts.length + section.malformed.length === 0) {
      return [
        {
          code: "issue-parts-invalid" as const,
          message: "The Parts section has no Part.",
          hint: `List them there as ${FORM}, outside any code block, or remove the section.`,
        },
      ];
    }
    const ids = shortList(objectives.value.map(({ id }) => id));
    return [
      ...section.malformed.map(({ number }) => ({
        code: "issue-parts-invalid" as const,
        message: `Line ${number} of the body starts as a Part but does not have the form of one.`,
        hint: `Write it as ${FORM}, naming each objective that it serves.`,
      })),
      ...unknownCitations(section.parts, objectives.value).map(({ number, id }) => ({
        code: "issue-parts-unknown-objective" as const,
        message: `Part ${number} cites ${id}, and the Issue has only ${ids}.`,
        hint: `Cite the objective that Part ${number} serves, or add it under Objectives.`,
      })),
    ];
  },
});
