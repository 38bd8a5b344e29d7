import type { GateRequest } from "../gate/request.js";
import { type GateRun, toWire } from "../gate/results.js";
import { digest } from "../system/digest.js";
import { lockOf } from "./switches.js";

/** The refusal that takes the place of all checks while the repository is locked. */
export function lockedRun({ repo, stage, env }: GateRequest): GateRun | undefined {
  // The agent hook has a guard of its own for this.
  const binds = (stage === "commit-msg" || stage === "pre-push") && env.VINAYA_HOST !== "agent";
  const lock = binds ? lockOf(repo) : undefined;
  if (lock === undefined) return undefined;
  const name = "git-locked";
  const finding = toWire(name, {
    code: "git-locked",
    message: `This repository is locked: ${lock.reason}`,
    hint: "Ask whoever locked it. They lift the lock with: vinaya discipline unlock",
  });
  const result: GateRun["results"][number] = {
    ...{ name, status: "fail", exitCode: 1, errors: [finding], durationMs: 0, refuses: true },
    trouble: { outcome: "fail", reason: "errors:1" },
    version: digest(name),
    fingerprint: digest(lock),
  };
  return { branch: repo.branch, results: [result], policyChanges: [], notes: [], durationMs: 0 };
}
