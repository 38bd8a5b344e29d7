import type { BuiltinCheck } from "./kit/index.js";

/** The core checks, in the order in which runs report them. */
export const coreChecks: readonly BuiltinCheck[] = [];
