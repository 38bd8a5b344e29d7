import { type Command, InvalidArgumentError, Option } from "commander";
import type { Shard } from "../../gate/request.js";
import { FORMATS } from "../../output/formats/names.js";
import { STAGES } from "../../policy/stages.js";
import { MOST_SHARDS } from "../../policy/types.js";
import { splitHookArgs } from "./plain-check.js";
import { addCommand, type Finish, positiveInteger, repeated } from "./values.js";

export function addCheck(program: Command, finish: Finish): void {
  const check = addCommand(program, "check", "run checks on a change")
    .argument("[name...]", "the checks to run (default: as with --all)")
    .option("--all", "run every check of the policy")
    .addOption(new Option("--staged", "judge the staged files instead of HEAD").conflicts("worktree"))
    .option("--worktree", "judge the files on disk, untracked ones too")
    .option("--all-files", "give commands and hygiene checks every tracked file, changed or not")
    .option("--fix", "let fixers rewrite the staged files, and stage the result")
    .option("--no-cache", "run every check, even one that passed on this content before")
    .option("-B, --base <ref>", "measure the change from this branch or commit")
    .option("--compare <ref>", "judge that target too, and tell new findings from old ones")
    .option("--only-new", "with --compare, let findings pass that the target has too")
    .option("--setup", "with --compare, install each side's packages with scratch.setup")
    .option("--diff-only", "skip checks whose include matches no changed file")
    .option("--local", "skip checks that need a pull request")
    .option("--skip-full", "commit mode: judge the staged files, skip whole-tree checks")
    .option("--message-file <file>", "judge the commit message in this file")
    .addOption(
      new Option("--stage <name>", "run as that git hook, such as pre-commit or pre-push, or as ci")
        .choices(STAGES)
        .argParser(stageName),
    )
    .option("--parallel <n>", "run at most this many checks at once", positiveInteger)
    .option("--fail-fast", "stop at the first failure")
    .addOption(
      new Option("--shard <i/n>", "run only share i of n, for vinaya verdict to join")
        .argParser(shard)
        .conflicts(["fix", "comment"]),
    )
    .addOption(
      new Option("--plan", "show what would run, and why the rest would not").conflicts([
        "format",
        "output",
        "comment",
      ]),
    );
  withReportFlags(check).action(async (words: string[], flags) => {
    const { hookArgs } = splitHookArgs(process.argv);
    const run =
      flags.compare !== undefined || flags.onlyNew || flags.setup
        ? (await import("../check-compare.js")).checkCompare
        : (await import("../check-fully.js")).checkFully;
    finish(await run(words.slice(0, words.length - hookArgs.length), hookArgs, flags));
  });

  const verdict = addCommand(
    program,
    "verdict",
    "join the reports of a sharded check into one verdict",
  ).argument("<path...>", "the shards' JSON reports, or folders that hold them");
  withReportFlags(verdict).action(async (paths: string[], flags) => {
    finish(await (await import("../verdict.js")).verdict(paths, flags));
  });
}

function withReportFlags(command: Command): Command {
  return command
    .option("--verbose", "list every check and every finding")
    .addOption(
      new Option("--format <name>", "write a report (repeatable)").choices(FORMATS).argParser(formats),
    )
    .option("--output <file>", "the file for each --format, in order", repeated)
    .option("--comment", "keep one summary comment on the pull request up to date");
}

function formats(value: string, earlier?: string[]): string[] {
  if (FORMATS.some((name) => name === value)) return repeated(value, earlier);
  throw new InvalidArgumentError(`Give one of ${FORMATS.join(", ")}.`);
}

function shard(value: string): Shard {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total && total <= MOST_SHARDS) return { index, total };
  throw new InvalidArgumentError(
    `Write it as 2/4: a shard from 1, and then how many there are, at most ${MOST_SHARDS}.`,
  );
}

function stageName(value: string): string {
  if (STAGES.includes(value)) return value;
  throw new InvalidArgumentError(`Give one of ${STAGES.join(", ")}.`);
}
