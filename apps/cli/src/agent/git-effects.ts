// What a call of git would do, as far as its arguments tell.

import { OPTION_TABLES } from "../git/option-tables.js";
import { CONFIG_VERBS, type Invocation, readOptions } from "../git/options.js";
import type { GitCall } from "./shell/types.js";

/** Whether the call tells git not to run its hooks. */
export function skipsHooks(git: Invocation): boolean {
  if (git.subcommand === "pull") return git.args.some(({ text }) => text === "--no-verify");
  const options = readOptions(git);
  return options.isOff("verify") && !options.has("help");
}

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
