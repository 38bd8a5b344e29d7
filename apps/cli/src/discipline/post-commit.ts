import { existsSync } from "node:fs";
import { logBypass } from "../events/bypass.js";
import type { Repo } from "../git/repo.js";
import { compiledPolicyFile } from "../policy/compiled.js";
import { expectsReceipts } from "../policy/hooks.js";
import { loadPolicy } from "../policy/load.js";
import { stateFile } from "../session/places.js";
import type { Env } from "../system/env.js";
import { uncheckedCommit } from "./receipt.js";

/** Logs a commit that was made past the hooks, and hands any commit to the session. Gives what to tell the user. */
export async function afterCommit(
  repo: Repo,
  env: Env,
  hook: "post-commit" | "post-merge",
): Promise<string[]> {
  const unchecked = hook === "post-commit" ? await uncheckedCommit(repo, env) : undefined;
  const mayHaveSession = existsSync(stateFile(repo));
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
  const commit = sha === undefined ? undefined : { sha, unchecked: unchecked !== undefined };
  const { afterSessionCommit } = await import("../session/gates/after-commit.js");
  return [...said, ...(await afterSessionCommit({ repo, env, policy }, commit))];
}
