import { verifyPushed } from "../gates/verify.js";
import type { HookAnswer, HookCall } from "./types.js";

export async function verify({ scope, signal }: HookCall): Promise<HookAnswer> {
  const found = await verifyPushed(scope, signal);
  return found.ok ? { findings: found.value } : { failed: found.problem };
}
