import { type Command, InvalidArgumentError } from "commander";
import { addCommand, type Finish, repeated } from "./values.js";

/** Node's timers overflow after 24 days. */
const MOST_SECONDS = 1_000_000;

export function addTest(program: Command, finish: Finish): void {
  addCommand(program, "test", "run a test command on what you will commit, and keep a receipt")
    .usage("[flags] -- <command...>")
    .argument("<command...>", "the program and its arguments; no shell reads them")
    .option("--path <file>", "test HEAD plus this file (repeatable)", repeated)
    .option("--timeout <seconds>", "end the command after this long, and exit with 124", seconds)
    .passThroughOptions()
    .action(async (argv: string[], flags, command: Command) => {
      if (argv[0] === "")
        command.error("The command is empty.\nName a program, as in: vinaya test -- npm test.");
      finish(await (await import("../test.js")).test(argv, flags));
    });
}

function seconds(value: string): number {
  if (/^\d*\.?\d+$/.test(value) && Number(value) > 0 && Number(value) <= MOST_SECONDS) return Number(value);
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${MOST_SECONDS}.`);
}
