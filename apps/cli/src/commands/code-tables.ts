import type { CodeHelp } from "../../../../checks/kit/index.js";
import { agentGuards, builtinChecks } from "../../../../checks/registry.js";
import { JUDGE_GIT_CODES } from "../agent/guards/judge-git-codes.js";
import { AUDIT_CODES } from "../audit/codes.js";
import { COMMIT_CODES } from "../commit/codes.js";
import { EXPORT_CODES } from "../events/export/codes.js";
import { FORGE_CODES } from "../forge/codes.js";
import { RUNNER_CODES } from "../gate/codes.js";
import { INSTALL_CODES } from "../install/codes.js";
import { DOCTOR_CODES } from "../install/doctor/codes.js";
import { MEMORY_CODES } from "../memory/codes.js";
import { SESSION_CODES } from "../session/codes.js";
import { SHARD_CODES } from "../verdict/codes.js";
import { WRITE_CODES } from "../write/codes.js";
import { COMMAND_CODES } from "./codes.js";

/** Every code that has an explanation. `name` is that of the check or guard that reports it. */
export const CODE_TABLES: readonly { name?: string; codes: Readonly<Record<string, CodeHelp>> }[] = [
  ...builtinChecks,
  ...agentGuards,
  ...[
    RUNNER_CODES,
    JUDGE_GIT_CODES,
    MEMORY_CODES,
    SESSION_CODES,
    COMMIT_CODES,
    AUDIT_CODES,
    WRITE_CODES,
    FORGE_CODES,
    EXPORT_CODES,
    SHARD_CODES,
    INSTALL_CODES,
    DOCTOR_CODES,
    COMMAND_CODES,
  ].map((codes) => ({ codes })),
];

export function knownCodes(): string[] {
  return [...new Set(CODE_TABLES.flatMap(({ codes }) => Object.keys(codes)))];
}
