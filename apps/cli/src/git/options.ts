import { OPTION_TABLES } from "./option-tables.js";

/** An argument. It is not `known` if only running a shell could tell its text. */
interface Word {
  text: string;
  known: boolean;
}

export interface GitOption {
  /** The long name without dashes and without `no-`, or the letter of an option that has no long name. */
  name: string;
  /** False for the `--no-` form. So `--no-verify` and commit's `-n` are `verify`, switched off. */
  on: boolean;
  value?: Word;
}

export interface GitOptions {
  /** In the order given. */
  options: GitOption[];
  operands: Word[];
  /** How many operands stand before `--`, if there is one. */
  dashesAt?: number;
  /** Options that are unknown, ambiguous or short of their value. */
  strays: string[];
  /** Whether the last mention of the option switches it on. */
  has(name: string): boolean;
  /** Whether the last mention of the option is its `--no-` form. */
  isOff(name: string): boolean;
  /** Its values since its last `--no-` form. */
  values(name: string): Word[];
}

export interface Invocation {
  subcommand: string;
  args: readonly Word[];
}

type Spelling = Omit<GitOption, "value"> & { takes: string };

export const CONFIG_VERBS: RegExp = /^(list|get|set|unset|rename-section|remove-section|edit)$/;

function spellingsOf(subcommand: string): Map<string, Spelling> {
  const table = Object.hasOwn(OPTION_TABLES, subcommand) ? `${OPTION_TABLES[subcommand]} help/h` : "help/h";
  const spellings = new Map<string, Spelling>();
  for (const entry of table.split(" ")) {
    const [, no, long, letter = "", takes = ""] = /^(no-)?([\w-]*)(?:\/(\w))?([=?])?$/.exec(entry) ?? [];
    const name = long || letter;
    if (letter) spellings.set(`-${letter}`, { name, on: !no, takes });
    if (!long) continue;
    spellings.set(`--${name}`, { name, on: true, takes });
    spellings.set(`--no-${name}`, { name, on: false, takes: "" });
  }
  return spellings;
}

/** Reads a subcommand's arguments as git's own option parser does. */
export function readOptions({ subcommand, args }: Invocation): GitOptions {
  const spellings = spellingsOf(subcommand);
  const options: GitOption[] = [];
  const operands: Word[] = [];
  const strays: string[] = [];
  let dashesAt: number | undefined;
  let hasEnded = false;
  let at = 0;

  const take = (written: string, spelling: Spelling | undefined, attached?: Word): void => {
    const value = attached ?? (spelling?.takes === "=" ? args[++at] : undefined);
    if (!spelling || (value ? !spelling.takes : spelling.takes === "=")) strays.push(written);
    else options.push({ name: spelling.name, on: spelling.on, ...(value && { value }) });
  };
  for (let word = args[0]; word; word = args[++at]) {
    const { text, known } = word;
    if (hasEnded || !/^-./s.test(text)) {
      operands.push(word);
      // The old form of `git config` takes options only in front.
      if (subcommand === "config" && text.includes(".") && !CONFIG_VERBS.test(operands[0]?.text ?? ""))
        hasEnded = true;
    } else if (text === "--" || text === "--end-of-options") {
      hasEnded = true;
      if (text === "--") dashesAt = operands.length;
    } else if (text.startsWith("--")) {
      const [name = "", ...value] = text.split("=");
      const fits = [...spellings].filter(([long]) => long.startsWith(name));
      const spelling = spellings.get(name) ?? (fits.length === 1 ? fits[0]?.[1] : undefined);
      take(name, spelling, value.length > 0 ? { text: value.join("="), known } : undefined);
    } else {
      for (let i = 1; i < text.length; i++) {
        const spelling = spellings.get(`-${text[i]}`);
        const rest = spelling?.takes && i + 1 < text.length ? { text: text.slice(i + 1), known } : undefined;
        take(`-${text[i]}`, spelling, rest);
        if (!spelling || spelling.takes) break;
      }
    }
  }

  const last = (name: string): GitOption | undefined => options.findLast((option) => option.name === name);
  return {
    options,
    operands,
    dashesAt,
    strays,
    has: (name) => last(name)?.on === true,
    isOff: (name) => last(name)?.on === false,
    values(name) {
      const mentions = options.filter((option) => option.name === name);
      return mentions.slice(mentions.findLastIndex(({ on }) => !on) + 1).flatMap(({ value }) => value ?? []);
    },
  };
}
