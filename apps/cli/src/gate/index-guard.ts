import { shortList } from "../../../../checks/kit/index.js";
import { diffTrees } from "../git/diff.js";
import { indexTree } from "../git/index-tree.js";
import { INDEX_STAGES } from "../policy/stages.js";
import { stampOf } from "../system/files.js";
import type { Prepared } from "./prepare.js";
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
  const finding = toWire("index", {
    code: "index-changed",
    message: `${shortList(changes.map(({ path }) => path))} was staged while the checks ran, so the commit is not what they judged.`,
    hint: "Look at git diff --cached, and commit again if all of it belongs. A check that stages files should be declared with fix: true.",
  });
  const trouble = { outcome: "fail", reason: "errors:1" } as const;
  return [
    {
      name: "index",
      status: "fail",
      exitCode: null,
      errors: [finding],
      durationMs: 0,
      refuses: true,
      trouble,
    },
  ];
}
