// The everyday forms of `vinaya check`, which are simple enough to read without a parser.
import { STAGES } from "../../policy/stages.js";

const SWITCHES: ReadonlyMap<string, string> = new Map([
  ["--all", "all"],
  ["--all-files", "allFiles"],
  ["--diff-only", "diffOnly"],
  ["--fix", "fix"],
  ["--json", "json"],
  ["--local", "local"],
  ["--skip-full", "skipFull"],
  ["--staged", "staged"],
  ["--verbose", "verbose"],
  ["--worktree", "worktree"],
]);

interface PlainCheck {
  names: string[];
  flags: Record<string, string | boolean>;
}

/** What follows `--` is the git hook's own arguments. */
export function splitHookArgs(args: readonly string[]): { own: string[]; hookArgs: string[] } {
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  return { own: args.slice(0, dashes), hookArgs: args.slice(dashes + 1) };
}

/** `undefined` for a line that needs the real parser, which also words every mistake. */
export function plainCheck(args: readonly string[]): PlainCheck | undefined {
  const [command, ...words] = splitHookArgs(args).own;
  if (command !== "check") return undefined;
  const { names, flags }: PlainCheck = { names: [], flags: {} };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const name = SWITCHES.get(word);
    if (name !== undefined) flags[name] = true;
    else if (word === "--message-file" && words[0]) flags.messageFile = words.shift() ?? "";
    else if (word === "--stage" && STAGES.includes(words[0] ?? "")) flags.stage = words.shift() ?? "";
    else if (/^\w/.test(word)) names.push(word);
    else return undefined;
  }
  return flags.staged && flags.worktree ? undefined : { names, flags };
}
