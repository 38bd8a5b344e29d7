// Neither GitHub nor every GitLab sorts by merge date. But a merge is an update, so in a list sorted by last
// update, nothing below an entry was merged later than that entry was updated.
import * as v from "valibot";
import type { PullRequest } from "../../../../checks/kit/index.js";
import { type Outcome, ok } from "../../../../checks/kit/outcome.js";
import type { Shape } from "./shape.js";

interface Updated {
  pull: PullRequest;
  updatedAt: string;
}

export function withUpdate(pullRequest: Shape<PullRequest>): Shape<Updated> {
  return v.pipe(
    v.unknown(),
    v.transform((sent): unknown => ({ pull: sent, updatedAt: Object(sent).updated_at })),
    v.object({ pull: pullRequest, updatedAt: v.string() }),
  );
}

const mergeTime = (pull: PullRequest): number => Date.parse(pull.endedAt ?? "") || 0;

/** `list` reads pages, last updated first, until `isEnough` says so. */
export async function newestMerged(
  limit: number,
  list: (isEnough: (listed: readonly Updated[]) => boolean) => Promise<Outcome<Updated[]>>,
): Promise<Outcome<PullRequest[]>> {
  // An update between two pages shifts the list, and repeats an entry.
  const newest = (listed: readonly Updated[]): PullRequest[] =>
    [...new Map(listed.map(({ pull }) => [pull.number, pull])).values()]
      .filter(({ state }) => state === "merged")
      .sort((a, b) => mergeTime(b) - mergeTime(a) || b.number - a.number)
      .slice(0, limit);
  const listed = await list((sofar) => {
    const last = newest(sofar)[limit - 1];
    return last !== undefined && Date.parse(sofar.at(-1)?.updatedAt ?? "") <= mergeTime(last);
  });
  return listed.ok ? ok(newest(listed.value)) : listed;
}
