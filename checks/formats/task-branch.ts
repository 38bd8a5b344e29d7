export type Task = { kind: "issue"; issue: number } | { kind: "tranche"; tranche: string; id: string };

/** The task that a branch is named for: `task/issue-<n>` or `task/<tranche>/<id>`. */
export function taskOf(branch: string | undefined): Task | undefined {
  const [, issue, tranche, id] = /^task\/(?:issue-(\d+)|([^/]+)\/([^/]+))$/.exec(branch ?? "") ?? [];
  if (issue !== undefined) return { kind: "issue", issue: Number(issue) };
  return tranche === undefined || id === undefined ? undefined : { kind: "tranche", tranche, id };
}
