import type { Argument, Command, Option } from "commander";

/** What may stand where the cursor is. The shell finds files by itself. */
type Suggestion = { kind: "files" } | { kind: "words"; words: string[] };

/** The words that only the repository can tell. They are asked for only when they are wanted. */
export interface Vocabulary {
  checks(): Promise<string[]>;
  codes(): string[];
}

const PATH_VALUE = /[<[](path|file|folder|dir)(\.\.\.)?[>\]]/;

/** `typed` is what follows the program's name. Its last word is the one being completed, and may be empty. */
export async function suggest(program: Command, typed: string[], known: Vocabulary): Promise<Suggestion> {
  const current = typed.at(-1) ?? "";
  let command = program;
  let awaiting: Option | undefined;
  const given: string[] = [];
  for (const word of typed.slice(0, -1)) {
    if (awaiting !== undefined) awaiting = undefined;
    else if (word === "--") return words([]);
    else if (word.startsWith("-")) awaiting = takingValue(command, word);
    else {
      const chosen = command.commands.find((sub) => [sub.name(), ...sub.aliases()].includes(word));
      if (chosen !== undefined && given.length === 0) command = chosen;
      else given.push(word);
    }
  }

  if (awaiting !== undefined) return valuesOf(awaiting, "");
  const [joined, flag = ""] = /^(--[^=]+)=/.exec(current) ?? [];
  if (joined !== undefined) return valuesOf(takingValue(command, flag), joined);
  const help = command.createHelp();
  const flags = help.visibleOptions(command).flatMap(({ long, short }) => long ?? short ?? []);
  if (current.startsWith("-")) return words(flags);

  const subcommands = given.length > 0 ? [] : help.visibleCommands(command).map((sub) => sub.name());
  const argument = command.registeredArguments.find(({ variadic }, at) => variadic || at === given.length);
  if (argument === undefined) return words(subcommands.length > 0 ? subcommands : flags);
  if (PATH_VALUE.test(`<${argument.name()}>`)) return { kind: "files" };
  const values = await argumentValues(command, argument, known);
  return words([...subcommands, ...values.filter((value) => !given.includes(value))]);
}

function words(list: string[]): Suggestion {
  return { kind: "words", words: [...new Set(list)] };
}

function takingValue(command: Command, flag: string): Option | undefined {
  return command.options.find(({ long, short, required }) => required && (long === flag || short === flag));
}

function valuesOf(option: Option | undefined, prefix: string): Suggestion {
  if (PATH_VALUE.test(option?.flags ?? "")) return { kind: "files" };
  return words((option?.argChoices ?? []).map((choice) => prefix + choice));
}

async function argumentValues(command: Command, argument: Argument, known: Vocabulary): Promise<string[]> {
  const place = `${command.name()} ${argument.name()}`;
  if (place === "explain topic") return [...(await known.checks()), ...known.codes()];
  if (place === "check name" || argument.name() === "check") return known.checks();
  return argument.argChoices ?? [];
}
