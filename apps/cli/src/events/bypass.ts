import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";
import { type EventBody, openEventLog } from "./log.js";

export interface Bypass {
  /** What was got round, such as `no-verify`, `wip-push` or `disabled`. */
  kind: string;
  /** How: `flag`, `trailer`, `env`, `comment`, `sentinel` or `label`. */
  mechanism: string;
  check?: string;
  /** The commits that it let through, where they exist yet. */
  shas?: readonly string[];
  actor?: string;
  /** The same for each sighting of one bypass. */
  fingerprint?: string;
}

/** An event's `kind` is its family, so the kind of bypass is its `reason`. */
export function bypassEvent({ kind, mechanism, check, shas = [], actor, fingerprint }: Bypass): EventBody {
  const details = { check, reason: kind, mechanism, shas, actor, input_fingerprint: fingerprint };
  return { kind: "gate", event: "bypass", ...details };
}

/** For a bypass that no gate run sees. Never throws; gives a warning for the user if it could not be kept. */
export async function logBypass(
  { repo, env, stage, logs }: { repo: Repo; env: Env; stage: string; logs: Policy["logs"] },
  bypass: Bypass,
): Promise<string | undefined> {
  const sha = await repo.objects.commitId("HEAD").catch(() => undefined);
  return openEventLog(repo, env, stage).append([bypassEvent(bypass)], { sha, branch: repo.branch }, logs);
}
