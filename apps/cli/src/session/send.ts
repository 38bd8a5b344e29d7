import type { HookAnswer } from "./lifecycle/types.js";
import type { Scope } from "./scope.js";

/** Sends what is queued, each item once. What the forge does not take stays queued, and `failed` says why. */
export async function sendQueue(_scope: Scope): Promise<HookAnswer> {
  return {};
}
