import {
  type Body,
  differingObjectives,
  type Objective,
  parseBody,
  parseObjectives,
  parts,
  unknownCitations,
} from "../../../formats/body/index.js";
import { type Issue, shortList } from "../../../kit/index.js";
import type { BriefFinding } from "./manual.js";
import { section } from "./outline.js";

export function objectiveFaults(brief: Body, required: boolean, issue: Issue | undefined): BriefFinding[] {
  const theirs = issue && parseObjectives(parseBody(issue.body));
  // An Issue with no valid list gives the brief nothing to answer to.
  if (issue !== undefined && !theirs?.ok) return [];
  const ours = parseObjectives(brief);
  if (ours === undefined) {
    if (!required) return [];
    return [
      {
        code: "brief-objectives",
        message: "The brief has no Objectives section.",
        hint: `Add \`## Objectives\`, and under it ${issue ? "the Issue's objectives" : "lines such as `O1. <sentence>`"}.`,
      },
    ];
  }
  if (!ours.ok) return [{ ...ours.problem, code: "brief-objectives" }];
  const differing = theirs?.ok ? differingObjectives(ours.value, theirs.value) : [];
  const findings = partFaults(brief, ours.value);
  if (differing.length > 0) {
    findings.unshift({
      code: "brief-objectives-differ",
      message: `The brief's Objectives differ from the Issue's in ${shortList(differing)}.`,
      hint: "Make the two lists the same: edit the Issue to match the brief, or else copy the Issue's list into the brief.",
    });
  }
  return findings;
}

function partFaults(brief: Body, objectives: readonly Objective[]): BriefFinding[] {
  const found = parts(section(brief, 6));
  const cited = new Set(found.flatMap((part) => part.objectives));
  const uncited = objectives
    .map(({ id }) => id)
    .filter((id) => !cited.has(id))
    .map(
      (id): BriefFinding => ({
        code: "brief-parts",
        message: `No Part in section 6 cites ${id} of the Objectives.`,
        hint: `Under the heading that starts with \`6.\`, add a line \`Part <n> (${id}) — <outcome>\`.`,
      }),
    );
  const unknown = unknownCitations(found, objectives).map(
    ({ number, id }): BriefFinding => ({
      code: "brief-parts",
      message: `Part ${number} cites ${id}, which is not among the Objectives.`,
      hint: `Take ${id} out of Part ${number}, or cite the objective that it serves.`,
    }),
  );
  return [...uncited, ...unknown];
}
