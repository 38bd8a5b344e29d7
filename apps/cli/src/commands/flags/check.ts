import { type Command, InvalidArgumentError, Option } from "commander";
import { STAGES } from "../../policy/stages.js";
import { splitHookArgs } from "../../start/plain-check.js";
import { type Finish, positiveInteger } from "./values.js";

export function addCheck(program: Command, finish: Finish): void {
  program
    .command("check")
    .description("run checks on a change")
    .argument("[name...]", "the checks to run")
    .option("--all", "run every check of the policy")
    .addOption(new Option("--staged", "judge the staged files instead of HEAD").conflicts("worktree"))
    .option("--worktree", "judge the files on disk, untracked ones too")
    .option("--all-files", "give commands every tracked file, not just the changed ones")
    .option("--fix", "let fixers rewrite the staged files, and stage the result")
    .option("--no-cache", "run every check, even one that passed on this content before")
    .option("--base <ref>", "compare with this branch or commit")
    .option("--diff-only", "skip checks whose include matches no changed file")
    .option("--local", "skip checks that need a pull request")
    .option("--skip-full", "commit mode: judge the staged files, skip whole-tree checks")
    .option("--message-file <path>", "judge this commit message")
    .addOption(
      new Option("--stage <name>", "run as that git hook, or as ci").choices(STAGES).argParser(stageName),
    )
    .option("--parallel <n>", "run at most this many checks at once", positiveInteger)
    .option("--fail-fast", "stop at the first failure")
    .option("--plan", "show what would run, and why the rest would not")
    .option("--verbose", "list every check and every finding")
    .option("--json", "print one JSON document")
    .action(async (words: string[], flags) => {
      const { hookArgs } = splitHookArgs(process.argv);
      const { check } = await import("../check.js");
      finish(await check(words.slice(0, words.length - hookArgs.length), hookArgs, flags));
    });
}

function stageName(value: string): string {
  if (STAGES.includes(value)) return value;
  throw new InvalidArgumentError(`The stages are ${STAGES.join(", ")}.`);
}
