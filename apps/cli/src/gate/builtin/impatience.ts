import { type Failure, failure } from "../../../../../checks/kit/index.js";

/** Leaves room, within two seconds, for giving up. */
const PATIENCE_MS = 1800;

const gaveUpOn = new WeakSet<object>();

/**
 * Asks for a check that can do without the answer. Finding the token counts as waiting, and once the forge
 * has been too slow, later questions fail at once. The request itself goes on, for any check that needs it.
 */
export async function askBriefly(forge: object, ask: () => Promise<unknown>): Promise<unknown> {
  if (gaveUpOn.has(forge)) return tooSlow();
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise((resolve) => {
    timer = setTimeout(() => {
      gaveUpOn.add(forge);
      resolve(tooSlow());
    }, PATIENCE_MS);
  });
  return Promise.race([ask(), patience]).finally(() => clearTimeout(timer));
}

function tooSlow(): Failure {
  return failure(
    "forge-unreachable",
    `The forge gave no answer within ${PATIENCE_MS / 1000} s, and a hook waits no longer.`,
    "Check the connection. A run by hand waits longer: `vinaya check --all`.",
  );
}
