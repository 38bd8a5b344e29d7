import type { Finding } from "../../../../checks/kit/index.js";
import type { Session } from "./state.js";

/** What a session command did. One that could not be tried at all is a failed `Outcome`. */
export interface SessionResult {
  /** False when it was blocked, and the errors among the findings say by what. */
  done: boolean;
  /** As it is afterwards. A refused start may have opened none. */
  session?: Session;
  findings: Finding[];
}
