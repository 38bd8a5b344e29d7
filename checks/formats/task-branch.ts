import type { Issue } from "../kit/index.js";

export type Task = { kind: "issue"; issue: number } | { kind: "tranche"; tranche: string; id: string };

/** The task that a branch is named for: `task/issue-<n>` or `task/<tranche>/<id>`. */
export function taskOf(branch: string | undefined): Task | undefined {
  const [, issue, tranche, id] = /^task\/(?:issue-(\d+)|([^/]+)\/([^/]+))$/.exec(branch ?? "") ?? [];
  if (issue !== undefined) return { kind: "issue", issue: Number(issue) };
  return tranche === undefined || id === undefined ? undefined : { kind: "tranche", tranche, id };
}

const TRANCHE_LABEL = "vinaya/tranche:";

/** The label that puts an Issue in a tranche. */
export function trancheLabel(tranche: string): string {
  return `${TRANCHE_LABEL}${tranche}`;
}

/** The tranche that the first tranche label names. */
export function trancheOf(labels: readonly string[]): string | undefined {
  return tranchesOf(labels)[0];
}

/**
 * The task that an Issue is, when it is titled `[<tranche>] <id> — <summary>` and has that tranche's label.
 * The tranche is spelled as in the label.
 */
export function trancheTaskOf({
  title,
  labels,
}: Pick<Issue, "title" | "labels">): { tranche: string; id: string } | undefined {
  const [, slug, id] = /^\[([^\]\s/]+)\]\s+([^\s/—–]+)(?:\s*[—–]\s*|\s+-\s+)\S/.exec(title.trim()) ?? [];
  const tranche = tranchesOf(labels).find((name) => name.toLowerCase() === slug?.toLowerCase());
  return tranche === undefined || id === undefined ? undefined : { tranche, id };
}

function tranchesOf(labels: readonly string[]): string[] {
  return labels
    .filter((label) => label.toLowerCase().startsWith(TRANCHE_LABEL))
    .map((label) => label.slice(TRANCHE_LABEL.length).trim())
    .filter((tranche) => tranche !== "");
}
