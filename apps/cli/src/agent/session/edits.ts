import { dirname, sep } from "node:path";
import { type Finding, ok } from "../../../../../checks/kit/index.js";
import { isContextFile } from "../../../../../checks/packs/work-session/options.js";
import { missingIssue } from "../../../../../checks/packs/work-session/session-issue.js";
import { settingsOf } from "../../policy/sessions.js";
import { readSession } from "../../session/store.js";
import { recordViolation } from "../../session/violations.js";
import { below, physical, rootAround } from "../files/physical.js";
import type { Ruling, Scene, Workplace } from "../types.js";

const CHECK = "session-issue";

/** Each file answers to the worktree that holds it, which need not be the one that the agent is in. */
export async function editWithoutIssue(scene: Scene, paths: readonly string[]): Promise<Ruling[]> {
  for (const path of paths.map((one) => physical(one))) {
    const root = rootAround(dirname(path));
    if (root === undefined) continue;
    const place = root === scene.here.repo.root ? ok(scene.here) : await scene.at(root);
    if (!place.ok || place.value === undefined || !isGuarded(place.value, path)) continue;
    const refusal = await refusalIn(place.value, scene);
    if (refusal !== undefined) return [{ ...refusal, check: CHECK, answer: "deny", folder: root }];
  }
  return [];
}

function isGuarded({ repo, policy }: Workplace, path: string): boolean {
  const settings = settingsOf(policy);
  if (!settings["issues.required"] || !policy.checks.some(({ name }) => name === CHECK)) return false;
  const inside = below(repo.root, path)?.replaceAll(sep, "/");
  return (
    inside !== undefined && !inside.startsWith(".git/") && !isContextFile(inside, settings["context.dir"])
  );
}

async function refusalIn(place: Workplace, { env, here }: Scene): Promise<Finding | undefined> {
  const found = readSession(place.repo);
  if (!found.ok) return found.problem;
  const [finding] = missingIssue(found.value);
  if (finding === undefined) return undefined;
  await recordViolation({ ...place, env }, finding);
  if (place.repo.root === here.repo.root) return finding;
  return {
    ...finding,
    hint: `The file belongs to ${place.repo.root}, so change to that folder. ${finding.hint}`,
  };
}
