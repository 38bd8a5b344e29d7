import { posix } from "node:path";
import type { Word } from "./types.js";
import { joinWords, literal, unknown } from "./words.js";

interface Wrapper {
  /** Its options that take a value. */
  valued?: string;
  /** The options with which it starts nothing. */
  idle?: string;
  /** The options whose value is a script, and the folder to run in. */
  script?: string;
  folder?: string;
  /** How many operands come before the program. */
  operands?: number;
  /** The subcommands that start a program. */
  verbs?: string;
  /** Its own subcommands, if any other word names a program. */
  own?: string;
  /** Whether the program may be written as `name@version`. */
  fetches?: boolean;
}

const PACKAGE_COMMANDS =
  "add audit bin cache config create dedupe deploy global i import info init install link list login logout ls " +
  "outdated pack patch plugin prune publish rebuild remove rm run set start store test unlink up update upgrade " +
  "version why workspace workspaces";
const NPX: Wrapper = { valued: "-p --package -w --workspace --prefix", script: "-c --call", fetches: true };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    builtin: {},
    bunx: NPX,
    command: { idle: "-v -V" },
    env: { valued: "-u --unset -a --argv0 -P", script: "-S --split-string", folder: "-C --chdir" },
    exec: { valued: "-a" },
    nice: { valued: "-n --adjustment" },
    nohup: {},
    npm: { ...NPX, verbs: "exec x" },
    npx: NPX,
    pnpm: {
      valued: "-F --filter",
      folder: "-C --dir",
      verbs: "exec dlx",
      own: PACKAGE_COMMANDS,
      fetches: true,
    },
    rtk: { verbs: "proxy", own: "config discover gain init read" },
    sudo: {
      valued: "-u --user -g --group -h --host -p --prompt -C -r --role -t --type -T -U -R",
      idle: "-l --list -e --edit -v -V -K",
      folder: "-D --chdir",
    },
    time: { valued: "-f --format -o --output" },
    timeout: { valued: "-k --kill-after -s --signal", operands: 1 },
    xargs: { valued: "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s --max-chars" },
    yarn: {
      valued: "-p --package",
      folder: "--cwd",
      verbs: "exec dlx",
      own: PACKAGE_COMMANDS,
      fetches: true,
    },
  }),
);

interface Inner {
  /** The wrapper's own words. */
  front: Word[];
  words: Word[];
  script?: Word;
  folder?: Word;
  variables: Record<string, Word>;
}

export const programName = (word: Word | undefined): string => posix.basename(word?.text ?? "");

const lists = (list: string | undefined, name: string): boolean => list?.split(" ").includes(name) ?? false;

/** What a wrapper would start. Nothing if the words are no wrapper's, or if it would start nothing. */
export function unwrap(words: readonly Word[]): Inner | undefined {
  const program = programName(words[0]);
  const wrapper = WRAPPERS.get(program);
  if (!wrapper) return undefined;
  const options = new Map<string, Word>();
  let at = readFlags(words, 1, wrapper, options);
  const verb = words[at]?.text ?? "";
  if (lists(wrapper.verbs, verb)) at = readFlags(words, at + 1, wrapper, options);
  else if (wrapper.verbs && (!wrapper.own || lists(wrapper.own, verb))) return undefined;
  const given = (list?: string): Word | undefined =>
    [...options].findLast(([name]) => lists(list, name))?.[1];
  if (given(wrapper.idle) || given("--help --version")) return undefined;

  at += wrapper.operands ?? 0;
  const variables: Record<string, Word> = {};
  for (
    let word = words[at];
    word && lists("env sudo", program) && /^\w+=/.test(word.text);
    word = words[++at]
  ) {
    const equals = word.text.indexOf("=");
    variables[word.text.slice(0, equals)] = { ...word, text: word.text.slice(equals + 1) };
  }
  const inner = {
    front: words.slice(0, at),
    words: words.slice(at),
    folder: given(wrapper.folder),
    variables,
  };
  const script = given(wrapper.script);
  if (script) return { ...inner, script: joinWords([script, literal(' "$@"')]) };
  const [first] = inner.words;
  if (!first) return undefined;
  if (wrapper.fetches) inner.words[0] = { ...first, text: first.text.replace(/(?<=.)@[^@/]*$/, "") };
  if (program !== "xargs") return inner;
  const slot = given("-I -J")?.text ?? (given("-i --replace") && "{}");
  const filled = slot
    ? inner.words.map((word) => (word.text.includes(slot) ? unknown(word.text) : word))
    : [...inner.words, unknown("$(xargs)")];
  return { ...inner, words: filled };
}

/** Puts the options from `start` on into `options`, and returns the place after them. */
function readFlags(
  words: readonly Word[],
  start: number,
  wrapper: Wrapper,
  options: Map<string, Word>,
): number {
  const valued = [wrapper.valued, wrapper.script, wrapper.folder].join(" ");
  let at = start;
  for (let word = words[at]; word?.text.startsWith("-"); word = words[at]) {
    at++;
    const { text } = word;
    if (text === "--") break;
    const take = (name: string, rest: string): boolean => {
      const isValued = lists(valued, name);
      options.set(name, isValued && rest === "" ? (words[at++] ?? literal("")) : { ...word, text: rest });
      return isValued;
    };
    if (text.startsWith("--")) {
      const [name = "", ...value] = text.split("=");
      take(name, value.join("="));
    } else {
      for (let i = 1; i < text.length; i++) if (take(`-${text[i]}`, text.slice(i + 1))) break;
    }
  }
  return at;
}

/** The script that a shell is given, by `-c` or on its standard input, and its `$0`, `$1` and so on. */
export function shellScript(
  args: readonly Word[],
  input?: Word,
): { script: Word; parameters: Word[] } | undefined {
  let letters = "";
  let at = 0;
  for (let text = args[0]?.text; text !== undefined && /^[-+]/.test(text); text = args[at]?.text) {
    at += /^([-+][a-zA-Z]*[oO]|--rcfile|--init-file)$/.test(text) ? 2 : 1;
    if (text === "--") break;
    if (/^-[a-zA-Z]+$/.test(text)) letters += text;
  }
  const [first, ...rest] = args.slice(at);
  if (letters.includes("n")) return undefined;
  if (letters.includes("c")) return first && { script: first, parameters: rest };
  if (first && !letters.includes("s")) return undefined;
  return input && { script: input, parameters: [literal("sh"), ...args.slice(at)] };
}
