import type { BuiltinCheck } from "../../kit/index.js";

/** The checks that first run at push, in the order in which runs report them. */
export const pushChecks: readonly BuiltinCheck[] = [];
