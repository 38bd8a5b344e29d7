import { type Command, Option } from "commander";
import { addCommitSummary } from "./commit-summary.js";
import { addCommand, type Finish, repeated, single } from "./values.js";

/** Flags of `git commit` that people try here, and why each is refused. */
const NEVER = {
  "--amend": "never rewrites a commit, and only makes a new one",
  "--fixup [commit]": "makes no commit that is meant to be folded into another",
  "--squash [commit]": "makes no commit that is meant to be folded into another",
  "-n, --no-verify": "always runs the hooks",
  "-a, --all": "takes only the files that are listed after --",
};

export function addCommit(program: Command, finish: Finish): void {
  const commit = addCommand(program, "commit", "review, commit and prove exactly the listed files")
    .usage("(-m <text> | -F <file> | --type <type> -t <text>) [flags] -- <path...>")
    .argument("[path...]", "changed, new or deleted files")
    .option("-m, --message <text>", "the message", single)
    .option("-F, --file <file>", "the file that holds the message, or - for standard input", single)
    .option("--type <type>", "a message in parts: its type, such as fix", single)
    .option("--scope <scope>", "its scope", single)
    .option("-t, --title <text>", "its title", single)
    .option("--change <text>", "a bullet under Changes (repeatable, like the next five)", repeated)
    .option("--impact <text>", "a bullet under Impact", repeated)
    .option("--verification <text>", "a bullet under Verification", repeated)
    .option("--limitation <text>", "a bullet under Residual limits", repeated)
    .option("--trailer <line>", "a trailer, as 'Key: value'", repeated)
    .option("--co-author <person>", "'Name <email>', codex or claude", repeated)
    .option("--from-runs", "add the runs that vinaya test recorded to Verification")
    .option("--dry-run", "print the review and its id, and change nothing")
    .option("--expect <id>", "refuse unless the review still has this id", single)
    .option("--snapshot", "commit despite a failed run that the message owns up to")
    .option("-y, --yes", "commit without asking: a person has approved")
    .addOption(new Option("--merge", "conclude the merge in progress").conflicts("resume"))
    .addOption(new Option("--resume", "take up the attempt that failed"))
    .option("--accept-hook-changes", "with --resume, take listed files that were staged anew")
    .option("--abandon", "forget the attempt that failed")
    .action(async (paths: string[], flags) =>
      finish(
        flags.abandon
          ? await (await import("../commit-state.js")).abandon(paths, flags)
          : await (await import("../commit.js")).commit(paths, flags),
      ),
    );
  for (const [flags, reason] of Object.entries(NEVER)) {
    const option = new Option(flags).hideHelp();
    commit.on(`option:${option.name()}`, () =>
      commit.error(`${option.long} is not accepted: vinaya commit ${reason}.\nLeave it out.`),
    );
    // `--no-verify` would otherwise give every call a `verify` of true.
    option.negate = false;
    commit.addOption(option);
  }

  addCommitSummary(commit, finish);
  for (const [name, description] of [
    ["grant", "approve this checkout's commits until revoke"],
    ["revoke", "undo grant"],
  ] as const) {
    addCommand(commit, name, description).action(async (_, sub: Command) =>
      finish(await (await import("../commit-state.js"))[name](sub.optsWithGlobals())),
    );
  }
  keepPathsFromSubcommands(commit);
}

/** Commander takes the first operand for a subcommand even after `--`, and a file may be named `grant`. */
function keepPathsFromSubcommands(command: Command): void {
  const parse = command.parseOptions.bind(command);
  command.parseOptions = (args) => {
    const opening = args.find((arg) => arg !== "--json");
    const parsed = parse(args);
    const [first] = parsed.operands;
    if (first !== opening && command.commands.some((sub) => sub.name() === first))
      parsed.operands[0] = `./${first}`;
    return parsed;
  };
}
