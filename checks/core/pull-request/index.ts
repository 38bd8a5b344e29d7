import type { BuiltinCheck } from "../../kit/index.js";

/** The checks that need a pull request, in the order in which runs report them. */
export const pullRequestChecks: readonly BuiltinCheck[] = [];
