import type { Pack } from "../../kit/index.js";
import { memoryMerged } from "./merged.js";
import { options } from "./options.js";
import { memoryTrailers } from "./trailers.js";

export const memory: Pack = {
  name: "memory",
  summary: "Keeps the reasons behind changes in git, and private text out of it.",
  details: `Switch it on with \`packs: { memory: true }\`, and run \`vinaya install\` for its hooks.`,
  options,
  checks: [memoryTrailers, memoryMerged],
};
