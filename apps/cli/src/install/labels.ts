import type { Problem } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";

type Label = Parameters<ForgeClient["ensureLabel"]>[0];

export const LABELS: readonly Label[] = [
  {
    name: "vinaya/waiver:docs",
    color: "fbca04",
    description: "A principal accepts this change without its docs",
  },
  { name: "vinaya/override:docs", color: "d93f0b", description: "Lets a push through without its docs" },
  {
    name: "vinaya/waiver:review",
    color: "fbca04",
    description: "A principal accepts this change without review",
  },
  {
    name: "vinaya/waiver:policy",
    color: "fbca04",
    description: "A principal accepts this weakening of the policy",
  },
];

/** Stops at the first failure, which the other labels would meet too. */
export async function createLabels(forge: ForgeClient): Promise<Problem | undefined> {
  for (const label of LABELS) {
    const made = await forge.ensureLabel(label);
    if (!made.ok) return made.problem;
  }
  return undefined;
}
