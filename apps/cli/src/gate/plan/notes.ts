// What a run tells the user about its setting, whatever its checks find.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { shortList } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Snapshot } from "../../git/snapshot.js";
import { hasSideWork, neededHooks, runsGate, STANDING_HOOKS } from "../../policy/hooks.js";
import type { Policy } from "../../policy/types.js";
import { readIfExists } from "../../system/files.js";
import type { GateRequest } from "../request.js";
import type { Subject } from "./subjects.js";

interface Found {
  policy: Policy;
  /** The policy without the local file. */
  shared?: Policy;
  /** The config on disk is not the candidate's. */
  diskDiffers: boolean;
  /** There is uncommitted work that the run leaves out. */
  unjudged: boolean;
}

export function notesOn(
  request: GateRequest,
  subject: Subject,
  snapshot: Snapshot,
  { policy, shared = policy, diskDiffers, unjudged }: Found,
): string[] {
  const { repo, env, stage } = request;
  const notes: string[] = [];
  if (diskDiffers) {
    const version = snapshot.kind === "index" ? "staged" : "committed";
    notes.push(`The config on disk differs from the ${version} one. This run used the ${version} one.`);
  }
  if (policy.localNote !== undefined) notes.push(policy.localNote);
  if (stage === "manual" && request.select.kind === "all") {
    for (const { code, message, hint } of policy.warnings ?? []) notes.push(`${code}: ${message} ${hint}`);
  }
  if (subject.push && env.BASE_SHA && snapshot.base?.id === snapshot.head?.id) {
    notes.push(
      "BASE_SHA already holds what is pushed, so no change was judged. Unset it if that is not meant.",
    );
  }
  if (unjudged) notes.push("Uncommitted changes were not judged. Add --staged or --worktree to judge them.");
  if (stage !== "ci" && !request.replay) notes.push(...onMissingHooks(repo, shared));
  return notes;
}

function onMissingHooks(repo: Repo, policy: Policy): string[] {
  const extra = neededHooks(policy).filter((hook) => !STANDING_HOOKS.includes(hook));
  const armed = (hook: string): boolean =>
    repo.config.has("core.hookspath") || existsSync(join(repo.commonDir, "hooks", hook));
  const written = (hook: string): boolean => {
    const path = join(repo.root, ".vinaya/hooks", hook);
    // A script that was written for a pack's work alone does not run checks.
    const mayLackGate = hasSideWork(policy, hook) && runsGate(policy, hook);
    return mayLackGate ? readIfExists(path)?.includes(`--stage ${hook}`) === true : existsSync(path);
  };
  const missing = extra.filter((hook) => !written(hook) || !armed(hook));
  if (missing.length === 0) return [];
  const which = `${shortList(missing)}, which ${missing.length === 1 ? "is" : "are"} not installed`;
  // A fresh clone has the scripts, and only lacks the hooks that start them.
  return [
    `The policy has checks for ${which}. Run: vinaya ${missing.every(written) ? "install" : "upgrade"}`,
  ];
}
