// Gives each `vinaya …` of a page to the real command table, which parses it and runs nothing.
import { CommanderError } from "commander";
import { parseDocument, visit } from "yaml";
import { readScript } from "../../apps/cli/src/agent/shell/read.js";
import { knownCodes } from "../../apps/cli/src/commands/code-tables.js";
import { commandsBelow, makeProgram } from "../../apps/cli/src/commands/table.js";
import { agentGuards, builtinChecks, packs } from "../../checks/registry.js";
import { FOREIGN_FLAGS } from "./exceptions.js";
import { stepsOf } from "./pages.js";

const ANY = "PLACEHOLDER";
const QUIET = { writeOut() {}, writeErr() {}, outputError() {} };

function commandTable() {
  const program = makeProgram();
  for (const command of everyCommand(program)) command.exitOverride().configureOutput(QUIET);
  return program;
}

const everyCommand = (program) => [program, ...commandsBelow(program)];
const namesOf = (things) => things.map(({ name }) => name);

/** What the operands of a command must be among. A name with a slash is a check of the reader's own. */
const OPERANDS = {
  check: namesOf(builtinChecks),
  explain: [...namesOf([...builtinChecks, ...agentGuards, ...packs]), ...knownCodes()],
};

/** A sentence may name a command without all that it needs. */
const INCOMPLETE = ["missingArgument", "missingMandatoryOptionValue", "optionMissingArgument", "help"];

function objection(args, { whole }) {
  const program = commandTable();
  const ran = [];
  for (const command of everyCommand(program)) {
    // A placeholder is a good value, so that the flags after it are judged too.
    for (const taker of [...command.options, ...command.registeredArguments]) {
      const { parseArg } = taker;
      if (parseArg)
        taker.parseArg = (value, earlier) => (value.includes(ANY) ? earlier : parseArg(value, earlier));
    }
    if (command.commands.length === 0 || command.registeredArguments.length > 0)
      command.action(() => void ran.push(command));
  }
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const code = error.code.replace("commander.", "");
    const excused =
      error.exitCode === 0 || error.message.includes(ANY) || (!whole && INCOMPLETE.includes(code));
    return excused ? undefined : error.message.replace("\n", " ");
  }
  const [chosen] = ran;
  const known = chosen?.parent === program ? OPERANDS[chosen.name()] : undefined;
  const stranger = chosen?.args.find((name) => known && !known.includes(name) && /^[a-z-]+$/.test(name));
  return stranger && `nothing is named ${stranger}`;
}

/** A synopsis as a command: all that is optional is given, and the first of each choice. */
function typed(line) {
  return line
    .replace(" [flags]", "")
    .replace(/ \(([^()|]+) \|[^()]+\)/g, " $1")
    .replace(/(?<=[\]>])(\.\.\.|…)/g, "")
    .replace(/<[a-z][^<>]*>|…|\$\{\{.*?\}\}/g, ANY)
    .replace(/\[[a-z][\w.]*\]/g, ANY)
    .replace(/(?<=\w)(\|[\w-]+)+/g, "")
    .replace(/\[(?=-|PLACEHOLDER)|\]+(?= |$)/g, "");
}

function runsIn(yaml) {
  const runs = [];
  visit(parseDocument(yaml), {
    Pair: (_, { key, value }) => void (key.value === "run" && runs.push(String(value))),
  });
  return runs;
}

const SHORT = new RegExp(
  `^(${makeProgram()
    .commands.map((command) => command.name())
    .join("|")}) (--)?[a-z]`,
);

function linesOf({ blocks, spans, columns }) {
  const whole = blocks.flatMap((block) =>
    block.lang === "yaml" ? runsIn(block.text) : stepsOf(block).map(({ command }) => command),
  );
  const synopses = blocks
    .filter(({ lang }) => ["", "text"].includes(lang))
    .flatMap(({ text }) => text.match(/^vinaya .*/gm) ?? []);
  // Under a heading such as `vinaya session …`, each row goes on from there.
  const rows = columns.flatMap(({ heading, spans }) => {
    const start = /^`(vinaya .*)…`$/.exec(heading)?.[1];
    return start ? spans.filter((span) => !span.startsWith("-")).map((span) => start + span) : [];
  });
  // A sentence may leave the program out, as in `pr edit --title`.
  const short = spans.filter((span) => SHORT.test(span)).map((span) => `vinaya ${span}`);
  return [
    ...whole.map((line) => ({ line, whole: true })),
    ...[...synopses, ...rows, ...short, ...spans].map((line) => ({ line, whole: false })),
  ];
}

function flagFaults({ spans }) {
  const own = everyCommand(commandTable()).flatMap(({ options }) =>
    options.flatMap(({ short, long }) => [short, long]),
  );
  const known = new Set([...own, "--help", "-h", ...FOREIGN_FLAGS]);
  return spans
    .filter((span) => span.startsWith("-"))
    .flatMap((span) => span.match(/(?<=^| )--[a-z][\w-]*/g) ?? [])
    .filter((flag) => !known.has(flag))
    .map((flag) => `${flag}: no command has this flag`);
}

export async function commandFaults(page) {
  const faults = flagFaults(page);
  for (const { line, whole } of linesOf(page).filter(({ line }) => /(^|[ (])vinaya [a-z-]/.test(line))) {
    const { calls, fault } = await readScript(typed(line), "/", () => undefined);
    if (fault !== undefined) faults.push(`${line}: ${fault}`);
    for (const { args } of calls.filter(({ program }) => program === "vinaya")) {
      const why = objection(
        args.map(({ text, known }) => (known ? text : ANY)),
        { whole },
      );
      if (why !== undefined) faults.push(`${line}: ${why}`);
    }
  }
  return faults;
}
