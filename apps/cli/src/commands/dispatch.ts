import { Command, CommanderError } from "commander";
import type { Problem } from "../../../../checks/kit/index.js";
import { knownProblem } from "../git/run.js";
import { printProblem } from "../output/print.js";
import { errorText } from "../system/files.js";
import { VERSION } from "../system/self.js";
import { addCommands } from "./table.js";

/** Runs the command that the arguments name, and gives its exit code. No error leaves it as a stack trace. */
export async function dispatch(args: string[]): Promise<number> {
  let exitCode = 0;
  const program = new Command("vinaya")
    .description("One policy for commits, pushes, pull requests and CI.")
    .version(VERSION, "-v, --version", "print the version")
    .helpOption("-h, --help", "show help")
    .helpCommand(false)
    // Otherwise a title such as "-v is broken" would print the version.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  addCommands(program, (code) => {
    exitCode = code;
  });

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    // Commander also throws once it has shown the help or the version.
    if (error instanceof CommanderError && (error.exitCode === 0 || error.code === "commander.help")) {
      return error.exitCode === 0 ? 0 : 2;
    }
    if (process.env.VINAYA_DEBUG) console.error(error);
    return printProblem(problemOf(error, program, args), { json: args.includes("--json") });
  }
}

function problemOf(error: unknown, program: Command, args: string[]): Problem {
  const known = knownProblem(error);
  if (known !== undefined) return known;
  if (error instanceof CommanderError) {
    const message = error.message.replace(/^error: /, "").replace("\n", " ");
    return { code: "usage", message, hint: `See: ${commandPath(program, args)} --help` };
  }
  const hint = "This is a fault in Vinaya. Run it again with VINAYA_DEBUG=1 to get the details for a report.";
  return { code: "internal-error", message: errorText(error), hint };
}

function commandPath(command: Command, [next, ...rest]: string[]): string {
  const chosen = command.commands.find((sub) => sub.name() === next);
  return chosen ? `${command.name()} ${commandPath(chosen, rest)}` : command.name();
}
