// The command lines that the busiest hooks use, which are simple enough to read without a parser.

const SWITCHES: Readonly<Record<string, string>> = {
  "--all": "all",
  "--diff-only": "diffOnly",
  "--local": "local",
  "--skip-full": "skipFull",
  "--fix": "fix",
};

/** What follows `--` is the git hook's own arguments. */
export function splitHookArgs(args: readonly string[]): { own: string[]; hookArgs: string[] } {
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  return { own: args.slice(0, dashes), hookArgs: args.slice(dashes + 1) };
}

export function isPlainCheck(args: readonly string[]): boolean {
  return args[0] === "check" && plainCheckFlags(args) !== undefined;
}

/** `undefined` for a line that needs the real parser. */
export function plainCheckFlags(args: readonly string[]): Record<string, string | boolean> | undefined {
  const words = splitHookArgs(args).own.slice(1);
  const flags: Record<string, string | boolean> = {};
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const name = Object.hasOwn(SWITCHES, word) ? SWITCHES[word] : undefined;
    if (name !== undefined) flags[name] = true;
    else if (word === "--message-file" && words[0]) flags.messageFile = words.shift() ?? "";
    else return undefined;
  }
  return flags;
}
