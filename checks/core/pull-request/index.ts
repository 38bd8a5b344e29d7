import type { BuiltinCheck } from "../../kit/index.js";
import { closesN } from "./closes-n.js";
import { evidenceFresh } from "./evidence-fresh.js";
import { prBodyFrozen } from "./pr-body-frozen.js";
import { reviewGate } from "./review-gate.js";
import { surfaceScope } from "./surface-scope.js";
import { principalTestPlanWait, testPlanCheck } from "./test-plan.js";

/** The checks that need a pull request, in the order in which runs report them. */
export const pullRequestChecks: readonly BuiltinCheck[] = [
  closesN,
  surfaceScope,
  testPlanCheck,
  evidenceFresh,
  principalTestPlanWait,
  reviewGate,
  prBodyFrozen,
];
