// The packs that take part in a run beyond their checks.
import { disciplineWork } from "../discipline/gate-work.js";
import { mayBeOpen } from "../session/places.js";
import type { PackWork } from "./pack-work.js";
import type { Prepared } from "./plan/prepare.js";
import type { GateRequest } from "./request.js";

/** Discipline's locks and grants are the operator's, so they hold whichever packs are on. */
export async function packWorkFor(request: GateRequest, planned: readonly Prepared[]): Promise<PackWork[]> {
  const work = [disciplineWork(request)];
  if (mayHaveSession(request, planned))
    work.push(...(await (await import("../session/gates/gate-work.js")).sessionWork(request, planned)));
  if (planned.some(({ policy }) => policy.packs.includes("memory")))
    work.push((await import("../memory/gate-work.js")).memoryWork);
  return work;
}

/** A commit or a push can be a session's although its own config lacks the pack. */
function mayHaveSession({ repo, env }: GateRequest, planned: readonly Prepared[]): boolean {
  if (env.VINAYA_HOST !== "hook") return false;
  return planned.some(({ policy }) => policy.packs.includes("work-session")) || mayBeOpen(repo);
}
