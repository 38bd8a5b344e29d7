import type { Repo } from "../git/repo.js";
import { loadPolicy } from "../policy/load.js";
import type { Env } from "../system/env.js";
import { openEventLog } from "./log.js";

/** Logs what a command did outside a run, at the stage of that name. Gives a warning for the user if it could not be kept. */
export async function logAction(
  repo: Repo,
  env: Env,
  kind: "commit" | "discipline",
  event: string,
  fields: object = {},
): Promise<string | undefined> {
  const [loaded, sha] = await Promise.all([loadPolicy(repo.root, { env }), repo.objects.commitId("HEAD")]);
  const events = [{ kind, event, ...fields }];
  const logs = loaded.ok ? loaded.policy.logs : {};
  return openEventLog(repo, env, kind).append(events, { sha, branch: repo.branch }, logs);
}
