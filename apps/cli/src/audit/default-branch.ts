import { mergeBase } from "../git/history.js";
import type { AuditContext } from "./types.js";

/** The default branch's name, if this clone shows that the commit is not on it. */
export async function defaultBranchWithout({
  repo,
  forge,
  commit,
}: AuditContext): Promise<string | undefined> {
  const asked = await forge.defaultBranch();
  const name = asked.ok ? asked.value : repo.defaultBranch;
  if (name === undefined || (await repo.objects.commitId(commit)) === undefined) return undefined;
  const tips = ["heads", "remotes/origin", "remotes/upstream"].flatMap(
    (place) => repo.refs.get(`refs/${place}/${name}`) ?? [],
  );
  return tips.length === 0 || (await mergeBase(repo, commit, tips)) === commit ? undefined : name;
}
