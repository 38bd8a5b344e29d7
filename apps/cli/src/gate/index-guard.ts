// What can go wrong with the commit itself while its checks run.
import { shortList } from "../../../../checks/kit/index.js";
import { diffTrees } from "../git/diff.js";
import { indexTree } from "../git/index-tree.js";
import { INDEX_STAGES } from "../policy/stages.js";
import { stampOf } from "../system/files.js";
import type { Prepared } from "./plan/prepare.js";
import { type CheckResult, ownResult, toWire } from "./results.js";

/** `vinaya commit` sets this to its git folder, so that the hooks of that repository know of the review. */
export const REVIEWED_COMMIT = "VINAYA_REVIEWED_COMMIT";

/** The results, and a refusal for each way in which the commit is no longer the one that was asked for. */
export async function guardIndex(
  first: Prepared,
  last: Prepared,
  results: CheckResult[],
): Promise<CheckResult[]> {
  return [
    ...(leavesNothing(first, last) ? refuseEmptyCommit(results) : results),
    ...(await restagedMeanwhile(last)),
    ...fixedAfterReview(first, last, results),
  ];
}

/** Git commits the index as the hook leaves it. If a check staged something, that is not what was judged. */
async function restagedMeanwhile({ request: { repo, stage }, snapshot }: Prepared): Promise<CheckResult[]> {
  if (
    snapshot.kind !== "index" ||
    !INDEX_STAGES.includes(stage) ||
    stampOf(repo.indexFile) === snapshot.indexStamp
  )
    return [];
  const now = await indexTree(repo);
  const [changes = []] = now.ok ? await diffTrees(repo, [[snapshot.tree, now.value.tree]]) : [];
  if (changes.length === 0) return [];
  return [
    ownResult("index", [
      {
        code: "index-changed",
        message: `${shortList(changes.map(({ path }) => path))} was staged while the checks ran, so the commit is not what they judged.`,
        hint: "Look at git diff --cached, and commit again if all of it belongs. A check that stages files should be declared with fix: true.",
      },
    ]),
  ];
}

/** What fixers made of a reviewed tree has not been reviewed. Their fixes stay staged. */
function fixedAfterReview(first: Prepared, last: Prepared, results: CheckResult[]): CheckResult[] {
  const { repo, env, stage } = first.request;
  const reviewed = env[REVIEWED_COMMIT] === repo.gitDir && INDEX_STAGES.includes(stage);
  if (!reviewed || first.snapshot.tree === last.snapshot.tree) return [];
  const fixed = new Set(results.flatMap((result) => result.fixed ?? []));
  return [
    ownResult("index", [
      {
        code: "hook-modified",
        message: `Fixers changed ${shortList([...fixed])}, so the commit is not the one that was reviewed.`,
        hint: "Look over the fixes, which are staged. Then run: vinaya commit --accept-hook-changes --resume",
      },
    ]),
  ];
}

/** Git looks for an empty commit before the hook and not after it. A merge may well change no file. */
function leavesNothing(first: Prepared, { request, snapshot }: Prepared): boolean {
  const undone = snapshot.tree !== first.snapshot.tree && snapshot.staged?.length === 0;
  return undone && request.stage === "pre-commit" && !snapshot.merging;
}

function refuseEmptyCommit(results: CheckResult[]): CheckResult[] {
  const last = results.findLast(({ fixed }) => fixed);
  return results.map((result) => {
    if (result !== last) return result;
    const finding = toWire(result.name, {
      code: "nothing-to-commit",
      message: "Fixing undid all of the staged changes, so there is nothing to commit.",
      hint: "Stage a change that the fixers keep. If you meant to amend or to allow an empty commit, just repeat the command.",
    });
    const errors = [...result.errors, finding];
    return {
      ...result,
      status: "fail",
      errors,
      refuses: true,
      trouble: { outcome: "fail", reason: `errors:${errors.length}` },
    };
  });
}
