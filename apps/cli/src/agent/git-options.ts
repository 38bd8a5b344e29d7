import { OPTION_TABLES } from "./git-option-tables.js";
import type { GitCall, Word } from "./shell/types.js";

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

type Invocation = Pick<GitCall, "subcommand" | "args">;
type Spelling = Omit<GitOption, "value"> & { takes: string };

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

/** Whether the call tells git not to run its hooks. */
export function skipsHooks(git: Invocation): boolean {
  if (git.subcommand === "pull") return git.args.some(({ text }) => text === "--no-verify");
  const options = readOptions(git);
  return options.isOff("verify") && !options.has("help");
}

const CONFIG_VERBS = /^(list|get|set|unset|rename-section|remove-section|edit)$/;
const READERS = new Set(
  (
    "annotate blame cat-file check-attr check-ignore check-mailmap check-ref-format cherry count-objects describe " +
    "diff diff-files diff-index diff-tree for-each-ref grep help log ls-files ls-remote ls-tree merge-base " +
    "name-rev range-diff rev-list rev-parse shortlog show show-branch show-ref status var verify-commit " +
    "verify-tag version whatchanged"
  ).split(" "),
);
/** The first operands with which these only list. An empty one stands for none. */
const LISTING_VERBS = new Map([
  ["bisect", /^log$/],
  ["notes", /^(|list|show)$/],
  ["reflog", /^(?!(expire|delete|drop|write)$)/],
  ["remote", /^(|show|get-url)$/],
  ["sparse-checkout", /^list$/],
  ["submodule", /^(|status|summary)$/],
  ["worktree", /^list$/],
]);
const LISTS_REFS = /^(-[arv]*l[arv]*|-n\d*|--(list|(no-)?contains|(no-)?merged|points-at)(=.*)?)$/;
const SHAPES_LIST =
  /^(-[arvi]+|--(all|remotes|verbose|show-current|ignore-case|(no-)?(color|column|abbrev)|sort|format)(=.*)?)$/;

/** Whether the call leaves refs, index, work tree and config as they are. When in doubt, it does not. */
export function isReadOnly(git: Invocation & Pick<GitCall, "isShellAlias">): boolean {
  const { subcommand, args } = git;
  const texts = args.map(({ text }) => text);
  if (subcommand === "" || git.isShellAlias || READERS.has(subcommand)) return true;
  if (texts[0] === "--help" || (texts[0] === "-h" && texts.length === 1)) return true;
  const plain = texts.filter((text, at) => text[0] !== "-" && !/^--(sort|format)$/.test(texts[at - 1] ?? ""));
  const flags = texts.filter((text) => text[0] === "-");
  if (subcommand === "branch" || subcommand === "tag") {
    if (!flags.every((flag) => LISTS_REFS.test(flag) || SHAPES_LIST.test(flag))) return false;
    return plain.length === 0 || flags.some((flag) => LISTS_REFS.test(flag));
  }
  if (subcommand === "stash") return /^(list|show)$/.test(texts[0] ?? "");
  if (subcommand === "symbolic-ref") return plain.length === 1 && !flags.some((flag) => /^--?d/.test(flag));
  const verbs = LISTING_VERBS.get(subcommand);
  if (verbs) return verbs.test(plain[0] ?? "");
  const { has, options, operands } = readOptions(git);
  if (subcommand !== "config") {
    const previews = ["dry-run", ...(subcommand === "commit" ? ["short", "porcelain", "long", "null"] : [])];
    return Object.hasOwn(OPTION_TABLES, subcommand) && ["help", ...previews].some(has);
  }
  const first = operands[0]?.text ?? "";
  if (CONFIG_VERBS.test(first)) return first === "list" || first === "get";
  if (options.some(({ name }) => /^(add|edit|unset|re(place|name|move)-)/.test(name))) return false;
  return operands.length < 2 || options.some(({ name }) => name.startsWith("get"));
}
