import { commitChecks } from "./core/commit/index.js";
import { issueChecks } from "./core/issue/index.js";
import { pullRequestChecks } from "./core/pull-request/index.js";
import { pushChecks } from "./core/push/index.js";
import type { AgentGuard, BuiltinCheck, Option, Pack } from "./kit/index.js";
import { agentGuard } from "./packs/agent-guard/index.js";
import { commitDiscipline } from "./packs/commit-discipline/index.js";
import { commitTemplate } from "./packs/commit-template/index.js";
import { conventionalCommit } from "./packs/conventional-commit/index.js";
import { hygiene } from "./packs/hygiene/index.js";
import { memory } from "./packs/memory/index.js";
import { pullRequest } from "./packs/pull-request/index.js";
import { workSession } from "./packs/work-session/index.js";

/** The checks that need no pack, in the order in which runs report them. */
export const coreChecks: readonly BuiltinCheck[] = [
  ...commitChecks,
  ...pushChecks,
  ...pullRequestChecks,
  ...issueChecks,
];

export const packs: readonly Pack[] = [
  hygiene,
  pullRequest,
  conventionalCommit,
  commitTemplate,
  commitDiscipline,
  agentGuard,
  workSession,
  memory,
];

/** Every check that ships with Vinaya. No two share a name, though two packs may share a check. */
export const builtinChecks: readonly BuiltinCheck[] = [
  ...new Set([...coreChecks, ...packs.flatMap(({ checks }) => checks)]),
];

export const agentGuards: readonly AgentGuard[] = [...new Set(packs.flatMap(({ guards = [] }) => guards))];

/** Every config key that a check, a guard or a pack defines. */
export const builtinOptions: readonly Option[] = [
  ...new Set(
    [...builtinChecks, ...agentGuards, ...packs].flatMap(({ options = {} }) => Object.values(options)),
  ),
];
