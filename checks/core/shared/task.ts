import { type Task, trancheLabel, trancheTaskOf } from "../../formats/task-branch.js";
import { type Forge, type Issue, type Outcome, ok, shortList } from "../../kit/index.js";

/** `missing` is a sentence on why the branch names no task. */
type FoundTask = { issue: Issue } | { missing: string; hint: string };

const RENAME = "rename the branch (git branch -m <name>)";
const MOST_IDS_SHOWN = 20;

/** The Issue that a task branch stands for. A forge that does not answer is a failure, never a missing task. */
export async function findTask(forge: Forge, task: Task): Promise<Outcome<FoundTask>> {
  if (task.kind === "tranche") {
    const issues = await forge.issuesLabelled(trancheLabel(task.tranche));
    return issues.ok ? ok(among(issues.value, task)) : issues;
  }
  const issue = await forge.issue(task.issue);
  if (!issue.ok) return issue;
  if (issue.value !== undefined) return ok({ issue: issue.value });
  return ok({
    missing: `The repository has no Issue #${task.issue}.`,
    hint: `Open an Issue for the work if it has none, then ${RENAME} to task/issue-<its number>.`,
  });
}

function among(issues: readonly Issue[], { tranche, id }: { tranche: string; id: string }): FoundTask {
  const label = trancheLabel(tranche);
  const tasks = issues.flatMap((issue) => {
    const task = trancheTaskOf(issue);
    return task?.tranche.toLowerCase() === tranche.toLowerCase() ? [{ issue, id: task.id }] : [];
  });
  const named = tasks.filter((task) => task.id === id).map(({ issue }) => issue);
  // The list is newest first. A later Issue takes an id over only once the earlier ones are closed.
  const issue = named.findLast(({ state }) => state === "open") ?? named[0];
  if (issue !== undefined) return { issue };

  const hint = `Give the task's Issue the label ${label} and the title "[${tranche}] ${id} — <summary>", or ${RENAME} after a task that exists.`;
  if (issues.length === 0) return { missing: `No Issue has the label ${label}.`, hint };
  const ids = [...new Set(tasks.map((task) => task.id))].sort(
    new Intl.Collator("en", { numeric: true }).compare,
  );
  const found =
    ids.length === 0
      ? `None of its Issues is titled "[${tranche}] <id> — <summary>".`
      : `Its tasks are: ${shortList(ids, MOST_IDS_SHOWN)}.`;
  return { missing: `The tranche ${tranche} has no task ${id}. ${found}`, hint };
}
