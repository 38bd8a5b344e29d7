import { hasName } from "../../../../../checks/formats/names.js";
import { type Issue, ok } from "../../../../../checks/kit/index.js";
import type { ForgeClient, IssueEdit, Milestone } from "../../forge/port.js";
import { type Leftover, withViewer } from "../attach.js";
import type { BodyFlags } from "../body.js";

export interface IssueFlags extends BodyFlags {
  title?: string;
  label?: string[];
  removeLabel?: string[];
  assignee?: string[];
  milestone?: string;
  validateOnly?: boolean;
  json?: boolean;
}

/** Changes the labels and assigns people. It tries each kind even when another fails. */
export async function amend(
  forge: ForgeClient,
  number: number,
  { label = [], removeLabel = [], assignee = [] }: IssueFlags,
): Promise<{ changed: boolean; left: Leftover[] }> {
  const kinds: [flag: string, field: keyof IssueEdit, given: string[]][] = [
    ["label", "addLabels", label],
    ["remove-label", "removeLabels", removeLabel],
    ["assignee", "addAssignees", assignee],
  ];
  const left: Leftover[] = [];
  let changed = false;
  for (const [flag, field, given] of kinds.filter(([, , names]) => names.length > 0)) {
    const names = flag === "assignee" ? await withViewer(forge, given) : ok(given);
    const sent = names.ok ? await forge.updateIssue(number, { [field]: names.value }) : names;
    const lost = sent.ok
      ? dropped(sent.value, flag === "label" ? given : [])
      : [{ flag, value: given.join(","), ...sent.problem }];
    changed ||= lost.length === 0;
    left.push(...lost);
  }
  return { changed, left };
}

/** What was sent and is not on the Issue that came back. A forge leaves it out for a user who may not set it. */
export function dropped(issue: Issue, labels: readonly string[], milestone?: Milestone): Leftover[] {
  const hint =
    "Setting labels and Milestones takes more rights than opening an Issue: get them, or ask a maintainer.";
  const lost = labels.filter((name) => !hasName(issue.labels, name));
  const left: Leftover[] = [];
  if (lost.length > 0) {
    const message = `The forge dropped the ${lost.length === 1 ? "label" : "labels"} ${lost.join(", ")}.`;
    left.push({ flag: "label", value: lost.join(","), message, hint });
  }
  if (milestone !== undefined && issue.milestone !== milestone.title) {
    const message = `The forge did not put it in the Milestone "${milestone.title}".`;
    left.push({ flag: "milestone", value: milestone.title, message, hint });
  }
  return left;
}
