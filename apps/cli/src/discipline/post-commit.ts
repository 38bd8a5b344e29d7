import { logBypass } from "../events/bypass.js";
import type { Repo } from "../git/repo.js";
import { expectsReceipts } from "../policy/hooks.js";
import { loadPolicy } from "../policy/load.js";
import type { Env } from "../system/env.js";
import { uncheckedCommit } from "./receipt.js";

/** Logs a commit that was made past the hooks. Gives a warning for the user if that failed. */
export async function afterCommit(repo: Repo, env: Env): Promise<string | undefined> {
  const commit = await uncheckedCommit(repo, env);
  if (commit === undefined) return undefined;
  const loaded = await loadPolicy(repo.root, { env });
  // The script may have outlived its pack, and then nothing leaves receipts.
  if (loaded.ok && !expectsReceipts(loaded.policy)) return undefined;
  const logs = loaded.ok ? loaded.policy.logs : {};
  const bypass = { kind: "no-verify", mechanism: "flag", shas: [commit.id] };
  return logBypass({ repo, env, stage: "post-commit", logs }, bypass);
}
