// The command lines that the pre-commit and pre-push hooks use, which are simple enough to read without a parser.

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
  const [command, ...flags] = splitHookArgs(args).own;
  return command === "check" && flags.every((flag) => Object.hasOwn(SWITCHES, flag));
}

export function plainCheckFlags(args: readonly string[]): Record<string, boolean> {
  const [, ...flags] = splitHookArgs(args).own;
  return Object.fromEntries(flags.map((flag) => [SWITCHES[flag], true]));
}
