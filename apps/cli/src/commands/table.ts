// Every command, in the order of the help. `flags/` has their flags; their code is loaded only when chosen.
import type { Command } from "commander";
import { addAgent } from "./flags/agent.js";
import { addAudit } from "./flags/audit.js";
import { addCache } from "./flags/cache.js";
import { addCheck } from "./flags/check.js";
import { addCommit } from "./flags/commit.js";
import { addDiscipline } from "./flags/discipline.js";
import { addCompletion, addExplain } from "./flags/help.js";
import { addIssue } from "./flags/issue.js";
import { addLifecycle } from "./flags/lifecycle.js";
import { addLog } from "./flags/log.js";
import { addMcp } from "./flags/mcp.js";
import { addMemory } from "./flags/memory.js";
import { addPr } from "./flags/pr.js";
import { addReplay } from "./flags/replay.js";
import { addReport } from "./flags/report.js";
import { addSession } from "./flags/session.js";
import { addTest } from "./flags/test.js";
import type { Finish } from "./flags/values.js";

const GROUPS = [
  addLifecycle,
  addCheck,
  addCommit,
  addTest,
  addPr,
  addIssue,
  addSession,
  addMemory,
  addLog,
  addReport,
  addReplay,
  addAudit,
  addAgent,
  addMcp,
  addDiscipline,
  addExplain,
  addCache,
  addCompletion,
];

export function addCommands(program: Command, finish: Finish): void {
  for (const add of GROUPS) add(program, finish);
}
