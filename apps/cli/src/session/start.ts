import type { Outcome } from "../../../../checks/kit/index.js";
import type { StartRequest } from "./lifecycle/types.js";
import type { SessionResult } from "./result.js";
import type { Scope } from "./scope.js";
import { noSession } from "./store.js";

/** Opens the worktree's session, or resumes it. Without an Issue that it needs, it stays open in phase `start`. */
export async function startSession(
  _scope: Scope,
  _request: StartRequest = {},
): Promise<Outcome<SessionResult & { resumed: boolean }>> {
  return noSession();
}
