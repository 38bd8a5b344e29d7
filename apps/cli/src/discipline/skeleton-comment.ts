import { readFileSync } from "node:fs";
import { touchedPaths } from "../../../../checks/kit/index.js";
import { skeletonLines } from "../../../../checks/packs/commit-discipline/skeleton.js";
import { diffTrees } from "../git/diff.js";
import { commitInProgress, withComments } from "../git/message.js";
import type { Repo } from "../git/repo.js";
import { freeze } from "../git/snapshot.js";
import { openTree } from "../git/tree.js";
import { compiledPolicyFile } from "../policy/compiled.js";
import { loadCandidatePolicy } from "../policy/load.js";
import type { Env } from "../system/env.js";
import { replaceFile } from "../system/replace-file.js";

/** Puts the outline of a message for the staged change into git's text for the editor. */
export async function offerSkeleton(repo: Repo, env: Env, file: string): Promise<void> {
  const frozen = await freeze(repo, { kind: "index" });
  if (!frozen.ok) return;
  const { tree, head } = frozen.value;
  const [{ loaded }, [changes = []]] = await Promise.all([
    loadCandidatePolicy(repo.root, openTree(repo, tree), { env, keepAt: compiledPolicyFile(repo) }),
    diffTrees(repo, [[head?.tree ?? repo.emptyTree, tree]]),
  ]);
  // A refused config is for commit-msg to report.
  if (!loaded.ok || !loaded.policy.checks.some(({ name }) => name === "commit-body")) return;
  const lines = skeletonLines(
    { paths: touchedPaths(changes) },
    loaded.policy.packOptions["commit-discipline"],
  );
  const written = readFileSync(file);
  const text = withComments(repo, written, lines, commitInProgress(repo, env));
  if (text !== undefined) replaceFile(file, text);
}
