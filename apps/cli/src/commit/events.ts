import { basename } from "node:path";
import { loggableCodes } from "../events/log.js";
import type { WireFinding } from "../gate/results.js";
import type { CommitRequest, Known } from "./request.js";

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
