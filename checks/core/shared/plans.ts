import type { Option } from "../../kit/index.js";
import { within } from "./within.js";

interface TranchesOption extends Extract<Option, { type: "string" }> {
  default: string;
}

export const tranchesOption: TranchesOption = {
  key: "paths.tranches",
  type: "string",
  default: "aeg-root/tranches",
  description: "The folder of plan files, one Markdown file for each tranche (a named batch of tasks).",
};

/** Whether a path is Markdown right in the plans' folder, or in a folder below it. */
export function planDepth(folder: string, path: string): "direct" | "nested" | undefined {
  const inside = path.endsWith(".md") ? within(folder, path) : undefined;
  if (inside === undefined) return undefined;
  return inside.includes("/") ? "nested" : "direct";
}
