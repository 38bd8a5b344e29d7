import type { Finding } from "../../../../checks/kit/index.js";
import { confirmTrusted } from "./issues/confirm.js";
import { asWarnings } from "./result.js";
import type { Scope } from "./scope.js";
import { sendQueue } from "./send.js";
import { readLatest } from "./store.js";

/** Does what had to wait for the forge. A failure is remembered for the run, so a dead forge is asked once. */
export async function catchUp(scope: Scope): Promise<Finding[]> {
  const latest = readLatest(scope.repo);
  const findings: Finding[] = [];
  if (latest.ok && latest.value) await confirmTrusted(scope, latest.value.issues, findings);
  return [...findings, ...asWarnings(await sendQueue(scope))];
}
