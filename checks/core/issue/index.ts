import type { BuiltinCheck } from "../../kit/index.js";

/** The checks that judge a task Issue, in the order in which runs report them. */
export const issueChecks: readonly BuiltinCheck[] = [];
