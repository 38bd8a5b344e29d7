import { type Problem, shortList } from "../../../../checks/kit/index.js";
import { diffTrees } from "../git/diff.js";
import { indexTree } from "../git/index-tree.js";
import { INDEX_STAGES } from "../policy/stages.js";
import { stampOf } from "../system/files.js";
import type { Prepared } from "./plan/prepare.js";
import { type CheckResult, toWire } from "./results.js";

/** Git commits the index as the hook leaves it. If a check staged something, that is not what was judged. */
export async function restagedMeanwhile({
  request: { repo, stage },
  snapshot,
}: Prepared): Promise<CheckResult[]> {
  if (
    snapshot.kind !== "index" ||
    !INDEX_STAGES.includes(stage) ||
    stampOf(repo.indexFile) === snapshot.indexStamp
  )
    return [];
  const now = await indexTree(repo);
  const [changes = []] = now.ok ? await diffTrees(repo, [[snapshot.tree, now.value.tree]]) : [];
  if (changes.length === 0) return [];
  return refusal({
    code: "index-changed",
    message: `${shortList(changes.map(({ path }) => path))} was staged while the checks ran, so the commit is not what they judged.`,
    hint: "Look at git diff --cached, and commit again if all of it belongs. A check that stages files should be declared with fix: true.",
  });
}

/** `vinaya commit` sets this to its git folder, so that the hooks of that repository know of the review. */
export const REVIEWED_COMMIT = "VINAYA_REVIEWED_COMMIT";

/** What fixers made of a reviewed tree has not been reviewed. Their fixes stay staged. */
export function fixedAfterReview(first: Prepared, last: Prepared, results: CheckResult[]): CheckResult[] {
  const { repo, env, stage } = first.request;
  const reviewed = env[REVIEWED_COMMIT] === repo.gitDir && INDEX_STAGES.includes(stage);
  if (!reviewed || first.snapshot.tree === last.snapshot.tree) return [];
  const fixed = new Set(results.flatMap((result) => result.fixed ?? []));
  return refusal({
    code: "hook-modified",
    message: `Fixers changed ${shortList([...fixed])}, so the commit is not the one that was reviewed.`,
    hint: "Look over the fixes, which are staged. Then run: vinaya commit --accept-hook-changes --resume",
  });
}

function refusal(problem: Problem): CheckResult[] {
  const trouble = { outcome: "fail", reason: "errors:1" } as const;
  return [
    {
      name: "index",
      status: "fail",
      exitCode: null,
      errors: [toWire("index", problem)],
      durationMs: 0,
      refuses: true,
      trouble,
    },
  ];
}
