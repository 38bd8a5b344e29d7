import type { Problem } from "../../../../checks/kit/index.js";
import { knownProblem } from "../git/run.js";
import { errorText } from "../system/files.js";

/** What to tell the user about anything that was thrown. */
export function problemOf(error: unknown): Problem {
  if (process.env.VINAYA_DEBUG) console.error(error);
  const hint = "This is a fault in Vinaya. Run it again with VINAYA_DEBUG=1 to get the details for a report.";
  return knownProblem(error) ?? { code: "internal-error", message: errorText(error), hint };
}
