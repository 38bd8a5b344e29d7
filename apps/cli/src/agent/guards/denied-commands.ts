import { readOptions } from "../../git/options.js";
import type { Script, Word } from "../shell/types.js";
import { literal } from "../shell/words.js";
import type { Ruling, Scene } from "../types.js";
import { type DeniedCommand, deniedCommandsOf } from "./triggers.js";

interface Shape {
  flags: string[];
  /** `mayBeValue` marks one that follows a flag, which may have taken it. */
  operands: { text: string; mayBeValue: boolean }[];
}

/** The spellings that git has in subcommands with no table of options. */
const GIT_LETTERS: Readonly<Record<string, string>> = { "--force": "-f", "--delete": "-d" };
/** A longer word after one dash is more likely a name, as in `find -exec`. */
const CLUSTER = /^-[a-zA-Z]{1,3}$/;

export async function deniedCommands({ script, here }: Scene): Promise<Ruling[]> {
  return deniedCommandsOf(here.policy)
    .filter((denied) => isRun(denied, script))
    .map(({ entry, reason }) => ({
      check: "denied-commands",
      answer: "deny",
      code: "command-denied",
      message: `This team does not let an agent run \`${entry}\`.${reason && ` ${reason}`}`,
      hint: "Reach the goal without that command, or ask the person to run it.",
    }));
}

function isRun({ program, words }: DeniedCommand, { calls, gitCalls }: Script): boolean {
  const [subcommand = "", ...rest] = words;
  if (program === "git" && /^\w/.test(subcommand)) {
    const wanted = gitShape(subcommand, rest.map(literal));
    const alike = gitCalls.filter((git) => git.subcommand === subcommand);
    // The first operand of a push is the remote, which an entry need not name.
    return alike.some(({ args }) => covers(wanted, gitShape(subcommand, args), subcommand === "push"));
  }
  const wanted = shapeOf(words);
  return calls.some(({ wrappers = [], program: started, args }) => {
    const all = [...wrappers.map(({ text }) => text), started, ...args.map(({ text }) => text)];
    const starts = all
      .slice(0, wrappers.length + 1)
      .flatMap((word, at) => (isNamed(word, program) ? at : []));
    return starts.some((at) => covers(wanted, shapeOf(all.slice(at + 1))));
  });
}

function isNamed(word: string, program: string): boolean {
  return word === program || word.endsWith(`/${program}`);
}

function shapeOf(words: readonly string[]): Shape {
  const shape: Shape = { flags: [], operands: [] };
  let [hasEnded, mayBeValue] = [false, false];
  for (const word of words) {
    const isFlag: boolean = !hasEnded && /^-./s.test(word);
    const [name = "", ...value] = word.split("=");
    if (!isFlag) shape.operands.push({ text: word, mayBeValue });
    else if (word === "--") hasEnded = true;
    else shape.flags.push(name);
    if (isFlag && value.length > 0) shape.operands.push({ text: value.join("="), mayBeValue: true });
    mayBeValue = isFlag && !hasEnded && value.length === 0;
  }
  return shape;
}

function gitShape(subcommand: string, args: Word[]): Shape {
  const { options, operands, strays } = readOptions({ subcommand, args });
  if (strays.length > 0) {
    const shape = shapeOf(args.map(({ text }) => text));
    const known = options.map(({ name, on }) => `--${on ? "" : "no-"}${name}`);
    return { ...shape, flags: [...shape.flags, ...known].map((flag) => GIT_LETTERS[flag] ?? flag) };
  }
  const flags = options.map(({ name, on }) => `--${on ? "" : "no-"}${name}`);
  return {
    flags: flags.map((flag) => GIT_LETTERS[flag] ?? flag),
    operands: operands.map(({ text }) => ({ text, mayBeValue: false })),
  };
}

function covers(wanted: Shape, given: Shape, startsAnywhere = false): boolean {
  const letters = new Set(given.flags.filter((flag) => /^-[a-zA-Z]+$/.test(flag)).join(""));
  const hasFlag = (flag: string): boolean =>
    given.flags.includes(flag) || (CLUSTER.test(flag) && [...flag].every((letter) => letters.has(letter)));
  if (!wanted.flags.every(hasFlag)) return false;

  const own = wanted.operands.filter(({ mayBeValue }) => !mayBeValue).map(({ text }) => text);
  const values = wanted.operands.filter(({ mayBeValue }) => mayBeValue);
  let found = 0;
  for (const { text, mayBeValue } of given.operands) {
    if (text === own[found]) found++;
    else if (found === 0 && !mayBeValue && !startsAnywhere) break;
  }
  return found === own.length && values.every(({ text }) => given.operands.some((one) => one.text === text));
}
