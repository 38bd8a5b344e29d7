import { globFault } from "../../kit/glob.js";
import type { Option } from "../../kit/index.js";

export const protectedBranchesOption: Extract<Option, { type: "strings" }> = {
  key: "protectedBranches",
  type: "strings",
  description: "Names or globs of the branches that change only by pull request. Unset: the default branch.",
  fault: globFault,
};

export const releaseBranchOption: Extract<Option, { type: "string" }> & { default: string } = {
  key: "releaseBranch",
  type: "string",
  default: "changeset-release/main",
  description: "The branch on which Changesets prepares a release. It needs no changeset.",
};

/** A name for a new branch, which a hint can offer. */
export function freshName(commit: string | undefined): string {
  return commit === undefined ? "work" : `work-${commit.slice(0, 7)}`;
}
