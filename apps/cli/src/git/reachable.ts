import type { Repo } from "./repo.js";

/**
 * What `commits` reach and `tips` do not, themselves included, newest first. A tip is a revision, or an option such as
 * `--branches`. One that this clone lacks is passed over, as is such a commit.
 */
export async function beyond(
  repo: Repo,
  commits: readonly string[],
  tips: readonly string[],
): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const isOption = (tip: string): boolean => tip.startsWith("--");
  const input = [...commits, ...tips.flatMap((tip) => (isOption(tip) ? [] : [`^${tip}`])), ""].join("\n");
  const args = [
    "rev-list",
    "--topo-order",
    "--ignore-missing",
    "--stdin",
    "--not",
    ...tips.filter(isOption),
    "--",
  ];
  return new Set((await repo.git.text(args, { input })).split("\n").filter(Boolean));
}

/** The tips of one remote's tracking refs, as `beyond` takes them. */
export function trackingRefs(remote: string): string {
  return `--remotes=${remote.replace(/[*?[\\]/g, "\\$&")}/*`;
}
