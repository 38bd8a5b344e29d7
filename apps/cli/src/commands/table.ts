// Every command. `flags/` has their flags; their code is loaded only when chosen.
import { Command } from "commander";
import { VERSION } from "../system/self.js";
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
import { HELP, overview } from "./help.js";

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

export function makeProgram(finish: Finish = () => {}): Command {
  const program = new Command("vinaya")
    .description("One policy for commits, pushes, pull requests and CI.")
    .version(VERSION, "-v, --version", "print the version")
    .helpOption("-h, --help", "show this help")
    .helpCommand(false)
    // Otherwise a title such as "-v is broken" would print the version.
    .enablePositionalOptions()
    .showSuggestionAfterError(false)
    .configureHelp(HELP)
    .configureOutput({ outputError: () => {} });
  for (const add of GROUPS) add(program, finish);
  for (const command of commandsBelow(program)) command.helpCommand(false);
  program.helpInformation = () => overview(program);
  return program;
}

/** Each before its own subcommands. */
export function commandsBelow(command: Command): Command[] {
  return command.commands.flatMap((sub) => [sub, ...commandsBelow(sub)]);
}
