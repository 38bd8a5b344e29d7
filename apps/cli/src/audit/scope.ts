// Which part of the past the audits of history look at.
import { failure, type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../git/base.js";
import type { Repo } from "../git/repo.js";
import type { AuditContext } from "./types.js";

/** The newest commit to look at, and the arguments for `git log` that say how far back. */
export async function historyOf({
  repo,
  commit,
  branch,
  since,
}: AuditContext): Promise<Outcome<{ tip: string; limits: string[] }>> {
  const tip =
    branch === undefined
      ? commit
      : (repo.refs.get(`refs/heads/${branch}`) ?? (await repo.objects.commitId(branch)));
  if (tip !== undefined) return ok({ tip, limits: since === undefined ? [] : [`--max-age=${since}`] });
  return failure(
    "usage",
    `--branch "${branch}" names nothing in this clone.`,
    "List the branches with: git branch --all",
  );
}

export function cutShort({ shallow }: Repo): Problem[] {
  const message =
    "This clone is shallow, so older commits went unseen, and its oldest seem to add every file.";
  return shallow ? [{ code: "audit-history-missing", message, hint: FETCH_HISTORY }] : [];
}
