import type { Policy } from "../policy/types.js";
import { textsIn } from "../system/stored.js";

export interface CommitSettings {
  asks: boolean;
  allowSnapshot: boolean;
  requireEvidence: boolean;
  requiredCoAuthors: string[];
}

/** With the pack off, nothing is asked or required. */
export function commitSettings({ packOptions }: Policy): CommitSettings {
  const options = packOptions["commit-template"] ?? {};
  return {
    asks: options.approval === "ask",
    allowSnapshot: options.allowSnapshot === true,
    requireEvidence: options.requireEvidence === true,
    requiredCoAuthors: textsIn(options.requiredCoAuthors),
  };
}
