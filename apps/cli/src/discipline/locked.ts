import type { GateRequest } from "../gate/request.js";
import { type GateRun, refusalBy } from "../gate/results.js";
import { lockOf } from "./switches.js";

/** The refusal that takes the place of all checks while the repository is locked. */
export function lockedRun({ repo, stage, env }: GateRequest): GateRun | undefined {
  // The agent hook has a guard of its own for this.
  const binds = (stage === "commit-msg" || stage === "pre-push") && env.VINAYA_HOST !== "agent";
  const lock = binds ? lockOf(repo) : undefined;
  if (lock === undefined) return undefined;
  const finding = {
    code: "git-locked",
    message: `This repository is locked: ${lock.reason}`,
    hint: "Ask whoever locked it. They lift the lock with: vinaya discipline unlock",
  };
  return refusalBy("git-locked", [finding], repo.branch);
}
