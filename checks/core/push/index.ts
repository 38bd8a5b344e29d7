import type { BuiltinCheck } from "../../kit/index.js";
import { branchTopology } from "./branch-topology.js";
import { deadBranchPush } from "./dead-branch-push.js";
import { docClaims } from "./doc-claims.js";
import { quotedCommand } from "./quoted-command.js";
import { workspaceEscape } from "./workspace-escape.js";

/** The checks that first run at push, in the order in which runs report them. */
export const pushChecks: readonly BuiltinCheck[] = [
  branchTopology,
  deadBranchPush,
  workspaceEscape,
  docClaims,
  quotedCommand,
];
