import type { Option } from "../../kit/index.js";

export const objectivesSinceIssue: Extract<Option, { type: "integer" }> = {
  key: "gateCutovers.objectivesSinceIssue",
  type: "integer",
  description:
    "The first Issue that is held to the Objectives rules, and its brief too. Unset, every one is.",
};

/** Whether an Issue or a pull request is older than a rule. One with no number yet never is. */
export function predates(number: number | undefined, cutover: number | undefined): boolean {
  return number !== undefined && cutover !== undefined && number < cutover;
}
