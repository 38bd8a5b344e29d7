import { MAX_DEPTH } from "./limits.js";
import { moveTo } from "./scope.js";
import type { Call, GitCall, Word } from "./types.js";
import { literal, unknown } from "./words.js";

export type AliasOf = (name: string) => string | undefined;

/** Git ignores an alias that has the name of one of its commands, so none is looked up for these. */
const COMMANDS = new Set(
  (
    "add am apply archive bisect blame branch bundle cat-file check-ignore checkout cherry cherry-pick clean clone " +
    "commit config describe diff diff-tree fetch for-each-ref format-patch fsck gc grep help init log ls-files " +
    "ls-remote ls-tree merge merge-base mv notes pull push range-diff rebase reflog remote reset restore rev-list " +
    "rev-parse revert rm shortlog show show-ref stage stash status submodule switch symbolic-ref tag update-index " +
    "update-ref version worktree"
  ).split(" "),
);
const VALUED = /^(-[cC]|--(git-dir|work-tree|namespace|config-env|super-prefix|attr-source))$/;
const INFORMING = /^(?:-(h|v)|--(help|version))$/;

/** `script` is the text of a `!` alias, which git hands to a shell together with the arguments. */
export function readGitCall(call: Call, aliasOf: AliasOf, outer?: GitCall): { git: GitCall; script?: Word } {
  const git: GitCall = {
    call,
    subcommand: "",
    args: call.args,
    cwd: call.cwd,
    hasDashC: false,
    settings: { ...settingsFrom(call.variables), ...outer?.settings },
  };
  const redirects = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"].some((name) => name in call.variables);
  if (redirects || outer?.isRedirected) git.isRedirected = true;
  for (let round = 0; ; round++) {
    const name = takeGlobalOptions(git);
    git.subcommand = name?.text ?? "";
    if (!name?.known || COMMANDS.has(name.text)) break;
    const alias = git.settings[`alias.${name.text.toLowerCase()}`]?.text ?? aliasOf(name.text);
    if (alias === undefined || round === MAX_DEPTH) break;
    if (alias.startsWith("!")) return { git, script: literal(alias.slice(1)) };
    git.args = [...splitQuoted(alias).map(literal), ...git.args];
  }
  return { git };
}

/** Leaves the subcommand's arguments in `git.args`, and returns the subcommand. */
function takeGlobalOptions(git: GitCall): Word | undefined {
  const words = git.args;
  let at = 0;
  for (let word = words[0]; word?.text.startsWith("-") && !INFORMING.test(word.text); word = words[++at]) {
    const [option, attached] = splitAtEquals(word);
    const value = attached ?? (VALUED.test(option) ? words[++at] : undefined);
    if (option === "--git-dir" || option === "--work-tree") git.isRedirected = true;
    if (option === "-C") {
      git.hasDashC = true;
      git.cwd = moveTo(git.cwd, value);
    } else if (value && (option === "-c" || option === "--config-env")) {
      const [key, setting = literal("true")] = splitAtEquals(value);
      git.settings[key.toLowerCase()] =
        option === "-c" ? setting : (git.call.variables[setting.text] ?? unknown(`$${setting.text}`));
    }
  }
  git.args = words.slice(at + 1);
  const name = words[at];
  return name && INFORMING.test(name.text) ? literal(name.text.includes("h") ? "help" : "version") : name;
}

function splitAtEquals(word: Word): [string, Word?] {
  const at = word.text.indexOf("=");
  return at < 0 ? [word.text] : [word.text.slice(0, at), { ...word, text: word.text.slice(at + 1) }];
}

function settingsFrom(variables: Record<string, Word>): Record<string, Word> {
  const settings: Record<string, Word> = {};
  for (const [name, key] of Object.entries(variables)) {
    if (!name.startsWith("GIT_CONFIG_KEY_")) continue;
    const holder = name.replace("KEY", "VALUE");
    settings[key.text.toLowerCase()] = variables[holder] ?? unknown(`$${holder}`);
  }
  const packed = variables.GIT_CONFIG_PARAMETERS;
  for (const text of splitQuoted(packed?.text ?? "")) {
    const [key, value = literal("true")] = splitAtEquals({ text, known: packed?.known ?? false });
    settings[key.toLowerCase()] = value;
  }
  return settings;
}

/** Splits as git splits an alias: quotes and backslashes count, and nothing is expanded. */
function splitQuoted(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = "";
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (!quote && /\s/.test(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    word ??= "";
    if (quote ? char === quote : char === "'" || char === '"') quote = quote ? "" : char;
    else word += char === "\\" && quote !== "'" ? text.charAt(++at) : char;
  }
  return word === undefined ? words : [...words, word];
}
