import { basename } from "node:path";
import { loggableCodes, openEventLog } from "../events/log.js";
import type { WireFinding } from "../gate/results.js";
import type { Repo } from "../git/repo.js";
import { loadPolicy } from "../policy/load.js";
import type { CommitRequest, Known } from "./request.js";

/** Gives a warning for the user if the event could not be kept. */
export async function logCommitEvent(
  repo: Repo,
  event: string,
  fields: object = {},
): Promise<string | undefined> {
  const [loaded, sha] = await Promise.all([loadPolicy(repo.root), repo.objects.commitId("HEAD")]);
  const log = openEventLog(repo, process.env, "commit");
  const logs = loaded.ok ? loaded.policy.logs : {};
  return log.append([{ kind: "commit", event, ...fields }], { sha, branch: repo.branch }, logs);
}

export function endingFields(
  request: CommitRequest,
  { reviewId, paths, consent, excused = [] }: Known,
  { commit, findings }: { commit?: string; findings: readonly WireFinding[] },
): object {
  const runs = excused.map(({ argv, tree, result, exitCode }) => ({
    program: basename(argv[0] ?? ""),
    tree,
    result,
    exit_code: exitCode,
  }));
  return {
    review_id: reviewId,
    commit,
    files: paths?.length,
    resumed: request.resume,
    consent,
    snapshot: request.snapshot || runs.length > 0,
    payload: { codes: loggableCodes(findings), excused: runs },
  };
}
