import { milestonesOf } from "../../../../../checks/formats/task-issue.js";
import { failure, type Outcome, ok, shortList } from "../../../../../checks/kit/index.js";
import type { ForgeClient, Milestone } from "../../forge/port.js";

export async function milestoneNamed(forge: ForgeClient, title: string): Promise<Outcome<Milestone>> {
  const open = await forge.openMilestones();
  if (!open.ok) return open;
  const found =
    open.value.find((milestone) => milestone.title === title) ??
    open.value.find((milestone) => milestone.title.toLowerCase() === title.toLowerCase());
  if (found !== undefined) return ok(found);
  const titles = open.value.map((milestone) => `"${milestone.title}"`);
  return failure(
    "milestone-unknown",
    `No open Milestone is titled "${title}".`,
    titles.length === 0
      ? "Create it on the forge first, or leave out --milestone."
      : `Name one of these: ${shortList(titles, 10)}.`,
  );
}

/** Where several claim the tranche, the one titled `current` will do. Otherwise it is the oldest. */
export async function trancheMilestone(
  forge: ForgeClient,
  tranche: string | undefined,
  current: string | undefined,
): Promise<Outcome<Milestone | undefined>> {
  if (tranche === undefined) return ok(undefined);
  const open = await forge.openMilestones();
  if (!open.ok) return open;
  const claims = milestonesOf(tranche, open.value).sort((a, b) => a.id - b.id);
  return ok(claims.find(({ title }) => title === current) ?? claims[0]);
}
