import type { Outcome } from "../../../../checks/kit/index.js";
import type { EndRequest } from "./lifecycle/types.js";
import type { SessionResult } from "./result.js";
import type { Scope } from "./scope.js";
import { noSession } from "./store.js";

/** Fails with `no-session` when none is open. */
export async function endSession(_scope: Scope, _request: EndRequest = {}): Promise<Outcome<SessionResult>> {
  return noSession();
}
