import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readCommit } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { openTree } from "../git/tree.js";
import { loadTreePolicy } from "../policy/load.js";
import type { Env } from "../system/env.js";
import { readIfExists } from "../system/files.js";
import type { AuditContext } from "./types.js";

type Setting = "off" | "on" | "no-config" | "not-in-clone";

/**
 * Whether `audits.directPush: false` excuses the commit. A push must not switch off its own detection, so
 * what came before must have had the setting too, or no config at all.
 */
export async function trunkSetting({
  repo,
  env,
  policy,
  commit,
}: AuditContext): Promise<Outcome<"on" | "off" | "too-new">> {
  const own = await settingAt(repo, commit);
  if (own === "not-in-clone" && !policy.audits.directPush) return lacking(commit);
  if (own !== "off") return ok("on");
  const parent = (await readCommit(repo, commit))?.parents[0];
  const earlier = [parent, tipBeforePush(env, commit)].filter((id) => id !== undefined);
  const settings = await Promise.all(earlier.map((id) => settingAt(repo, id)));
  if (settings.includes("on")) return ok("too-new");
  const absent = earlier[settings.indexOf("not-in-clone")];
  return absent === undefined ? ok("off") : lacking(absent);
}

async function settingAt(repo: Repo, id: string): Promise<Setting> {
  const commit = await readCommit(repo, id);
  if (commit === undefined) return "not-in-clone";
  const loaded = await loadTreePolicy(repo.root, openTree(repo, commit.tree));
  if (!loaded.ok) return "on";
  if (loaded.policy.file === undefined) return "no-config";
  return loaded.policy.audits.directPush ? "on" : "off";
}

function lacking(id: string): Outcome<never> {
  return failure(
    "audit-history-missing",
    `This clone lacks the commit ${id}, whose config says whether audits.directPush: false holds.`,
    `Fetch it, and audit again: git fetch origin ${id}`,
  );
}

/** In a push of several commits the first parent is the pusher's work too. CI knows where the branch stood. */
function tipBeforePush(env: Env, commit: string): string | undefined {
  const { before, after } = pushEvent(env) ?? { before: env.CI_COMMIT_BEFORE_SHA, after: env.CI_COMMIT_SHA };
  // All zeros stand for a new branch.
  return after === commit && typeof before === "string" && /^(?!0+$)[\da-f]{40,64}$/.test(before)
    ? before
    : undefined;
}

function pushEvent({
  GITHUB_EVENT_NAME,
  GITHUB_EVENT_PATH,
}: Env): { before?: unknown; after?: unknown } | undefined {
  if (GITHUB_EVENT_NAME !== "push" || !GITHUB_EVENT_PATH) return undefined;
  try {
    return JSON.parse(readIfExists(GITHUB_EVENT_PATH)?.toString() ?? "null");
  } catch {
    return undefined;
  }
}
