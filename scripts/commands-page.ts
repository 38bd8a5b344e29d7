// docs/commands.md, from the same definitions as `--help`.
import type { Command } from "commander";
import { fullName, isGroup, placeholder, usageLine } from "../apps/cli/src/commands/help.js";
import { commandsBelow, makeProgram } from "../apps/cli/src/commands/table.js";
import { EVERYDAY, TOPICS } from "../apps/cli/src/output/command-names.js";
import { EXIT_CODES } from "./exit-codes.js";

const COMMON = `## In every command

- \`-h\` or \`--help\` shows the flags. They follow the command's name.
- \`--json\` prints [one JSON document](json.md), for a failure too. Only \`agent hook\`, \`mcp\` and \`completion\` lack it.
- A path starts at the current folder.
- \`<when>\` is an age (\`30min\`, \`12h\`, \`7d\`, \`2w\`, \`6mo\`, \`1y\`) or a local date or time (\`2027-03\`, \`2027-03-04\`, \`2027-03-04T09:30\`, \`yesterday\`). \`--since\` and \`--until\` include the day that they name, and also take what git reads, such as \`last friday\`.
- \`<names>\` and \`<logins>\` are separated by commas, or the flag is repeated.
- Colour follows the terminal, \`NO_COLOR\` and \`FORCE_COLOR\`. \`VINAYA_DEBUG=1\` adds the stack to an unexpected error.

| Exit | Meaning |
|---|---|
| 2 | The command could not do its work: wrong usage, a refused config or no repository where it needs one, or a file that cannot be read or written. The error names the cause and the cure. Below, 2 is listed only with further causes. |
| 129, 130, 143 | SIGHUP, SIGINT (Ctrl-C) or SIGTERM interrupted it. |`;

export function commandsPage(): string {
  const program = makeProgram();
  const topics = Object.entries({ "Every day": EVERYDAY, ...TOPICS }).map(([topic, names]) => ({
    topic,
    commands: names
      .flatMap((name) => program.commands.filter((command) => command.name() === name))
      .flatMap((command) => [command, ...commandsBelow(command)])
      .filter((command) => !isGroup(command)),
  }));
  const link = (command: Command): string =>
    `[\`${nameOf(command)}\`](#${fullName(command).replaceAll(" ", "-")})`;
  const parts = [
    "<!-- Made from the commands' definitions by `npm run generate`. -->\n# Commands",
    table(
      ["For", "Commands"],
      topics.map(({ topic, commands }) => [topic, commands.map(link).join(", ")]),
    ),
    COMMON,
    ...topics.flatMap(({ commands }) => commands.flatMap(section)),
  ];
  return `${parts.join("\n\n")}\n`;
}

const nameOf = (command: Command): string => fullName(command).replace("vinaya ", "");

function section(command: Command): string[] {
  const help = command.createHelp();
  const exitCodes = EXIT_CODES[nameOf(command)];
  if (exitCodes === undefined) throw new Error(`scripts/exit-codes.ts lacks ${nameOf(command)}.`);
  const row = (term: string, meaning: string): string[] => [`\`${term}\``, prose(meaning)];
  const rows = [
    ...command.registeredArguments.map((one) => row(placeholder(one), help.argumentDescription(one))),
    ...help
      .visibleOptions(command)
      .filter(({ long }) => long !== "--json" && long !== "--help")
      .map((option) => row(option.flags, help.optionDescription(option))),
  ];
  return [
    `## ${fullName(command)}`,
    `\`${usageLine(command)}\``,
    prose(help.commandDescription(command)),
    ...(rows.length > 0 ? [table(["Argument or flag", "Meaning"], rows)] : []),
    Object.entries(exitCodes)
      .map(([code, meaning]) => `- Exit ${code}: ${meaning}`)
      .join("\n"),
  ];
}

/** Markdown would take `<email>` for a tag, and two tildes for a strike. */
function prose(text: string): string {
  return text.replace(/(?<![\w-])--[a-z][\w-]*/g, "`$&`").replace(/[<~]/g, "\\$&");
}

function table(heading: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [line(heading), "|---|---|", ...rows.map(line)].join("\n");
}
