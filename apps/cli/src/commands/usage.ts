// What Commander refuses, said with a cause and a cure.
import type { Command, CommanderError } from "commander";
import type { Problem } from "../../../../checks/kit/index.js";
import { nearest } from "../system/nearest.js";
import { GIVEN_TWICE } from "./flags/values.js";
import { fullName, isGroup, usageLine } from "./help.js";
import { commandsBelow } from "./table.js";

type Wording = [cause: string, cure: string];

export function usageProblem(command: Command, error: CommanderError): Problem {
  const [message, cure] = wording(command, error);
  return { code: "usage", message, hint: `${cure} See: ${fullName(command)} --help`.trim() };
}

/** Commander says which flag or argument it means only in its message, between quotes. */
function wording(command: Command, { code, message }: CommanderError): Wording {
  const [first = "", second = ""] = [...message.matchAll(/'(.*?)'/gs)].map(([, quoted]) => quoted);
  const longName = (flags: string): string => /--[\w-]+/.exec(flags)?.[0] ?? flags;
  const option = command.options.find(({ flags }) => flags === first);
  const writeIt = `Write it as ${first.replace(/^-\w, /, "")}: ${option?.description}.`;
  switch (code) {
    case "commander.unknownCommand":
      return unknownCommand(command);
    case "commander.unknownOption":
      return unknownFlag(command, /'(.*)'/s.exec(message)?.[1] ?? "");
    case "commander.missingArgument":
      return missingArgument(command, first);
    case "commander.excessArguments":
      return excessArguments(command);
    case "commander.optionMissingArgument":
      return [`${longName(first)} needs a value.`, writeIt];
    case "commander.missingMandatoryOptionValue":
      return [`${longName(first)} is missing.`, writeIt];
    case "commander.conflictingOption":
      return [`${longName(first)} cannot be used with ${longName(second)}.`, "Leave out one of them."];
    case "commander.invalidArgument":
      return invalidValue(message, option && longName(first));
    default: {
      // Our own refusals give the cause on one line and the cure on the next.
      const [cause = "", cure = ""] = message.split("\n");
      return [cause, cure];
    }
  }
}

function unknownCommand(group: Command): Wording {
  const [typed = "", next = ""] = group.args;
  const cause = `"${shortened(typed)}" is no command of ${fullName(group)}.`;
  const own = group.createHelp().visibleCommands(group);
  const meant = (commands: Command[]): Wording => [
    cause,
    `Did you mean ${commands.map(fullName).join(" or ")}?`,
  ];
  const topic = own.find((command) => command.name() === next);
  if (typed === "help") return [cause, topic ? `Write it as: ${fullName(topic)} --help.` : "Help is a flag."];
  if (typed === "version" && !group.parent) return [cause, "Write it as: vinaya --version."];
  const deeper = commandsBelow(group).filter((command) => command.name() === typed);
  if (deeper.length > 0) return meant(deeper);
  const names = own.map((command) => command.name());
  const near = nearest(typed, names);
  if (near !== undefined) return meant(own.filter((command) => command.name() === near));
  return [cause, `The commands are ${names.join(", ")}.`];
}

function unknownFlag(command: Command, typed: string): Wording {
  // The rest may hold a secret: `--tokn=…`, or a text that starts with a dash.
  const flag = /^--?\w[\w-]*(?==|$)/.exec(typed)?.[0];
  if (flag === undefined)
    return [
      "An argument starts with a dash, and is no flag.",
      "If it is a text or a path, put -- before it.",
    ];
  const cause = `${flag} is no flag of ${fullName(command)}.`;
  const known = command.options.flatMap(({ long, hidden }) => (long && !hidden ? long : []));
  if (known.includes(flag)) return [`${flag} takes no value.`, `Write it as ${flag} alone.`];
  const meant = flag.length > 2 ? nearest(flag, known) : undefined;
  if (meant !== undefined) return [cause, `Did you mean ${meant}?`];
  if (isGroup(command)) return [cause, `Flags follow the command: ${usageLine(command)}.`];
  const owner = command.commands.find(({ options }) => options.some(({ long }) => long === flag));
  return [cause, owner ? `It belongs to ${fullName(owner)}.` : "Leave it out."];
}

function missingArgument(command: Command, name: string): Wording {
  const argument = command.registeredArguments.find((one) => one.name() === name);
  const what = argument && command.createHelp().argumentDescription(argument);
  return [`<${name}> is missing, for ${what}.`, `Write it as: ${usageLine(command)}.`];
}

function excessArguments(command: Command): Wording {
  const takes = command.registeredArguments.length === 0 ? "none" : "one";
  return [
    `There are too many arguments: ${fullName(command)} takes ${takes}, and got ${command.args.length}.`,
    "Put a value after its flag, and a text with spaces in quotes.",
  ];
}

function invalidValue(message: string, flag: string | undefined): Wording {
  const [, value = "", name, reason = ""] =
    /(?:argument|value) '(.*)' is invalid(?: for argument '(.*?)')?\. (.*)$/s.exec(message) ?? [];
  if (reason === GIVEN_TWICE) return [`${flag} may be given only once.`, "Keep one of them."];
  return [
    `${flag ?? `<${name}>`} cannot take "${shortened(value)}".`,
    reason.replace("Allowed choices are", "Give one of"),
  ];
}

function shortened(value: string): string {
  const [start = ""] = /^.{0,60}/u.exec(value) ?? [];
  return start === value ? value : `${start}…`;
}
