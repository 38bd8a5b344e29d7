import { briefShape } from "./core/commit/brief-shape/index.js";
import { prPremiseReassert } from "./core/commit/pr-premise-reassert.js";
import { prReportDensity } from "./core/commit/pr-report-density.js";
import type { BuiltinCheck } from "./kit/index.js";

/** The core checks, in the order in which runs report them. */
export const coreChecks: readonly BuiltinCheck[] = [briefShape, prReportDensity, prPremiseReassert];
