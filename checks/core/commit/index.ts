import type { BuiltinCheck } from "../../kit/index.js";
import { briefShape } from "./brief-shape/index.js";
import { changesetCoverage } from "./changeset-coverage.js";
import { ciShardCoverage } from "./ci-shard-coverage.js";
import { docCoverage } from "./doc-coverage.js";
import { docCoveragePush } from "./doc-coverage-push.js";
import { execBits } from "./exec-bits.js";
import { mainBranchRefusal } from "./main-branch-refusal.js";
import { noDiskState } from "./no-disk-state.js";
import { prPremiseReassert } from "./pr-premise-reassert.js";
import { prReportDensity } from "./pr-report-density.js";
import { singlePlanPr } from "./single-plan-pr.js";

/** The checks that first run at commit, in the order in which runs report them. */
export const commitChecks: readonly BuiltinCheck[] = [
  briefShape,
  prReportDensity,
  docCoverage,
  docCoveragePush,
  prPremiseReassert,
  singlePlanPr,
  noDiskState,
  execBits,
  ciShardCoverage,
  changesetCoverage,
  mainBranchRefusal,
];
