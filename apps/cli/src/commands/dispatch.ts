import { type Command, CommanderError } from "commander";
import type { Problem } from "../../../../checks/kit/index.js";
import { printProblem, wantsJson } from "../output/print.js";
import { commandsBelow, makeProgram } from "./table.js";
import { usageProblem } from "./usage.js";

/** Runs the command that the arguments name, and gives its exit code. */
export async function dispatch(args: string[]): Promise<number> {
  const ended = await runCommand(args);
  return typeof ended === "number" ? ended : printProblem(ended, { json: wantsJson(args) });
}

/** Gives the problem if the arguments are refused. */
export async function runCommand(args: string[]): Promise<number | Problem> {
  let exitCode = 0;
  const program = makeProgram((code) => {
    exitCode = code;
  });
  let refusing: Command = program;
  for (const command of [program, ...commandsBelow(program)]) {
    command.exitOverride((error) => {
      refusing = command;
      throw error;
    });
  }

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander also throws once it has shown the help or the version.
    if (error.exitCode === 0 || error.code === "commander.help") return error.exitCode === 0 ? 0 : 2;
    return usageProblem(refusing, error);
  }
}
