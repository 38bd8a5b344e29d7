import type { Problem } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";

export interface AuditContext {
  repo: Repo;
  forge: ForgeClient;
  env: Env;
  /** The defaults, when the config is refused. */
  policy: Policy;
  /** The id of `HEAD`, or of `--sha` for an audit that takes it. The clone may lack the latter. */
  commit: string;
  dryRun: boolean;
  /** For the audits of history: `--branch`, `--since` in seconds since 1970, and `--exclude-trivial`. */
  branch?: string;
  since?: number;
  excludeTrivial?: boolean;
  /** The pause between two questions about something that the forge may not know yet. */
  pollMs: number;
  /** Tells the user what is being waited for. */
  announce(text: string): void;
}

/** What an audit has to say besides its findings. */
export interface Remarks {
  /** What it wrote to the forge, or why it did not. */
  notes: string[];
  /** What it could not find out, or could not write. */
  problems: Problem[];
}

export interface AuditResult extends Remarks {
  /** For `--json`. An audit that did not run has none. */
  data?: object;
  summary: string;
  /** One line for each finding. */
  findings: string[];
  exitCode: number;
}

export type Auditor = (context: AuditContext) => Promise<AuditResult>;

export function notRun(why: string, problems: Problem[] = [], exitCode = 0): AuditResult {
  return { summary: `not run: ${why}`, findings: [], notes: [], problems, exitCode };
}
