import { uncheckedCommit } from "../discipline/receipt.js";
import { logBypass } from "../events/bypass.js";
import { REVIEWED_COMMIT } from "../gate/index-guard.js";
import { openRepo, type Repo } from "../git/repo.js";
import { compiledPolicyFile } from "../policy/compiled.js";
import { expectsReceipts } from "../policy/hooks.js";
import { loadPolicy } from "../policy/load.js";
import { mayBeOpen } from "../session/places.js";
import type { Env } from "../system/env.js";

/** Logs a commit that was made past the hooks, and hands any commit to the session. Gives what to tell the user. */
export async function afterCommit(
  repo: Repo,
  env: Env,
  hook: "post-commit" | "post-merge",
): Promise<string[]> {
  const merged = hook === "post-merge";
  const unchecked = await uncheckedCommit(repo, env, merged);
  const mayHaveSession = mayBeOpen(repo);
  if (unchecked === undefined && !mayHaveSession) return [];
  const loaded = await loadPolicy(repo.root, { env, keepAt: compiledPolicyFile(repo) });
  const policy = loaded.ok ? loaded.policy : undefined;
  // The script may have outlived its pack, and then nothing leaves receipts.
  if (policy && !expectsReceipts(policy)) return [];

  const bypass = unchecked && { kind: "no-verify", mechanism: "flag", shas: [unchecked.id] };
  const warning = bypass && (await logBypass({ repo, env, stage: hook, logs: policy?.logs ?? {} }, bypass));
  const said = warning === undefined ? [] : [warning];
  if (!mayHaveSession || !policy?.packs.includes("work-session")) return said;
  const sha = unchecked?.id ?? (await repo.objects.commitId("HEAD"));
  const commit =
    sha === undefined
      ? undefined
      : { sha, unchecked: unchecked !== undefined, command: merged ? "git merge" : undefined };
  const { afterSessionCommit } = await import("../session/gates/after-commit.js");
  const proof = sha && env[REVIEWED_COMMIT] === repo.gitDir ? { sha, passed: false } : undefined;
  return [...said, ...(await afterSessionCommit({ repo, env, policy }, { commit, proof }))];
}

/** Runs the session's `commit` hooks, which post-commit leaves to `vinaya commit` so that nothing unproven is pushed. */
export async function afterProof(before: Repo, env: Env): Promise<string[]> {
  if (!mayBeOpen(before)) return [];
  const loaded = await loadPolicy(before.root, { env });
  if (!loaded.ok || !loaded.policy.packs.includes("work-session")) return [];
  // The commit has moved refs, and may have made the branch.
  const opened = await openRepo(before.root, env);
  if (!opened.ok) return [opened.problem.message];
  const repo = opened.value;
  const sha = await repo.objects.commitId("HEAD");
  const proof = sha === undefined ? undefined : { sha, passed: true };
  const { afterSessionCommit } = await import("../session/gates/after-commit.js");
  return afterSessionCommit({ repo, env, policy: loaded.policy }, { proof }).finally(() =>
    repo.objects.close(),
  );
}
