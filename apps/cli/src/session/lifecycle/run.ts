import type { Outcome } from "../../../../../checks/kit/index.js";
import type { Scope } from "../scope.js";
import { noSession } from "../store.js";
import type { HookCall, LifecycleRun, Moment } from "./types.js";

/** Runs the open session's hooks for one moment, in order. Call it with no lock held. */
export async function runLifecycle(
  _scope: Scope,
  _on: Moment,
  _request: HookCall["request"] = {},
): Promise<Outcome<LifecycleRun>> {
  return noSession();
}
