// Every command and flag. A command's own code is loaded only when it is chosen.
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { STAGES } from "../policy/stages.js";
import { splitHookArgs } from "../start/plain-check.js";

/** Takes the exit code of the command that ran. */
export type Finish = (exitCode: number) => void;

export function addCommands(program: Command, finish: Finish): void {
  addLifecycle(program, finish);
  addCheck(program, finish);
  addPr(program, finish);
  addExplain(program, finish);
  addCache(program, finish);
  addCompletion(program, finish);
}

function addLifecycle(program: Command, finish: Finish): void {
  const asking = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option("-y, --yes", "make the changes without asking")
      .option("--dry-run", "list the changes and stop");

  asking("init", "set this repository up: config, git hooks and CI job")
    .option("--trunk", "the team commits straight to the default branch")
    .option("--labels", "create the waiver labels on the forge")
    .option("--no-install", "write the files, but do not switch the hooks on")
    .action(async (flags) => finish(await (await import("./init.js")).init(flags)));
  asking("migrate", "take over from lefthook, lint-staged, husky or pre-commit")
    .option("--trunk", "the team commits straight to the default branch")
    .action(async (flags) => finish(await (await import("./migrate.js")).migrate(flags)));
  program
    .command("install")
    .description("switch the git hooks on in this clone")
    .action(async () => finish(await (await import("./install.js")).install()));
  asking("upgrade", "bring the hooks and the CI job in line with the config and this version")
    .option("--no-install", "write the files, but do not switch the hooks on")
    .action(async (flags) => finish(await (await import("./upgrade.js")).upgrade(flags)));
  asking("eject", "remove what init added, and put back the hooks that were there").action(async (flags) =>
    finish(await (await import("./eject.js")).eject(flags)),
  );
  program
    .command("doctor")
    .description("report what is wrong with the set-up, and how to cure it")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("./doctor.js")).doctor(flags)));
  program
    .command("new")
    .description("start something of your own")
    .command("check")
    .description("write a starter check and add it to the config")
    .argument("<owner/name>", "the check's name, such as team/no-debug")
    .action(async (name: string) => finish(await (await import("./new-check.js")).newCheck(name)));
}

function addCheck(program: Command, finish: Finish): void {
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
      const { check } = await import("./check.js");
      finish(await check(words.slice(0, words.length - hookArgs.length), hookArgs, flags));
    });
}

function addPr(program: Command, finish: Finish): void {
  const pr = program
    .command("pr")
    .description("check a pull request's text, then send it")
    .helpCommand(false);
  const number = ["[number]", "the pull request; by default the open one of this branch"] as const;
  const sending = (name: string, description: string): Command =>
    pr
      .command(name)
      .description(description)
      .option("-t, --title <text>", "the title")
      .addOption(new Option("-b, --body <text>", "the body").conflicts("bodyFile"))
      .option("-F, --body-file <path>", "the file that holds the body, or - for standard input")
      .option("-B, --base <branch>", "the remote's branch to merge into")
      .option("-l, --label <names>", "add labels", commaSeparated)
      .option("-a, --assignee <logins>", "assign people; @me is you", commaSeparated)
      .option("-r, --reviewer <logins>", "ask people, or org/team, for a review", commaSeparated)
      .option("--validate-only", "run the checks and send nothing")
      .option("--json", "print one JSON document");

  sending("create", "open a pull request if its body passes the checks")
    .option("-H, --head <branch>", "the branch to merge, or owner:branch; by default the current one")
    .option("-d, --draft", "open it as a draft")
    .option("-f, --fill", "take the title and the text from the commits")
    .action(async (flags) => finish(await (await import("./pr-create.js")).prCreate(flags)));
  sending("edit", "change a pull request if its body passes the checks")
    .argument(...number, positiveInteger)
    .action(async (n, flags) => finish(await (await import("./pr-edit.js")).prEdit(n, flags)));
  pr.command("draft")
    .description("edit or print the body kept for this branch, which hooks read")
    .option("--add <line>", "append the line unless it is there", (line, lines: string[] = []) => [
      ...lines,
      line,
    ])
    .option("-H, --head <branch>", "the draft of that branch instead")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("./pr-draft.js")).prDraft(flags)));
  pr.command("report")
    .description("run the checks and describe the result in an evidence block")
    .argument(...number, positiveInteger)
    .option("--write <file>", "put the block in this file")
    .addOption(new Option("--push", "put the block in the pull request's body").conflicts(["write", "base"]))
    .option("-B, --base <branch>", "the remote's branch to compare with")
    .option("--validate-only", "run the checks and write nothing")
    .option("--json", "print one JSON document")
    .action(async (n, flags) => finish(await (await import("./pr-report.js")).prReport(n, flags)));
}

function addCache(program: Command, finish: Finish): void {
  const cache = program
    .command("cache")
    .description("show or clear remembered results and scratch checkouts");
  cache
    .command("status")
    .description("show where they are and how much room they take")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("./cache.js")).cacheStatus(flags)));
  cache
    .command("clear")
    .description("remove them")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("./cache.js")).cacheClear(flags)));
}

function addExplain(program: Command, finish: Finish): void {
  program
    .command("explain")
    .description("say what a check refuses, why, and how to recover")
    .argument("<topic>", "a check's name or a finding's code")
    .option("--json", "print one JSON document")
    .action(async (topic: string, flags) =>
      finish(await (await import("./explain.js")).explain(topic, flags)),
    );
}

function addCompletion(program: Command, finish: Finish): void {
  program
    .command("completion")
    .description("print the script that makes a shell complete commands, flags and check names")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"]))
    .action(async (shell) => finish((await import("./completion.js")).printCompletionScript(shell)));
  program
    .command("__complete <shell> [words...]", { hidden: true })
    .action(async (shell, words) =>
      finish(await (await import("./completion.js")).complete(program, shell, words)),
    );
}

function stageName(value: string): string {
  if (STAGES.includes(value)) return value;
  throw new InvalidArgumentError(`The stages are ${STAGES.join(", ")}.`);
}

function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())].filter(Boolean);
}

function positiveInteger(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a whole number from 1.");
}
