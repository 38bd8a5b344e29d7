import { commitChecks } from "./core/commit/index.js";
import { issueChecks } from "./core/issue/index.js";
import { pullRequestChecks } from "./core/pull-request/index.js";
import { pushChecks } from "./core/push/index.js";
import type { BuiltinCheck, Pack } from "./kit/index.js";
import { hygiene } from "./packs/hygiene/index.js";
import { pullRequest } from "./packs/pull-request/index.js";

/** The checks that need no pack, in the order in which runs report them. */
export const coreChecks: readonly BuiltinCheck[] = [
  ...commitChecks,
  ...pushChecks,
  ...pullRequestChecks,
  ...issueChecks,
];

export const packs: readonly Pack[] = [hygiene, pullRequest];

/** Every check that ships with Vinaya. No two share a name. */
export const builtinChecks: readonly BuiltinCheck[] = [
  ...coreChecks,
  ...packs.flatMap(({ checks }) => checks),
];
