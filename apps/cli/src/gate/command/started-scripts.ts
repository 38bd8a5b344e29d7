import { posix } from "node:path";
import type { CommandWork } from "../../policy/types.js";

const INTERPRETER = /^(node|bun|deno|tsx|(ba|da|z)?sh|python[\d.]*|ruby|perl|php)$/;
/** What may stand before a program or its script: a flag, a variable, or a word that only starts what follows. */
const LEADS_IN =
  /^(-|\w+=|(env|cross-env|exec|time|run|npx|bunx|pnpm|yarn|uv|poetry|bundle|if|then|else|do|!)$)/;
/** After these, an interpreter is given the files to judge. */
const JUDGES_FILES = /^(--test|--check|-m|-n)$/;

/** The words that may name a program or a script that a check starts, in any command of its line. */
export function startedScripts(work: CommandWork): string[] {
  const commands = work.kind === "command" ? [work.words] : commandsIn(work.script);
  // An interpreter may be given code, as with `node -e`.
  return commands.flatMap(startedBy).filter((word) => !/[\0\n]|[^/]{256}|.{1024}/.test(word));
}

function commandsIn(script: string): string[][] {
  const wordsIn = (command: string): string[] =>
    [...command.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
      ([bare, double, single]) => double ?? single ?? bare,
    );
  return script.split(/[;&|()\n]/).map(wordsIn);
}

function startedBy(words: readonly string[]): string[] {
  const [program = "", script] = words.filter((word) => !LEADS_IN.test(word));
  const started = program.includes("/") ? [program] : [];
  if (script === undefined || !INTERPRETER.test(posix.basename(program))) return started;
  const flags = words.slice(0, words.indexOf(script));
  if (flags.includes("-c")) return [...started, ...commandsIn(script).flatMap(startedBy)];
  return flags.some((flag) => JUDGES_FILES.test(flag)) ? started : [...started, script];
}
