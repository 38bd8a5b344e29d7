import { briefShape } from "./core/commit/brief-shape/index.js";
import { changesetCoverage } from "./core/commit/changeset-coverage.js";
import { ciShardCoverage } from "./core/commit/ci-shard-coverage.js";
import { docCoverage } from "./core/commit/doc-coverage.js";
import { docCoveragePush } from "./core/commit/doc-coverage-push.js";
import { execBits } from "./core/commit/exec-bits.js";
import { mainBranchRefusal } from "./core/commit/main-branch-refusal.js";
import { noDiskState } from "./core/commit/no-disk-state.js";
import { prPremiseReassert } from "./core/commit/pr-premise-reassert.js";
import { prReportDensity } from "./core/commit/pr-report-density.js";
import { singlePlanPr } from "./core/commit/single-plan-pr.js";
import type { BuiltinCheck } from "./kit/index.js";

/** The core checks, in the order in which runs report them. */
export const coreChecks: readonly BuiltinCheck[] = [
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
