import { Command, CommanderError } from "commander";
import { printProblem } from "../output/print.js";
import { VERSION } from "../system/self.js";
import { overview } from "./overview.js";
import { addCommands } from "./table.js";

/** Runs the command that the arguments name, and gives its exit code. */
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
  program.helpInformation = () => overview(program);

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander also throws once it has shown the help or the version.
    if (error.exitCode === 0 || error.code === "commander.help") return error.exitCode === 0 ? 0 : 2;
    const message = withoutValue(error.message.replace(/^error: /, "")).replace("\n", " ");
    const hint = `See: ${commandPath(program, args)} --help`;
    return printProblem({ code: "usage", message, hint }, { json: args.includes("--json") });
  }
}

/** What Commander takes for an unknown option may hold a secret: `--tokn=…`, or a text that starts with a dash. */
function withoutValue(message: string): string {
  return message.replace(/^unknown option '(.*)'/s, (_, given: string) => {
    const name = /^--?\w[\w-]*(?==|$)/.exec(given)?.[0];
    return name ? `unknown option '${name}'` : "an argument starts with a dash, and is no option";
  });
}

function commandPath(command: Command, [next, ...rest]: string[]): string {
  const chosen = command.commands.find((sub) => sub.name() === next);
  return chosen ? `${command.name()} ${commandPath(chosen, rest)}` : command.name();
}
