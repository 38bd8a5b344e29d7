import { findTask } from "../../../../../checks/core/shared/task.js";
import { trancheTaskOf } from "../../../../../checks/formats/task-branch.js";
import { failure, type Issue, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { type Clone, intercepts } from "../clone.js";

/** A branch finds one Issue for its id, so a second open one could never be worked on or closed. */
export async function requireFreeId(
  clone: Clone,
  proposed: Pick<Issue, "title" | "labels">,
  live?: Issue,
): Promise<Outcome<undefined>> {
  const [task, before] = [trancheTaskOf(proposed), live && trancheTaskOf(live)];
  if (task === undefined || !intercepts(clone)) return ok(undefined);
  if (before?.id === task.id && before.tranche === task.tranche) return ok(undefined);
  const found = await findTask(clone.forge, { kind: "tranche", ...task });
  if (!found.ok) return found;
  const holder = "issue" in found.value ? found.value.issue : undefined;
  if (holder?.state !== "open" || holder.number === live?.number) return ok(undefined);
  return failure(
    "issue-task-taken",
    `Task ${task.id} of the tranche ${task.tranche} is already Issue #${holder.number}: ${holder.url}`,
    `Give this one another id in --title, or change that one with \`vinaya issue edit ${holder.number}\`, or close it.`,
  );
}
