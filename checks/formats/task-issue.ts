import { CannotJudge, type Issue } from "../kit/index.js";
import { bareTitle, headings, linesUnder, parseBody, parseObjectives } from "./body/index.js";
import { trancheOf } from "./task-branch.js";

/** Whether an Issue has a tranche's label or an `## Objectives` heading. */
export function isTaskIssue({ labels, body }: Pick<Issue, "labels" | "body">): boolean {
  if (trancheOf(labels) !== undefined) return true;
  // A body past the limits may be a task's, and then it is for the checks to say what is wrong.
  return unlessPastLimits(() => parseObjectives(parseBody(body)) !== undefined) ?? /objectives/i.test(body);
}

/** The Milestones that claim a tranche: those with its name, or else those that list it among their intents. */
export function milestonesOf<Milestone extends { title: string; description: string }>(
  tranche: string,
  milestones: readonly Milestone[],
): Milestone[] {
  const slug = tranche.toLowerCase();
  const named = milestones.filter(({ title }) => title.trim().toLowerCase() === slug);
  if (named.length > 0) return named;
  return milestones.filter(({ description }) => unlessPastLimits(() => intents(description))?.includes(slug));
}

/** The slugs of the bullets `- <slug>: …` under `### Tranche intents`, in lower case. */
function intents(description: string): string[] {
  const { lines } = parseBody(description);
  const heading = headings(lines).find((found) => bareTitle(found) === "tranche intents");
  return (heading ? linesUnder(lines, heading) : []).flatMap(({ prose }) => {
    const [, slug] = /^\s*[-*+]\s+([^\s:]+) ?:/.exec(prose) ?? [];
    return slug?.replace(/[*`]/g, "").toLowerCase() ?? [];
  });
}

function unlessPastLimits<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CannotJudge) return undefined;
    throw error;
  }
}
