import type { Pack } from "../../kit/index.js";
import { options } from "./options.js";

export const workSession: Pack = {
  name: "work-session",
  summary: "Ties every change to an Issue, and has it tested, committed in small pieces and pushed.",
  details: `Switch it on with \`packs: { work-session: true }\`, and run \`vinaya install\` for its hooks.`,
  checks: [],
  options,
};
