// What `--help` shows. Each page fits one screen.
import { type Argument, type Command, Help, type HelpConfiguration, type Option } from "commander";
import { EVERYDAY, TOPICS } from "../output/command-names.js";

const WIDEST = 100;

export function overview(program: Command): string {
  const row = (left: string, right = ""): string => `  ${left.padEnd(11)}${right}`;
  const described = new Map(program.commands.map((command) => [command.name(), command.description()]));
  return [
    "Usage: vinaya <command> [flags]",
    "",
    program.description(),
    "",
    "Every day:",
    ...EVERYDAY.map((name) => row(name, described.get(name))),
    "",
    "More commands:",
    ...Object.entries(TOPICS).map(([topic, names]) => row(topic, names.join(", "))),
    "",
    "For one command: vinaya <command> --help. For the version: vinaya --version",
    "",
  ].join("\n");
}

/** Such as `vinaya pr create`. */
export function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

export function placeholder(argument: Argument): string {
  const name = `${argument.name()}${argument.variadic ? "..." : ""}`;
  return argument.required ? `<${name}>` : `[${name}]`;
}

/** Whether it does nothing but hold other commands. */
export function isGroup(command: Command): boolean {
  return command.commands.length > 0 && command.registeredArguments.length === 0;
}

export function usageLine(command: Command): string {
  if (isGroup(command)) return `${fullName(command)} <command> [flags]`;
  const needed = command.options
    .filter(({ mandatory }) => mandatory)
    .map(({ flags }) => flags.replace(/^-\w, /, ""));
  // Commander offers "[options]" for --help alone, and "[command]" beside the arguments.
  const flags = command.options.length > 0 ? [...needed, "[flags]"].join(" ") : "";
  const words = command.usage().replace("[options]", flags);
  return `${fullName(command)} ${words.replace(" [command]", "").trim()}`.trim();
}

function explained({ description, argChoices, defaultValue }: Option | Argument): string {
  // A longer list would bury the other flags, and a wrong value is answered with all of it.
  const choices = argChoices && argChoices.length < 10 ? `: ${argChoices.join(", ")}` : "";
  return `${description}${choices}${typeof defaultValue === "string" ? ` (default: ${defaultValue})` : ""}`;
}

export const HELP: HelpConfiguration = {
  prepareContext(this: Help) {
    this.helpWidth = Math.min(process.stdout.columns || WIDEST, WIDEST);
  },
  commandUsage: usageLine,
  commandDescription: (command) => `${command.description().replace(/^./, (first) => first.toUpperCase())}.`,
  subcommandTerm: (command) => [command.name(), ...command.registeredArguments.map(placeholder)].join(" "),
  optionDescription: explained,
  argumentDescription: explained,
  styleTitle: (title) => title.replace("Options", "Flags"),
  visibleOptions(this: Help, command) {
    const weight = ({ long = "" }: Option): number => ["--repo", "--json", "--help"].indexOf(long);
    return Help.prototype.visibleOptions.call(this, command).toSorted((a, b) => weight(a) - weight(b));
  },
};
