import { disciplineWork } from "../discipline/gate-work.js";
import type { Bypass } from "../events/bypass.js";
import { mayBeOpen } from "../session/places.js";
import type { Executed } from "./execute.js";
import type { Prepared } from "./plan/prepare.js";
import type { GateRequest } from "./request.js";
import type { GateRun } from "./results.js";

/** A run's results on their way to the log, with the bypasses to log beside them. */
export interface Judged extends Executed {
  escapes: Bypass[];
}

/** What a pack does around the checks of one request. */
export interface PackWork {
  /** May give a refusal, which takes the place of all checks. */
  before(): Promise<GateRun | undefined>;
  /** Follows the checks of each run, and may change what they found. */
  after(judged: Judged): Promise<Judged>;
  /** Every run has passed. Each is given as its fixers left it. */
  passed(runs: readonly Prepared[]): Promise<void>;
}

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
